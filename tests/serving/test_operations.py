"""What an operator relies on: health, metrics, CORS, fair turns, workers and a sure stop."""

import json
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

import zoo
from datamodules.examples import Gold
from tests.inference.fakes import fake_detector
from tests.serving.conftest import TIME, wait_until
from tests.serving.test_clients import ANALYZE, SUGGEST, as_helm_does, asking, corals_verdict
from tests.serving.test_perspective import SPANISH

LARGE = "word " * 11_000 + ". You are an idiot"
ANSWERED = 'requests_total{route="/v1/detect",status="200"}'


def held_process():
    wait_until(Path("held").exists)
    return psutil.Process(int(Path("held").read_text()))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_health_results_and_the_first_log_line_name_the_model(command):
    process, client = command("--never=damn", "--max_texts=7", TOXIC_ZOO_API_KEY="sesame")
    model = {"name": "builtin", "version": zoo.load(never=["damn"]).version}
    assert client.send("/health")[1]["model"] == model
    assert client.send("/v1/detect?key=sesame", {"texts": []})[1]["model"] == model
    assert model["version"] != zoo.load().version
    head = client.raw("HEAD", "/health")
    assert (head.status, head.text) == (200, "")
    line = process.first_line
    assert f'model="builtin" version="{model["version"]}"' in line
    assert "max_texts=7" in line and "needs_key=true" in line
    assert "sesame" not in line and "damn" not in line


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_access_log_has_times_and_nothing_that_was_sent(command, workers):
    process, client = command("--access_log", f"--workers={workers}", TOXIC_ZOO_API_KEY="secret")
    keyed = {"Authorization": "Bearer secret"}
    for path, body, headers, logged in [
        (
            f"{ANALYZE}?key=secret",
            asking(["INSULT"], "secret"),
            {},
            f"127.0.0.1 POST {ANALYZE} 200",
        ),
        ("/v1/detect", {"secret": 1}, keyed, "127.0.0.1 POST /v1/detect 422"),
        ("/secret", {}, {"X-Forwarded-For": "secret"}, "- POST other 401"),
        ("/health?secret", None, {"X-Forwarded-For": "fe80::1%secret"}, "fe80::1 GET /health 200"),
    ]:
        client.send(path, body, headers)
        assert re.fullmatch(rf"{TIME} INFO {logged} [\d.]+ ms\n", process.stdout.readline())
    with socket.create_connection(("127.0.0.1", client.port)) as garbled:
        garbled.sendall(b"secret\r\n\r\n")
        assert re.fullmatch(rf"{TIME} WARNING Invalid HTTP .*\n", process.stdout.readline())
    process.terminate()
    assert process.communicate(timeout=60)[0] == ""


def test_scores_are_counted_by_attribute(serve):
    client = serve(fake_detector())
    client.detect("An idiot", "Hi", "kill")
    assert client.metric('score_count{attribute="sexually_explicit"}') == 3
    assert client.metric('score_sum{attribute="insult"}') == 0.875 + 0.25 + 0.25
    threats = [
        client.metric(f'score_bucket{{attribute="threat",le="{x}"}}') for x in (0.2, 0.7, 0.8)
    ]
    assert threats == [0, 2, 3]
    without_attributes = serve(fake_detector(Gold.SPANS, labels=()))
    without_attributes.detect("An idiot")
    assert without_attributes.metric('score_sum{attribute="toxicity"}') == 0.875


def test_metrics_count_posts_and_hold_nothing_that_was_sent(serve):
    client = serve()
    client.detect("secret idiot", "secret", "secret")
    client.send("/v1/detect?secret", {"secret": 1})
    client.send("/secret", {})
    assert [client.metric(x) for x in ("posts_total", "flagged_posts_total", ANSWERED)] == [3, 1, 1]
    assert client.metric('requests_total{route="/v1/detect",status="422"}') == 1
    assert client.metric('requests_total{route="other",status="404"}') == 1
    assert "secret" not in client.raw("GET", "/metrics").text


def test_unread_posts_are_counted_and_kept_out_of_the_scores(serve):
    client = serve()
    assert [x["understood"] for x in client.detect("Good morning", SPANISH)] == [True, False]
    assert client.send(ANALYZE, asking(["TOXICITY"], SPANISH))[0] == 400
    names = ("posts_total", "unread_posts_total", 'score_count{attribute="threat"}')
    assert list(map(client.metric, names)) == [3, 2, 1]


