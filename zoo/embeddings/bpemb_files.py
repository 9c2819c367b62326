"""Fetching BPEmb's files. Its own downloader checks neither certificates nor contents."""

import gzip
import shutil
import tarfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from datamodules.io.downloads import download
from datamodules.io.storage import atomic_path
from zoo.embeddings.flair_extra import fetch_once, import_extra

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
    archive = site + vectors + bpemb.archive_suffix
    return (
        fetch_once(site + model, cache / model, download),
        fetch_once(archive, cache / vectors, _download_archived),
    )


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
