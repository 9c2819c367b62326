"""Finding corpus files, and downloading those that are missing."""

import json
import logging
import os
import shutil
from collections.abc import Collection, Mapping
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from datamodules.errors import InputError
from datamodules.io.storage import atomic_path, cache_folder, file_sha256, locked

log = logging.getLogger(__name__)

_RETRIES = 2


class Source(NamedTuple):
    url: str
    sha256: str


class DownloadError(InputError):
    """A file is neither on disk nor within reach."""


def download(url: str, path: Path, sha256: str | None = None, timeout: float = 30) -> None:
    """Save a whole file or raise OSError. A broken transfer or a wrong hash is tried again."""
    import pooch  # slow to import, and seldom needed

    downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=1 << 16, timeout=timeout)
    with atomic_path(path) as scratch, TemporaryDirectory(prefix=".", dir=scratch.parent) as folder:
        hashes, urls = {path.name: sha256}, {path.name: url}
        files = pooch.create(folder, "", registry=hashes, urls=urls, retry_if_failed=_RETRIES)
        try:
            fetched = files.fetch(path.name, downloader=downloader)
        except ValueError as error:
            raise OSError(f"the SHA-256 of {path.name} is not {sha256}") from error
        shutil.copyfile(fetched, scratch)  # a move would keep pooch's private mode


def pinned_sources() -> dict[str, Source]:
    listing = resources.files("datamodules.corpora").joinpath("sources.json").read_bytes()
    return {name: Source(**source) for name, source in json.loads(listing).items()}


class CorpusStore:
    """The corpora under one root. `hashes` remembers every file that it has handed out."""

    def __init__(
        self,
        root: str | Path | None = None,
        sources: Mapping[str, Source] | None = None,
        timeout: float = 30,
        download: bool = True,
    ) -> None:
        root = root or os.environ.get("TOXIC_ZOO_DATA") or cache_folder() / "data"
        self.root = Path(root).expanduser()
        self.sources = pinned_sources() if sources is None else sources
        self.timeout, self.download = timeout, download
        self.hashes: dict[str, str] = {}

    @property
    def files(self) -> list[Path]:
        """Where each corpus file lies, or would be downloaded to."""
        return [self.root / name for name in self.sources]

    def fetch_folder(self, folder: str) -> Path:
        """Make sure that all of a corpus's files are there."""
        self.fetch([name for name in self.sources if name.startswith(f"{folder}/")])
        return self.root / folder

    def fetch(self, names: Collection[str]) -> None:
        """Make sure that those of these files that can be downloaded are there."""
        names = [name for name in self.sources if name in names]
        for name in names:
            try:
                if not (path := self.root / name).is_file():
                    self._download(path, self.sources[name])
            except OSError as error:
                raise DownloadError(self._instructions(names, error)) from error
            if name not in self.hashes:
                self.hashes[name] = file_sha256(path)
                if self.hashes[name] != self.sources[name].sha256:
                    log.warning("%s is not the published file; scores will not compare", path)

    def _download(self, path: Path, source: Source) -> None:
        if not self.download:
            raise OSError("this command downloads nothing")
        with locked(path):
            if not path.is_file():  # another process may have been quicker
                download(source.url, path, source.sha256, self.timeout)

    def _instructions(self, names: list[str], error: Exception) -> str:
        missing = [name for name in names if not (self.root / name).is_file()]
        listing = "".join(f"\n  {self.sources[name].url} -> {self.root / name}" for name in missing)
        return (
            f"cannot download a corpus ({error}). Save these files yourself, "
            f"or set --data.root or TOXIC_ZOO_DATA to a folder that has them:{listing}"
        )
