"""What a model is asked for."""

from typing import Literal

Task = Literal["spans", "labels"]
