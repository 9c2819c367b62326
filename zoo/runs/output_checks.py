"""Refusing an output that would replace an input, or whose name promises another format."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Gold
from datamodules.io.storage import written_path
from zoo.runs.own_files import data_settings
from zoo.runs.record import PLAN_FILE, RECORD_FILE, read_record
from zoo.runs.trained import member_folders
from zoo.tasks import task_for

Inputs = Iterable[str | Path | None]
"""Files and folders that a command reads. What is no path on disk, such as a name, is ignored."""

_SPLITS = ("test", "val")
RESULT_FILES = (
    RECORD_FILE,
    *(name for x in _SPLITS for name in task_for(Gold.SPANS | Gold.LABELS).files(x).values()),
    *(name for x in _SPLITS for name in (f"scores-{x}.npz", f"posts-{x}.json")),
)
MODEL_FILES = ("best.ckpt", "last.ckpt", "hpc_ckpt_*.ckpt", PLAN_FILE)
CONFIG_FILE = "config.yaml"


def check_output(output: Path | None, inputs: Inputs, flag: str = "--output") -> None:
    """Refuse a file to write that is one of the inputs, by any name or link."""
    if output is None:
        return
    target = written_path(output)
    if target.is_dir():
        raise InputError(f"{output} is a folder; {flag} needs the name of a file")
    if not target.is_file():
        return
    if _is_standard_input(target):
        raise InputError(f"{output} is an input (standard input); choose another {flag}")
    for file in (file for source in inputs if source for file in _files_read(source)):
        if os.path.isfile(file) and target.samefile(file):  # noqa: PTH113  # any text is safe here
            alias = "" if file.absolute() == output.absolute() else f" ({file})"
            raise InputError(f"{output} is an input{alias}; choose another {flag}")


def _is_standard_input(file: Path) -> bool:
    try:
        return os.path.samestat(file.stat(), os.fstat(sys.stdin.fileno()))
    except (AttributeError, OSError, ValueError):  # it is absent, closed or no file
        return False


def check_folder(folder: Path, flag: str) -> None:
    if (target := written_path(folder)).exists() and not target.is_dir():
        raise InputError(f"{folder} is a file; {flag} needs a folder")


def output_format(
    output: Path | None, suffixes: Mapping[str, str], named: str | None = None
) -> str | None:
    """The format that was named, or else that of the suffix. None where there is neither."""
    if named or output is None or not output.suffix:
        return named
    check_suffix(output, suffixes, "pass --format")
    return suffixes[output.suffix.lower()]


def check_suffix(
    output: Path | None, suffixes: Iterable[str], way_out: str = "redirect standard output"
) -> None:
    """A name with no suffix, such as /dev/stdout, promises no format and is accepted."""
    known = sorted(suffixes)
    if output is not None and output.suffix and output.suffix.lower() not in known:
        raise InputError(
            f"this command writes no {output.suffix} files; "
            f"end --output in {' or '.join(known)}, or {way_out}"
        )


def files_in(folder: Path, patterns: Iterable[str]) -> list[Path]:
    folder = written_path(folder)
    return [path for pattern in patterns for path in sorted(folder.glob(pattern)) if path.is_file()]


def paths_in(settings: object) -> list[str]:
    """Every string in nested settings, since any of them may name a file."""
    if isinstance(settings, Mapping):
        settings = list(settings.values())
    if isinstance(settings, list | tuple):
        return [path for value in settings for path in paths_in(value)]
    return [settings] if isinstance(settings, str) else []


def _files_read(source: str | Path) -> Iterator[Path]:
    path = Path(os.path.expanduser(source))  # noqa: PTH111  # Path's raises on "~nobody"
    if not os.path.isdir(path):  # noqa: PTH112
        yield path
    elif files_in(path, RESULT_FILES + MODEL_FILES):
        yield from _files_of_run(path)
    else:
        yield from path.rglob("*")


def _files_of_run(folder: Path) -> Iterator[Path]:
    """Its own files, its data, and its folds' or members'. Reports kept there may be replaced."""
    yield from files_in(folder, (*RESULT_FILES, *MODEL_FILES, CONFIG_FILE))
    parts = list(folder.glob("fold-*"))
    with suppress(InputError, LookupError, TypeError):  # the command itself reports damage
        record = read_record(folder) or {}
        yield from map(Path, paths_in(data_settings(record["data"], folder)))
        parts += member_folders(folder, record)
    for part in parts:
        yield from files_in(part, (*RESULT_FILES, *MODEL_FILES, CONFIG_FILE))
