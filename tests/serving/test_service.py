import gzip
import json
import signal
import socket
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import zoo
from tests.helpers import AWKWARD_TEXTS, refusal, run
from tests.serving.conftest import wait_until


class Held(zoo.Detector):
    """A detector that waits until it is released, and keeps its batches."""

    starts_light = False

    def __init__(self):
        super().__init__(zoo.load(threads=1)._system)
        self.released, self.batches = threading.Event(), []

    def with_options(self, **_):
        return self

    def predict(self, texts):
        self.batches.append(texts)
        assert self.released.wait(60)
        if "break" in texts:
            raise RuntimeError(texts)
        return super().predict(texts)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"threshold": 1, "always": ["the bus"]}, ["--threshold=1", "--always=the bus"]),
        ({"never": ["idiot"]}, ["--never=idiot"]),
        ({"redact": True}, ["--redact"]),
    ],
)
def test_results_are_the_lines_of_detect(serve, options, flags):
    Path("posts.jsonl").write_text("\n".join(json.dumps({"text": x}) for x in AWKWARD_TEXTS))
    lines = run("detect", "posts.jsonl", "--threads=1", *flags).out.splitlines()
    assert serve().detect(*AWKWARD_TEXTS, **options) == list(map(json.loads, lines))


def test_concurrent_requests_get_their_own_texts_and_options(serve):
    client = serve()

    def ask(n):
        results = client.detect(*[f"apple {n} pear"] * (n % 3), always=["pear"] * (n % 2))
        return [(x["text"], len(x["spans"])) for x in results]

    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(ask, range(96)))
    assert answers == [[(f"apple {n} pear", n % 2)] * (n % 3) for n in range(96)]


def test_malformed_input_is_refused_with_its_cause(serve):
    client = serve()
    for body, cause in [
        (b"", "not JSON"),
        (b'{"texts": ["secret"', "not JSON"),
        (b'{"texts": ["secret\xff"]}', "UTF-8"),
        (b"[" * 200_000, "nested"),
        (b'{"texts": [], "threshold": %b}' % (b"9" * 5000), "not JSON"),
        (b'{"texts": [], "threshold": NaN}', "threshold"),
        (b'["secret"]', "the body"),
        ({"texts": "secret"}, "texts: Input should be a valid list"),
        ({"texts": ["secret", None]}, "texts.1"),
        ({"texts": [], "threshold": 2}, "threshold"),
        ({"texts": [], "treshold": 0.5}, "treshold"),
        ({"texts": [], "\ud83d": 1}, "the body"),
        ({"texts": ["a"], "always": [" "]}, "each entry of always"),
        ({"texts": ["a"], "always": ["a"], "never": ["A"]}, "both"),
    ]:
        status, answer = client.send("/v1/detect", body)
        assert status == 422 and cause in answer["detail"], (body, answer)
        assert "secret" not in answer["detail"]
    assert client.send("/v1/detect")[0] == 405
    assert client.send("/$discovery/rest", headers={"Host": "["})[0] in (200, 400)
    marked = b"\xef\xbb\xbf" + b'{"texts": ["hi"]}'
    assert client.send("/v1/detect", marked, {"Content-Type": "text/plain"})[0] == 200


def test_limits_name_themselves(serve):
    client = serve(max_body_bytes=100, max_texts=2, upload_seconds=0.2)
    assert len(client.detect("a", "b")) == 2
    for body, cause in [
        ({"texts": ["a"] * 3}, "limit of 2"),
        ({"texts": ["a" * 100]}, "100 bytes"),
        (iter([b" " * 60] * 2), "100 bytes"),  # in chunks, so with no stated length
    ]:
        status, answer = client.send("/v1/detect", body)
        assert status == 413 and cause in answer["detail"]
    assert client.send("/v1/detect", b"{", {"Content-Length": "50"})[0] == 408
    status, answer = serve(max_body_bytes=10**7).send("/v1/detect", {"texts": ["a" * 2_000_001]})
    assert status == 413 and "2,000,000" in answer["detail"]


def test_a_compressed_body_is_limited_by_what_it_unpacks_to(serve):
    client = serve(max_body_bytes=1000)
    plain = b'{"texts": ["You idiot"]}'.ljust(1000)
    packed, expected = gzip.compress(plain), client.send("/v1/detect", plain)

    def send(body, encoding="gzip"):
        return client.send("/v1/detect", body, {"Content-Encoding": encoding})

    assert expected[0] == 200
    assert send(packed) == send(iter([packed[:9], packed[9:]]), "GZIP") == expected
    assert send(zlib.compress(plain), "deflate") == send(plain, "identity") == expected
    for body, encoding, status, cause in [
        (gzip.compress(plain + b" "), "gzip", 413, "unpacks to more than the limit of 1,000"),
        (plain, "gzip", 400, "not the gzip"),
        (packed[:-4], "gzip", 400, "one whole"),
        (packed + packed, "gzip", 400, "one whole"),
        (packed, "br", 415, "use gzip"),
    ]:
        code, answer = send(body, encoding)
        assert code == status and cause in answer["detail"]


