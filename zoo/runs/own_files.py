"""The user's data files that a run names, and finding them again after a project has moved."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from datamodules.examples import Split
from datamodules.io.storage import file_sha256


def describe_data(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A DataModule's settings, with a checksum of each file that they name, to be stored."""
    mixed = [part.source for part in _mixture(settings)]
    paths = map(Path, filter(None, [*map(settings.get, get_args(Split)), *mixed]))
    checksums = {str(path): file_sha256(path) for path in paths if path.is_file()}
    return {"settings": dict(settings), "own_files": checksums}


def data_settings(data: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The stored settings, in which each file that has moved with `folder` has its new path."""

    def found(path: str) -> str:
        if not Path(path).is_absolute() or Path(path).exists():
            return path
        checksum = data.get("own_files", {}).get(path)
        places = _places(Path(path), folder)
        return next((str(x) for x in places if not checksum or file_sha256(x) == checksum), path)

    settings = dict(data.get("settings", {}))
    settings |= {split: found(settings[split]) for split in get_args(Split) if settings.get(split)}
    if parts := _mixture(settings):
        settings["mixture"] = [str(x._replace(source=found(x.source))) for x in parts]
    return settings


def _mixture(settings: Mapping[str, Any]) -> list[Any]:
    from datamodules.mixture import Part  # it loads every corpus's reader, which detect can spare

    return list(map(Part.parse, settings.get("mixture") or ()))


def _places(old: Path, folder: Path) -> Iterator[Path]:
    """The files in or above a folder whose paths end like the old one, the likest first."""
    folder = folder.resolve()
    for start in range(1, len(old.parts)):
        for above in (folder, *folder.parents):
            if (path := above.joinpath(*old.parts[start:])).is_file():
                yield path
