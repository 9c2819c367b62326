"""The flags that set a detector's options."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from datamodules.errors import InputError
from datamodules.io.textfiles import TextFile
from zoo.pretrained import FOLDER, locate


def add_model_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        help="a name, checkpoint, bundle, run folder or hub repository; by default builtin",
    )


def add_detector_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", default="cpu", help="such as cpu or cuda:1")
    parser.add_argument("--threads", type=int, help="how many CPU threads to use")
    parser.add_argument("--threshold", type=float, help="flag what scores at least this, 0 to 1")
    parser.add_argument(
        "--flag_on",
        action="append",
        type=_attribute_and_threshold,
        metavar="ATTRIBUTE[=THRESHOLD]",
        help="flag by these attributes alone, as in threat=0.6; repeatable",
    )
    parser.add_argument(
        "--language",
        action="append",
        metavar="CODE",
        help="one that the model knows, or any; by default those that it learned; repeatable",
    )
    parser.add_argument(
        "--other_languages", metavar="MODEL", help="a second model, for posts that are unread"
    )
    for name in ("always", "never"):
        many: dict[str, Any] = {"action": "append", "default": []}
        parser.add_argument(
            f"--{name}", metavar="WORDS", help=f"{name} flag this; repeatable", **many
        )
        parser.add_argument(f"--{name}_file", metavar="FILE", help="one such entry a line", **many)


def model_path(options: argparse.Namespace) -> Path:
    return FOLDER / "builtin" if options.model is None else locate(options.model)


def hardware_options(options: argparse.Namespace) -> dict[str, Any]:
    return {"device": options.device, "threads": options.threads}


def decoding_options(options: argparse.Namespace) -> dict[str, Any]:
    return {
        "threshold": options.threshold,
        "always": options.always + _entries(options.always_file),
        "never": options.never + _entries(options.never_file),
        "flag_on": _flag_on(options.flag_on) if options.flag_on else None,
        "languages": options.language,
        "other_languages": options.other_languages,
    }


def _attribute_and_threshold(text: str) -> tuple[str, float | None]:
    name, has_threshold, threshold = text.partition("=")
    try:
        return name, float(threshold) if has_threshold else None
    except ValueError:
        raise argparse.ArgumentTypeError(f"give one, as in threat=0.6, not {text!r:.40}") from None


def _flag_on(pairs: Sequence[tuple[str, float | None]]) -> dict[str, float | None]:
    name, count = Counter(name for name, _ in pairs).most_common(1)[0]
    if count > 1:
        raise InputError(f"--flag_on names {name!r:.40} twice")
    return dict(pairs)


def _entries(paths: Sequence[str]) -> list[str]:
    return [line.strip() for path in paths for _, line in TextFile(path).numbered()]