def test_a_busy_server_stays_healthy_refuses_the_excess_and_batches_the_rest(serve):
    detector = Held()
    client = serve(detector, max_waiting=3)
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(client.detect, "first")
        wait_until(lambda: detector.batches)
        later = [pool.submit(client.send, "/v1/detect", {"texts": ["later"]}) for _ in range(3)]
        wait_until(lambda: any(x.done() for x in later))
        assert client.send("/health")[1]["status"] == "ok"
        detector.released.set()
        assert first.result()[0]["text"] == "first"
        assert sorted(x.result()[0] for x in later) == [200, 200, 503]
    assert detector.batches == [["first"], ["later", "later"]]
    assert client.detect("again")


def test_a_waiting_job_is_dropped_when_its_client_goes(serve):
    detector = Held()
    client = serve(detector)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(client.detect, "first")
        wait_until(lambda: detector.batches)
        with client.connect() as connection:
            connection.request("POST", "/v1/detect", '{"texts": ["gone"]}')
            assert client.send("/health")[0] == 200
        wait_until(lambda: client.metric('request_seconds_count{route="/v1/detect"}'))
        detector.released.set()
    client.detect("last")
    assert detector.batches == [["first"], ["last"]]


def test_a_calibrated_copy_of_the_built_in_model_needs_no_thread_either(serve, monkeypatch):
    zoo.load(threshold=0.6).save("calibrated")
    monkeypatch.delattr("asyncio.to_thread")
    assert serve(zoo.load("calibrated")).detect("You idiot")[0]["flagged"]


def test_a_failure_logs_no_text_and_the_server_goes_on(serve, caplog, capsys):
    detector = Held()
    detector.released.set()
    client = serve(detector)
    assert client.send("/v1/detect", {"texts": ["break"]})[0] == 500
    logged = caplog.text + capsys.readouterr().err
    assert "RuntimeError" in logged and "break" not in logged
    assert client.detect("again")


def test_a_classifier_is_served_with_labels(serve, workshop):
    client = serve(zoo.load(workshop.trained("RecurrentClassifier")))
    assert client.detect("")[0]["label"] == "NOT"
    assert client.send("/v1/detect", {"texts": ["a"], "redact": True})[0] == 422


def test_the_description_covers_the_routes(serve):
    client = serve()
    _, description = client.send("/openapi.json")
    described = description["components"]["schemas"]["Result"]["required"]
    assert set(described) == set(client.detect("Hi")[0])
    assert {"/v1/detect", "/health", "/v1alpha1/comments:analyze"} < set(description["paths"])
    assert description["components"]["schemas"]["DetectRequest"]["required"] == ["texts"]


def test_the_command_checks_keys_logs_nothing_and_finishes_on_sigterm(command):
    process, client = command("--always=pear", TOXIC_ZOO_API_KEY="sesame")
    body = {"texts": ["a private pear"]}
    for path, headers, status in [
        ("/v1/detect", {}, 401),
        ("/v1/detect?key=w%C3%B6ng%ff", {"Authorization": "Bearer sesam"}, 401),
        ("/v1/detect?key=sesame", {}, 200),
        ("/v1/detect", {"Authorization": "Bearer sesame"}, 200),
        ("/v1/detect", {"X-Goog-Api-Key": "sesame"}, 200),
    ]:
        assert client.send(path, body, headers)[0] == status

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", client.port)) == 0

    raw = json.dumps(body).encode()
    with client.connect() as connection:
        connection.request("POST", "/v1/detect?key=sesame", raw[:5], {"Content-Length": len(raw)})
        assert client.send("/health")[0] == 200
        process.send_signal(signal.SIGTERM)
        wait_until(lambda: not listening())
        connection.send(raw[5:])
        (result,) = json.loads(connection.getresponse().read())["results"]
    assert result["spans"][0]["text"] == "pear"
    assert (process.communicate(timeout=60)[0], process.returncode) == ("", 0)


def test_mistakes_at_the_start_are_named(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in refusal("serve", "--port", taken.getsockname()[1])
    assert "another --port" in refusal("serve", "--port=70000")
    assert "max_texts must be above 0" in refusal("serve", "--max_texts=0")
    assert "'english'" in refusal("serve", "--port=0", "--language=english")
    assert "--workers must lie" in refusal("serve", "--workers=0")
    assert "an origin such as" in refusal("serve", "--cors=example.org")
    for address in ("example.org", "", "https://me:secret@example.org", "https://example.org?a"):
        assert "an address such as" in refusal("serve", f"--public_url={address}")
    assert "in .jsonl" in refusal("serve", "--port=0", "--suggestions=kept.csv")
    assert "nowhere" in refusal("serve", "--port=0", "--suggestions=nowhere/kept.jsonl")
    monkeypatch.setenv("TOXIC_ZOO_API_KEY", "")
    assert "not empty" in refusal("serve")
