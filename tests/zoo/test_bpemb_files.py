import io
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from datamodules.errors import InputError
from zoo.embeddings.vector_files import read_byte_pairs

MODEL, VECTORS = "en/en.wiki.bpe.vs100000.model", "en/en.wiki.bpe.vs100000.d50.w2v.bin"


def archived(content):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("data/en/vectors.bin")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def archive(workshop, tmp_path, monkeypatch):
    """The vectors on a local copy of BPEmb's site, which holds the workshop's byte pairs."""
    site, pairs = tmp_path / "site", workshop.byte_pairs()
    (site / "en").mkdir(parents=True)
    (site / MODEL).write_bytes((pairs / "pairs.model").read_bytes())
    (site / f"{VECTORS}.tar.gz").write_bytes(archived((pairs / "pairs.w2v.bin").read_bytes()))
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("bpemb.BPEmb.base_url", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr("flair.cache_root", tmp_path / "flair")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield site / f"{VECTORS}.tar.gz"
        server.shutdown()


def test_a_language_is_downloaded_once_and_later_damage_is_noticed(archive, workshop, tmp_path):
    expected = read_byte_pairs(str(workshop.byte_pairs())).vectors
    np.testing.assert_array_equal(read_byte_pairs("en").vectors, expected)
    archive.unlink()
    np.testing.assert_array_equal(read_byte_pairs("en").vectors, expected)
    kept = tmp_path / "flair/embeddings" / VECTORS
    kept.write_bytes(kept.read_bytes()[:-4] + b"oops")
    with pytest.raises(InputError, match="has changed since it was downloaded"):
        read_byte_pairs("en")


def test_an_archive_with_a_wrong_checksum_is_not_kept(archive, tmp_path):
    content = bytearray(archive.read_bytes())
    content[-8] ^= 1  # gzip ends with the CRC and the length
    archive.write_bytes(content)
    with pytest.raises(InputError, match="archive is damaged"):
        read_byte_pairs("en")
    assert not (tmp_path / "flair/embeddings" / VECTORS).exists()


def test_vectors_of_another_vocabulary_are_refused(archive):
    archive.write_bytes(archived(b"1 2\na " + np.ones(2, np.float32).tobytes()))
    with pytest.raises(InputError, match="has 1 vectors, so they do not belong together"):
        read_byte_pairs("en")
