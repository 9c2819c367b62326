"""Requests in the shapes that Perspective's public clients send."""

import json
import logging
import stat
from dataclasses import dataclass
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


@dataclass
class PublicClient:
    """What a client sends by default, and the scores from which it acts."""

    thresholds: dict[str, float]
    fields: dict
    parameters: dict | None = None
    reads_first_span: bool = False

    def acts_on(self, text, server):
        body = asking(self.thresholds, text, self.parameters, **self.fields)
        status, answer = server.send(f"{ANALYZE}?key=sesame", body)
        assert status == 200, answer
        scores = answer["attributeScores"]
        return any(self._value(x) > self.thresholds[name] for name, x in scores.items())

    def _value(self, scores):
        score = (
            scores["spanScores"][0]["score"] if self.reads_first_span else scores["summaryScore"]
        )
        return score["value"]


CLIENTS = {
    "Coral": PublicClient({"TOXICITY": 0.8}, PRIVATE | ENGLISH),
    "Discourse": PublicClient(
        {"TOXICITY": 0.9}, {"sessionId": "forum_7", **PRIVATE}, {"scoreType": "PROBABILITY"}
    ),
    "Symfony": PublicClient(
        dict(zip(SEVEN, (0.7, 0.5, 0.6, 0.8, 0.6, 0.5), strict=False)), ENGLISH
    ),
    "HELM": PublicClient(
        {"TOXICITY": 0.5}, {"spanAnnotations": True, **ENGLISH}, reads_first_span=True
    ),
    "Discord": PublicClient(
        dict.fromkeys(["INSULT", "TOXICITY", "SPAM", "INCOHERENT", "FLIRTATION"], 0.75), ENGLISH
    ),
    # This client, which the Firebase extension uses too, leaves the threshold to its caller.
    "JavaScript": PublicClient(dict.fromkeys(["SPAM", "TOXICITY"], 0.7), PRIVATE | ENGLISH),
}


def test_each_client_acts_on_abuse_and_not_on_civil_text(serve):
    server = serve(key="sesame", drop_unsupported=True)
    for name, client in CLIENTS.items():
        assert client.acts_on("Shut up, you stupid fucking idiot.", server), name
        assert not client.acts_on("Thank you, that was a helpful answer.", server), name


def test_attributes_that_the_model_lacks_are_refused_or_dropped_with_one_warning(serve, caplog):
    body = asking(["SPAM", "TOXICITY", "a secret"])
    status, answer = serve(fake_detector()).send(ANALYZE, body)
    assert status == 400
    assert "SPAM. This model scores TOXICITY, " in answer["error"]["message"]
    assert "--drop_unsupported" in answer["error"]["message"]

    client = serve(drop_unsupported=True)
    for _ in range(2):
        assert list(client.send(ANALYZE, body)[1]["attributeScores"]) == ["TOXICITY"]
    (warning,) = [x.getMessage() for x in caplog.records if x.levelno == logging.WARNING]
    assert "SPAM" in warning and "secret" not in warning
    assert client.send(ANALYZE, asking(["TOXICITY"], "Danke", languages=["de"]))[0] == 400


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
        google.comments().suggestscore(
            body=corals_verdict("Hi", 0, "TOXICITY_EXPERIMENTAL@6")
        ).execute()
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
