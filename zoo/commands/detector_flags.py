"""The flags that set a detector's options."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from datamodules.io.textfiles import TextFile
from zoo.pretrained import FOLDER, locate

BUILT_IN = FOLDER / "builtin"


def add_model_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        help="a name, checkpoint, bundle, run folder or hub repository; by default builtin",
    )


def add_detector_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", default="cpu", help="such as cpu or cuda:1")
    parser.add_argument("--threads", type=int, help="how many CPU threads to use")
    parser.add_argument("--threshold", type=float, help="flag what scores at least this, 0 to 1")
    for name in ("always", "never"):
        many: dict[str, Any] = {"action": "append", "default": []}
        parser.add_argument(
            f"--{name}", metavar="WORDS", help=f"{name} flag this; repeatable", **many
        )
        parser.add_argument(f"--{name}_file", metavar="FILE", help="one such entry a line", **many)


def model_path(options: argparse.Namespace) -> Path:
    return BUILT_IN if options.model is None else locate(options.model)


def hardware_options(options: argparse.Namespace) -> dict[str, Any]:
    return {"device": options.device, "threads": options.threads}


def decoding_options(options: argparse.Namespace) -> dict[str, Any]:
    return {
        "threshold": options.threshold,
        "always": options.always + _entries(options.always_file),
        "never": options.never + _entries(options.never_file),
    }


def _entries(paths: Sequence[str]) -> list[str]:
    return [line.strip() for path in paths for _, line in TextFile(path).numbered()]
