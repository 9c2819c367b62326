"""Requests in the shapes that Perspective's public clients send."""

import json
import stat
from pathlib import Path

import pytest
from googleapiclient.errors import HttpError

from datamodules.examples import Gold
from datamodules.io.posts import read_posts
from tests.inference.fakes import ATTRIBUTES, fake_detector
from tests.serving.google import google_client

ANALYZE, SUGGEST = "/v1alpha1/comments:analyze", "/v1alpha1/comments:suggestscore"
SEVEN = [name.upper() for name in ATTRIBUTES]
ENGLISH = {"languages": ["en"]}
PRIVATE = {"doNotStore": True}


def asking(names, text="You idiot", parameters=None, **fields):
    attributes = dict.fromkeys(names, parameters or {})
    return {"comment": {"text": text}, "requestedAttributes": attributes, **fields}


def corals_verdict(text, value, name="TOXICITY"):
    return {
        "comment": {"text": text},
        "context": {"entries": [{"text": '{"url": "https://news.example/story?commentID=7"}'}]},
        "attributeScores": {name: {"summaryScore": {"value": value}}},
        "communityId": "Coral:https://news.example",
        "clientToken": "comment:7",
        **ENGLISH,
    }


def as_helm_does(url, texts, key="sesame"):
    """One batch, in which each text is also its request's id."""
    answers = {}
    with google_client(url, key) as client:
        batch = client.new_batch_http_request(lambda x, ok, error: answers.update({x: ok or error}))
        for text in texts:
            body = asking(SEVEN, text, spanAnnotations=True, **ENGLISH)
            batch.add(client.comments().analyze(body=body), request_id=text)
        batch.execute()
    return answers


def test_clients_that_ask_for_known_attributes_get_them_all(serve):
    client = serve(fake_detector(), key="sesame")
    discourse = {"parameters": {"scoreType": "PROBABILITY"}, "sessionId": "forum_7", **PRIVATE}
    for name, body in {
        "Coral": asking(["TOXICITY"], **PRIVATE, **ENGLISH),
        "Discourse": asking(["TOXICITY"], **discourse),
        "Discourse, severe": asking(["SEVERE_TOXICITY"], **discourse),
        "Firebase": asking(SEVEN[:6], **PRIVATE, **ENGLISH),
        "Symfony": asking(SEVEN[:6], **ENGLISH),
    }.items():
        scores = client.send(f"{ANALYZE}?key=sesame", body)[1]["attributeScores"]
        assert list(scores) == list(body["requestedAttributes"]), name
        assert all(0 < x["summaryScore"]["value"] < 1 for x in scores.values())


def test_the_javascript_client_and_the_discord_bot_are_told_to_leave_out_spam(serve):
    client = serve(fake_detector())
    for body in [
        asking(["SPAM", "TOXICITY"], **PRIVATE, **ENGLISH),
        asking(["INSULT", "TOXICITY", "SPAM", "INCOHERENT", "FLIRTATION"], **ENGLISH),
    ]:
        status, answer = client.send(ANALYZE, body)
        assert status == 400 and "SPAM. This model scores TOXICITY, " in answer["error"]["message"]


def test_helms_batch_gets_each_answer_under_its_id(serve):
    client = serve(fake_detector(), key="sesame", max_texts=30)
    texts = ["An idiot\r\n\r\n--x <é> + \U0001f600", "kill " * 1200, *map(str, range(20))]
    answers = as_helm_does(client.url, [*texts, ""])
    assert "COMMENT_EMPTY" in str(answers.pop(""))
    for text in texts:
        alone = asking(SEVEN, text, spanAnnotations=True, **ENGLISH)
        assert answers[text] == client.send(f"{ANALYZE}?key=sesame", alone)[1]
    with pytest.raises(HttpError, match="API key not valid"):
        as_helm_does(client.url, ["Hi"], "wrong")
    with pytest.raises(HttpError, match="parts are over the limit of 30"):
        as_helm_does(client.url, map(str, range(31)))


def test_a_malformed_batch_is_refused_with_its_cause(serve):
    client, multipart = serve(), {"Content-Type": "multipart/mixed; boundary=b"}
    call = "POST /elsewhere HTTP/1.1\r\n\r\n{}"
    for headers, body, cause in [
        ({}, "{}", "multipart/mixed"),
        (multipart, f"--b\r\n\r\n{call}\r\n", "closing boundary"),
        (multipart, "--b\r\n\r\nHello\r\n--b--", "an HTTP request"),
        (multipart, f"--b\r\nContent-ID: <\x1b>\r\n\r\n{call}\r\n--b--", "printable"),
    ]:
        status, answer = client.send("/batch", body, headers)
        assert status == 400 and cause in answer["error"]["message"]
    assert "HTTP/1.1 404" in client.raw("POST", "/batch", multipart, f"--b\n\n{call}\n--b--").text


def test_corals_verdicts_are_kept_only_in_a_named_file_that_reads_as_gold(serve):
    answer = {"clientToken": "comment:7", "requestedLanguages": ["en"]}
    assert serve().send(SUGGEST, corals_verdict("You idiot", 1)) == (200, answer)
    assert not list(Path().iterdir())

    kept = Path("kept.jsonl")
    client = serve(suggestions=kept)
    assert client.send(SUGGEST, corals_verdict("You\nidiot", 1))[0] == 200
    with google_client(client.url) as google:
        google.comments().suggestscore(body=corals_verdict("Hi", 0, "TOXICITY@6")).execute()
    for bad in (corals_verdict("a", 2), corals_verdict("", 1), corals_verdict("a", 1, "TEXT")):
        assert client.send(SUGGEST, bad)[0] == 400
    assert [(x.text, x.offensive) for x in read_posts(kept, Gold.LABELS)] == [
        ("You\nidiot", True),
        ("Hi", False),
    ]
    client.send(SUGGEST, corals_verdict("Die", 0.5, "THREAT"))
    labels = [x.labels for x in read_posts(kept, Gold.LABELS)]
    assert labels == [{"toxicity": 1}, {"toxicity": 0}, {"threat": 0.5}]
    assert json.loads(kept.read_text().splitlines()[0])["format"] == 1
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
