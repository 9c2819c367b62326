"""Running a command in a process of its own.

DDP starts its ranks by repeating the command line, so each fit needs one.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import zoo


def run_in_new_process(args: Sequence[str], output: int | TextIO) -> int:
    """Run `toxic-zoo` with these arguments, and return its exit code."""
    program = Path(zoo.__file__).parents[1] / "cli.py"
    with subprocess.Popen([sys.executable, str(program), *args], stdout=output) as process:
        try:
            return process.wait()
        finally:
            process.terminate()  # if we are being stopped, it stops too, and tidies up
