import hashlib
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from datamodules.io.downloads import CorpusStore, DownloadError, Source, pinned_sources

BODY = b"spans,text\n" * 20_000


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(time, "sleep", lambda _: None)  # between attempts
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests.append(self.path)
            self.send_response(404 if self.path == "/missing" else 200)
            self.send_header("Content-Length", len(BODY))
            self.end_headers()
            if self.path == "/stalled":
                finished.wait(30)
            bodies = {"/good": BODY, "/wrong": BODY.upper(), "/cut": BODY[:99]}
            bodies["/flaky"] = [BODY[:99], BODY.upper(), BODY][(len(self.server.requests) - 1) % 3]
            self.wfile.write(bodies.get(self.path, b""))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests = []
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        finished.set()
        running.shutdown()


def store_for(server, root, *routes, timeout=30):
    base, digest = f"http://127.0.0.1:{server.server_port}", hashlib.sha256(BODY).hexdigest()
    return CorpusStore(
        root, {f"corpus/{x}.csv": Source(f"{base}/{x}", digest) for x in routes}, timeout
    )


def test_a_file_is_downloaded_once_even_by_several_at_a_time(server, tmp_path, capsys):
    stores = [store_for(server, tmp_path, "good") for _ in range(4)]
    threads = [threading.Thread(target=store.fetch_folder, args=("corpus",)) for store in stores]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert (tmp_path / "corpus/good.csv").read_bytes() == BODY
    assert server.requests == ["/good"]
    assert "100%" in capsys.readouterr().err


def test_a_broken_or_wrong_transfer_is_tried_again(server, tmp_path):
    folder = store_for(server, tmp_path, "flaky").fetch_folder("corpus")
    assert ((folder / "flaky.csv").read_bytes(), len(server.requests)) == (BODY, 3)
    (tmp_path / "plain").touch()
    assert (folder / "flaky.csv").stat().st_mode == (tmp_path / "plain").stat().st_mode


@pytest.mark.parametrize(
    ("route", "cause"),
    [("wrong", "SHA-256"), ("cut", "IncompleteRead"), ("missing", "404"), ("stalled", "timed out")],
)
def test_a_failure_leaves_nothing_and_says_what_to_put_where(server, tmp_path, route, cause):
    store = store_for(server, tmp_path, route, "good", timeout=0.2 if route == "stalled" else 30)
    with pytest.raises(DownloadError, match=cause) as failure:
        store.fetch_folder("corpus")
    for name, source in store.sources.items():
        assert f"{source.url} -> {tmp_path / name}" in str(failure.value)
    assert not [path for path in (tmp_path / "corpus").iterdir() if path.suffix != ".lock"]


def test_a_changed_local_file_is_pointed_out(server, tmp_path, caplog):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/good.csv").write_text("mine")
    store_for(server, tmp_path, "good").fetch_folder("corpus")
    assert "not the published file" in caplog.text


def test_the_root_is_the_argument_then_the_variable_then_the_cache(monkeypatch, cold_cache):
    monkeypatch.setenv("TOXIC_ZOO_DATA", "variable")
    assert (CorpusStore("argument").root.name, CorpusStore().root.name) == ("argument", "variable")
    monkeypatch.delenv("TOXIC_ZOO_DATA")
    assert CorpusStore().root == cold_cache / "data"


def test_every_source_is_pinned_to_a_commit():
    assert all(re.search("/[0-9a-f]{40}/", source.url) for source in pinned_sources().values())
