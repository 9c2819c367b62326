"""Fetching BPEmb's files. Its own downloader checks neither certificates nor contents."""

import gzip
import shutil
import tarfile
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from datamodules.errors import InputError
from datamodules.io.downloads import DownloadError, download
from datamodules.io.storage import atomic_path, file_sha256, locked, write_text
from zoo.embeddings.flair_extra import import_extra

_PIECES, _WIDTH, _MULTILINGUAL_WIDTH = 100_000, 50, 300  # what Flair asks for


def bpemb_files(language: str) -> tuple[Path, Path]:
    """A language's SentencePiece model and its vectors, where Flair would keep them."""
    bpemb = import_extra("bpemb").BPEmb
    aliases = import_extra("bpemb.available_languages").to_wikicode | {"multilingual": "multi"}
    code = language if language in bpemb.available_languages else aliases.get(language, language)
    sizes = bpemb.available_vocab_sizes(code)
    pieces = _PIECES if _PIECES in sizes else min(sizes) if min(sizes) > _PIECES else max(sizes)
    width = _MULTILINGUAL_WIDTH if code == "multi" else _WIDTH
    site = bpemb.base_url_multi if code == "multi" else bpemb.base_url
    model = bpemb.model_tpl.format(lang=code, vs=pieces)
    vectors = bpemb.emb_tpl.format(lang=code, vs=pieces, dim=width)
    cache = import_extra("flair").cache_root / "embeddings"
    return (
        _fetch(site + model, cache / model, download),
        _fetch(site + vectors + bpemb.archive_suffix, cache / vectors, _download_archived),
    )


def _fetch(url: str, path: Path, save: Callable[[str, Path], None]) -> Path:
    """We know no checksums for these files, so each must stay as it was when it was downloaded."""
    pin = path.with_name(f"{path.name}.sha256")
    if not path.is_file():
        try:
            with locked(path):
                if not path.is_file():  # another process may have been quicker
                    save(url, path)
                    write_text(pin, file_sha256(path))
        except OSError as error:
            raise DownloadError(
                f"cannot download BPEmb's {path.name} ({error})\n"
                f"Save {url} yourself, unpacked, as {path}; or set --model.byte_pairs to null"
            ) from error
    if pin.is_file() and pin.read_text() != file_sha256(path):
        raise InputError(f"{path} has changed since it was downloaded; delete it to fetch it again")
    return path


def _download_archived(url: str, path: Path) -> None:
    """Save the one file in a .tar.gz."""
    with TemporaryDirectory() as folder, atomic_path(path) as scratch:
        download(url, archive := Path(folder, "vectors.tar.gz"))
        try:
            with gzip.open(archive) as unpacked, tarfile.open(fileobj=unpacked) as members:
                (content,) = filter(None, map(members.extractfile, members.getmembers()))
                with scratch.open("wb") as file:
                    shutil.copyfileobj(content, file)
                unpacked.read()  # gzip checks its CRC only at the very end
        except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
            raise OSError("the archive is damaged") from error