def test_the_command_takes_a_policy_and_a_second_model(command):
    process, client = command("--flag_on=threat=0.6", "--other_languages=builtin")
    assert 'flag_on={"threat": 0.6}' in process.first_line
    assert 'other_languages="builtin"' in process.first_line
    assert client.send("/health")[1]["flag_on"] == {"threat": 0.6}
    results = client.detect("You stupid idiot", "I will kill you")
    assert [(x["flagged"], x["flagged_by"]) for x in results] == [(False, []), (True, ["threat"])]
    assert client.detect("You stupid idiot", threshold=0.5)[0]["flagged"]


def test_english_posts_do_not_wait_for_the_second_model(serve):
    spanish = fake_detector().with_options(languages=["es"])
    client = serve(zoo.load(threads=1, other_languages=spanish))
    with ThreadPoolExecutor(1) as pool:
        foreign = pool.submit(client.detect, f"hold {SPANISH}")
        held_process()
        assert client.detect("You idiot")[0]["flagged"] and not foreign.done()
        Path("go").touch()
    assert foreign.result()[0]["understood"]


def test_only_the_named_origins_may_call(serve):
    def allowed(client, origin, method="OPTIONS"):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        headers["Access-Control-Request-Headers"] = "authorization"
        return client.raw(method, "/v1/detect", headers).getheader("Access-Control-Allow-Origin")

    ours = "https://forum.example"
    assert allowed(serve(), ours) is None
    client = serve(key="sesame", cors=[ours])
    assert allowed(client, ours) == allowed(client, ours, "POST") == ours  # a page can read its 401
    assert allowed(client, "https://other.example") is None


