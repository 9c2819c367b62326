"""No request, however malformed, gets a 500. The requests are seeded, and written byte by byte."""

import json
import random
import re
import socket
import struct
from contextlib import suppress
from pathlib import Path

import pytest

from tests.helpers import AWKWARD_TEXTS
from tests.serving.test_clients import ANALYZE, SUGGEST, asking, corals_verdict

ROUNDS = 150
BODIES = {
    "/v1/detect": {
        "texts": ["You idiot"],
        "threshold": 0.5,
        "always": ["tur*"],
        "never": ["damn"],
        "redact": True,
    },
    ANALYZE: asking(
        ["TOXICITY", "INSULT@1"],
        parameters={"scoreThreshold": 0},
        spanAnnotations=True,
        clientToken="t",
        languages=[],
    ),
    SUGGEST: corals_verdict("You idiot", 1),
}
PAGES = ["/", "/health", "/metrics", "/openapi.json", "/$discovery/rest", "/health/", "/nowhere"]
PIECES = [
    *"*\\[]()?-_@#<>&'\". \n\0",
    "\ud83d",
    "\udc00",
    "\u0301",
    "\u200b",
    "ß",
    "İ",
    "ﷺ",
    "idiot",
]
RAW_JSON = [
    *("NaN", "-Infinity", "1e999", "-0.0", "1e-999", "9" * 400, "9" * 5000, "2", "-1"),
    *("null", "true", "[]", "{}", '[""]', '{"": {}}', '"\\ud83d"', '{"\\udc00": null}'),
    *("[" * n + "]" * n for n in (300, 900, 5000)),
    *('{"a":' * n + "0" + "}" * n for n in (300, 900, 5000)),
]
HEADERS = [
    *(b"Host", b"Origin", b"Authorization", b"X-Goog-Api-Key", b"Content-Type", b"Content-ID"),
    *(b"Content-Length", b"Transfer-Encoding", b"Expect", b"Upgrade", b"Accept", b"Cookie"),
    *(b"X-Forwarded-Host", b"X-Forwarded-Proto", b"X-Forwarded-For", b"Sec-Fetch-Site"),
    *(b"Access-Control-Request-Method", b"Access-Control-Request-Headers", b"Content-Encoding"),
]
BYTES = [
    *(b"", b" ", b"[", b"]:", b"//", b"%", b"%ff", b"%00", b"%ed%a0%bd", b"\xff", b"\xed\xa0\xbd"),
    *(b"-1", b"0" * 5000, b"9" * 30, b"&key=", b"=", b";", b'"', b"#", b"\n", b"\r\n ", b"\n--b"),
    b"gzip",
    *(b"chunked", b"100-continue", b"http://", b"multipart/mixed; boundary=", b"; boundary*0*=x''"),
]


def odd_bytes(rng):
    return b"".join(rng.choices(BYTES, k=rng.randint(1, 3)))


def spliced(rng, raw, chance):
    if rng.random() >= chance:
        return raw
    place = rng.randint(0, len(raw))
    return raw[:place] + odd_bytes(rng) + raw[place + rng.choice([0, 1, 9999]) :]


def odd_json(rng, value):
    """The value as JSON, with a few of its parts replaced."""
    if rng.random() < 0.04:
        return rng.choice(RAW_JSON)
    if isinstance(value, dict):
        pairs = (f"{odd_text(rng, x, 0.02)}: {odd_json(rng, y)}" for x, y in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(odd_json(rng, x) for x in value or ['en'] * rng.randint(0, 1))}]"
    return odd_text(rng, value, 0.5) if isinstance(value, str) else json.dumps(value)


def odd_text(rng, text, chance):
    if rng.random() < chance:
        text = "".join(rng.choices(PIECES, k=rng.randint(0, 8)))
        text += rng.choice(AWKWARD_TEXTS)[:200] if rng.random() < 0.3 else ""
    return json.dumps(text)


def odd_batch(rng):
    calls = (odd_request(rng, rng.choice([ANALYZE, SUGGEST])) for _ in range(rng.randint(1, 3)))
    parts = (b"--b\r\nContent-ID: %b\r\n\r\n%b\r\n" % (spliced(rng, b"<1>", 0.1), x) for x in calls)
    return b"".join(parts) + b"--b--"


def odd_request(rng, path):
    method, body = b"POST", b""
    if path in PAGES or rng.random() < 0.05:
        method = rng.choice([b"GET", b"GET", b"GET", b"HEAD", b"OPTIONS", b"POST", b"PUT"])
    if path not in PAGES:
        body = odd_batch(rng) if path == "/batch" else odd_json(rng, BODIES[path]).encode()
        body = spliced(rng, body, 0.1)
    headers = {
        b"Host": b"localhost",
        b"Connection": b"close",
        b"Content-Type": spliced(rng, b"multipart/mixed; boundary=b", 0.1),
        b"Content-Length": b"0" * rng.choice([0, 0, 0, 5000]) + b"%d" % len(body),
    }
    for name in rng.sample(HEADERS, rng.choice([0, 0, 1, 3])):
        headers[name] = odd_bytes(rng)
    target = spliced(rng, path.encode(), 0.05) + b"?" + spliced(rng, b"key=sesame", 0.1)
    lines = [b"%b %b HTTP/1.1" % (method, target), *map(b": ".join, headers.items()), b"", body]
    return b"\r\n".join(lines)


def statuses(port, request):
    """Of the answer, and of each call in it."""
    answer = b""
    with socket.create_connection(("127.0.0.1", port), 60) as client, suppress(ConnectionError):
        client.sendall(request)
        while more := client.recv(1 << 16):
            answer += more
    return set(map(int, re.findall(rb"(?m)^HTTP/1.1 (\d+)", answer)))


def send_and_leave(rng, port, request):
    with socket.create_connection(("127.0.0.1", port), 60) as client, suppress(ConnectionError):
        if rng.random() < 0.5:  # with a reset, in place of an orderly close
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        client.sendall(request[: rng.choice([None, rng.randint(0, len(request))])])


@pytest.mark.parametrize("paths", [*([x] for x in (*BODIES, "/batch")), PAGES], ids=lambda x: x[0])
def test_no_request_gets_a_500(serve, paths, capfd):
    options = {"cors": ["https://forum.example"], "suggestions": Path("kept.jsonl")}
    client = serve(key="sesame", upload_seconds=0.2, idle_seconds=0.5, access_log=True, **options)
    rng, seen = random.Random(0), set()
    for _ in range(ROUNDS):
        request = odd_request(rng, rng.choice(paths))
        found = statuses(client.port, request)
        assert max(found, default=0) < 500, request
        seen |= found
        if rng.random() < 0.2:
            send_and_leave(rng, client.port, request)
    assert {200, 400} < seen
    assert 'status="500"' not in client.raw("GET", "/metrics").text
    assert "Traceback" not in capfd.readouterr().err
