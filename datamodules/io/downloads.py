"""Finding corpus files, and downloading those that are missing."""

import http.client
import json
import logging
import os
import urllib.request
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from tqdm import tqdm

from datamodules.errors import InputError
from datamodules.io.storage import atomic_path, cache_folder, file_sha256

log = logging.getLogger(__name__)


class Source(NamedTuple):
    url: str
    sha256: str


class DownloadError(InputError):
    """A corpus is neither on disk nor within reach."""


def pinned_sources() -> dict[str, Source]:
    listing = json.loads(
        resources.files("datamodules.corpora").joinpath("sources.json").read_bytes()
    )
    return {name: Source(**source) for name, source in listing.items()}


class CorpusStore:
    """The corpora under one root. `hashes` remembers every file that it has handed out."""

    def __init__(
        self,
        root: str | Path | None = None,
        sources: Mapping[str, Source] | None = None,
        timeout: float = 30,
        download: bool = True,
    ) -> None:
        self.root = Path(
            root or os.environ.get("TOXIC_ZOO_DATA") or cache_folder() / "data"
        ).expanduser()
        self.sources = pinned_sources() if sources is None else sources
        self.timeout, self.download = timeout, download
        self.hashes: dict[str, str] = {}

    def fetch_folder(self, folder: str) -> Path:
        """Make sure that all of a corpus's files are there."""
        names = [name for name in self.sources if name.startswith(f"{folder}/")]
        for name in names:
            try:
                if not (self.root / name).is_file():
                    self._download(name)
            except (OSError, http.client.HTTPException) as error:
                raise DownloadError(self._instructions(names, error)) from error
            if name not in self.hashes:
                self.hashes[name] = file_sha256(self.root / name)
                if self.hashes[name] != self.sources[name].sha256:
                    log.warning(
                        "%s is not the published file; scores will not compare", self.root / name
                    )
        return self.root / folder

    def _download(self, name: str) -> None:
        path, source = self.root / name, self.sources[name]
        if not self.download:
            raise OSError("this command downloads nothing")
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock")):
            if path.is_file():  # another process was quicker
                return
            response = urllib.request.urlopen(source.url, timeout=self.timeout)
            size = int(response.headers.get("Content-Length", 0)) or None
            bar = tqdm(desc=name, total=size, unit="B", unit_scale=True)
            with response, bar, atomic_path(path) as scratch:
                with scratch.open("wb") as file:
                    while chunk := response.read(1 << 16):
                        bar.update(file.write(chunk))
                if (found := file_sha256(scratch)) != source.sha256:
                    raise OSError(f"the SHA-256 of {name} is {found}, not {source.sha256}")

    def _instructions(self, names: list[str], error: Exception) -> str:
        missing = [name for name in names if not (self.root / name).is_file()]
        listing = "".join(f"\n  {self.sources[name].url} -> {self.root / name}" for name in missing)
        return (
            f"cannot download a corpus ({error}). Save these files yourself, "
            f"or set --data.root or TOXIC_ZOO_DATA to a folder that has them:{listing}"
        )