def test_another_sites_page_cannot_post(serve):
    kept, page = Path("kept.jsonl"), "http://forum.example:8080"
    client = serve(suggestions=kept, cors=["https://friend.example"])

    def status(headers, client=client):
        return client.send(SUGGEST, corals_verdict("Hi", 1), headers)[0]

    for foreign in [
        {"Origin": page, "Content-Type": "text/plain"},
        {"Origin": page, "Content-Type": "application/json"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": page, "Host": "forum.example", "Sec-Fetch-Site": "same-site"},
        {"Origin": page, "X-Forwarded-Host": "zoo.example"},
    ]:
        assert status(foreign) == 403, foreign
    assert kept.read_text() == ""
    for welcome in [
        {},
        {"Origin": client.url},
        {"Origin": "https://friend.example", "Sec-Fetch-Site": "cross-site"},
        {"Origin": "https://forum.example", "Sec-Fetch-Site": "same-origin"},
        {"Origin": page, "Host": "forum.example"},
        {"Origin": page, "X-Forwarded-Host": "forum.example:8080, inner.example"},
        {"Origin": page, "X-Requested-With": "fetch"},
    ]:
        assert status(welcome) == 200, welcome
    assert status({"Origin": page}, serve(cors=["*"])) == 200


@pytest.mark.parametrize(("key", "path"), [("sesame", "/batch"), (None, "/v1/detect")])
def test_bodies_that_never_come_keep_nobody_out(serve, key, path):
    client = serve(key=key, max_waiting=2)
    with ExitStack() as stack:
        stalled = [stack.enter_context(client.connect()) for _ in range(3)]
        for connection in stalled:
            connection.request("POST", path, headers={"Content-Length": "9"})
            client.send("/health")
        assert stalled[0].getresponse().status == 503
        assert client.send("/v1/detect?key=sesame", {"texts": ["Hi"]})[0] == 200
        assert "attributeScores" in as_helm_does(client.url, ["Hi"])["Hi"]  # its key is in its body


def test_those_without_the_key_get_no_place_and_cut_off_no_upload(serve):
    client = serve(fake_detector(), key="sesame", max_waiting=1)
    body = json.dumps({"texts": ["hold"]}).encode()
    with client.connect() as slow:
        slow.request("POST", "/v1/detect?key=sesame", body[:5], {"Content-Length": len(body)})
        assert client.send("/batch", b"")[0] == 401
        slow.send(body[5:])
        held_process()
        assert client.send("/batch", b"")[0] == 401
        Path("go").touch()
        assert slow.getresponse().status == 200


def test_a_long_post_needs_no_side_process_and_small_ones_pass_it(serve):
    client = serve(fake_detector(light=True))
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(client.detect, "hold " + "word " * 4000, always=["turn*", "a pear"])
        process = held_process()
        assert client.detect("An idiot")[0]["spans"] and not long.done()
        Path("go").touch()
    assert process.pid == os.getpid() and long.result()


def test_the_work_of_word_lists_counts_towards_a_requests_size(serve):
    client = serve(fake_detector(light=True))
    entries = [f"*{n}*" for n in range(500)]
    with ThreadPoolExecutor(1) as pool:
        costly = pool.submit(client.detect, "hold " + "word " * 400, always=entries)
        held_process()
        assert client.detect("An idiot")[0]["spans"] and not costly.done()
        Path("go").touch()


def test_a_signal_to_the_whole_group_lets_a_large_request_finish(command):
    process, client = command("--shutdown_seconds=60")
    with ThreadPoolExecutor(1) as pool:
        large = pool.submit(client.detect, LARGE)
        server = psutil.Process(process.pid)
        wait_until(lambda: any("--multiprocessing-fork" in x.cmdline() for x in server.children()))
        os.killpg(process.pid, signal.SIGTERM)  # while the side process is still importing
        assert large.result()[0]["spans"]
    assert (process.communicate(timeout=60)[0], process.returncode) == ("", 0)


def test_small_requests_pass_a_large_one(serve):
    client = serve(fake_detector())
    with ThreadPoolExecutor(1) as pool:
        large = pool.submit(client.detect, f"hold {LARGE}")
        held_process()
        assert client.detect("An idiot")[0]["spans"] and not large.done()
        Path("go").touch()
        assert [span["text"] for span in large.result()[0]["spans"]] == ["idiot"]
    status, answer = client.send("/v1/detect", {"texts": [LARGE], "always": [" "]})
    assert status == 422 and "each entry" in answer["detail"]


def test_large_work_stops_when_its_client_goes(serve):
    client = serve(fake_detector())
    with client.connect() as connection:
        connection.request("POST", "/v1/detect", json.dumps({"texts": [f"hold {LARGE}"]}))
        process = held_process()
    wait_until(lambda: has_ended(process))
    assert client.detect(LARGE)[0]["spans"]
    assert client.metric('requests_total{route="/v1/detect",status="499"}') == 1


def test_a_side_process_that_dies_fails_one_request_only(serve):
    client = serve(fake_detector())
    with ThreadPoolExecutor(1) as pool:
        large = pool.submit(client.send, "/v1/detect", {"texts": [f"hold {LARGE}"]})
        held_process().kill()
        assert large.result()[0] == 503
    assert client.detect(LARGE)[0]["spans"]


@pytest.mark.parametrize("sent", [b"", b"POST /v1/detect HTTP/1.1\r\nHo"])
def test_an_idle_connection_is_closed(serve, sent):
    with socket.create_connection(("127.0.0.1", serve(idle_seconds=0.1).port), 60) as idle:
        idle.sendall(sent)
        with suppress(ConnectionResetError):
            assert idle.recv(1) == b""


def test_sigterm_ends_it_though_a_client_has_stopped_reading(command):
    process, client = command(
        "--shutdown_seconds=1", "--idle_seconds=600", "--max_body_bytes=9000000", "--language=any"
    )
    body = json.dumps(
        {"texts": ["\U0001f600" + "\u2003" * 1_400_000] * 2}, ensure_ascii=False
    ).encode()
    with client.connect() as connection:
        connection.request("POST", "/v1/detect", body)  # its answer outgrows the system's buffers
        wait_until(lambda: client.metric(ANSWERED))
        process.send_signal(signal.SIGTERM)
        assert (process.communicate(timeout=60)[0], process.returncode) == ("", 0)


@pytest.mark.slow
def test_workers_share_their_metrics_are_replaced_and_stop_together(command):
    process, client = command("--workers=2")

    def workers():
        children = psutil.Process(process.pid).children()
        return [x for x in children if not has_ended(x) and "--multiprocessing-fork" in x.cmdline()]

    assert client.detect(LARGE)[0]["spans"]
    wait_until(lambda: len(workers()) == 2)
    for worker in workers():
        worker.kill()
        assert "starting another" in process.stdout.readline()
    assert client.detect("An idiot")[0]["spans"]
    assert client.metric("posts_total") == client.metric('score_count{attribute="insult"}') == 2
    last = workers()
    process.send_signal(signal.SIGTERM)
    assert (process.communicate(timeout=60)[0], process.returncode) == ("", 0)
    assert last and all(map(has_ended, last))
