"""Show what the cache holds, or clear it. Whatever is cleared is made again when it is needed."""

import argparse
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from datamodules.io.storage import cache_folder, explaining_failed_writes
from zoo.reports.highlight import one_line

# Only these are touched, because the user may have chosen a folder that holds other things.
_KINDS = ("features", "sentiment", "opinion", "soft-labels")


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo cache", description=__doc__)
    parser.add_argument(
        "--clear", nargs="*", choices=_KINDS, help="delete these kinds, or with none named all"
    )
    options = parser.parse_args(args[1:])
    root = cache_folder()
    print(one_line(str(root)))
    for kind in _KINDS:
        folders = list(root.glob(f"{kind}-v[0-9]"))
        cleared = options.clear is not None and kind in (options.clear or _KINDS)
        line = _usage(kind, folders)
        for folder in folders if cleared else ():
            _empty(folder)
        print(line + "  cleared" * cleared)
    print(_usage("rows", [root / "rows"]) + "  never cleared: runs were trained on these")
    print(_usage("corpora", [root / "data"]) + "  never cleared: some may be your own copies")


def _empty(folder: Path) -> None:
    with explaining_failed_writes(folder):
        for entry in folder.iterdir():  # the folder itself may be a link to another disk
            (Path.unlink if entry.is_symlink() or entry.is_file() else shutil.rmtree)(entry)


def _usage(kind: str, folders: Sequence[Path]) -> str:
    size = 0
    for parent, _, names in (level for folder in folders for level in os.walk(folder)):
        for name in names:
            with suppress(FileNotFoundError):  # a run may be writing
                size += Path(parent, name).lstat().st_size
    return f"  {kind:<12}{size / 1e6:>10,.1f} MB"
