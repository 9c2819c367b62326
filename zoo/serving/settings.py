"""What an operator chooses about the server. The detector has its own options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from datamodules.errors import InputError


@dataclass(frozen=True)
class Limits:
    max_body_bytes: int = 1_000_000
    max_texts: int = 1000
    max_waiting: int = 256
    upload_seconds: float = 30
    idle_seconds: float = 30
    shutdown_seconds: float = 8

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not value > 0:
                raise InputError(f"{name} must be above 0, not {value}")


@dataclass(frozen=True)
class Settings:
    """The settings of one server.

    Attributes:
        name: The model's name in answers and metrics.
        api_key: What every POST must carry, if anything.
        cors: The origins whose pages may call the server.
        public_url: Where clients reach the server, if that is through a proxy. It ends in a slash.
        access_log: Whether to log each request.
        drop_unsupported: Whether to leave out Perspective's attributes that the model lacks.
        suggestions: The file that keeps the scores which Perspective's clients suggest.
    """

    name: str = "detector"
    limits: Limits = Limits()
    api_key: str | None = field(default=None, repr=False)
    cors: Sequence[str] = ()
    public_url: str | None = None
    access_log: bool = False
    drop_unsupported: bool = False
    suggestions: Path | None = None
