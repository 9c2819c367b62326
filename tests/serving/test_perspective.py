import json

import httplib2
import pytest
from googleapiclient import discovery
from googleapiclient.errors import HttpError

import zoo

PATH = "/v1alpha1/comments:analyze"
SPANISH = "Eres un idiota y nadie te quiere en este foro"


def asking(text="You idiot", **fields):
    return {"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}} | fields


def test_googles_own_client_gets_scores_and_errors(serve):
    url = serve(key="sesame").url

    def analyze(body, key="sesame"):
        with discovery.build(
            "commentanalyzer",
            "v1alpha1",
            http=httplib2.Http(proxy_info=None),
            developerKey=key,
            discoveryServiceUrl=f"{url}/$discovery/rest?version=v1alpha1",
            static_discovery=False,
        ) as client:
            return client.comments().analyze(body=body).execute()

    score = pytest.approx(zoo.load().predict(["You idiot"])[0].score)
    assert analyze(asking(clientToken="t", languages=["en-GB"], doNotStore=True)) == {
        "attributeScores": {"TOXICITY": {"summaryScore": {"value": score, "type": "PROBABILITY"}}},
        "languages": ["en-GB"],
        "clientToken": "t",
    }
    with pytest.raises(HttpError, match="LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"):
        analyze(asking(languages=["fr"]))
    with pytest.raises(HttpError, match="API key not valid"):
        analyze(asking(), "wrong")


def test_spans_count_utf16_units(serve):
    client = serve(zoo.load(threshold=1, always=["pear", "\U0001f921"]))
    text = "\U0001f600\U0001f600 a pear \ud83d and \U0001f921 or pear"
    _, answer = client.send(PATH, asking(text, spanAnnotations=True))
    spans = answer["attributeScores"]["TOXICITY"]["spanScores"]
    assert [(x["begin"], x["end"]) for x in spans] == [(7, 11), (18, 20), (24, 28)]


def test_what_is_not_supported_gets_an_error_and_no_score(serve):
    client = serve(max_body_bytes=500)
    for body, code, kind in [
        (asking(""), 400, "COMMENT_EMPTY"),
        ({"requestedAttributes": {"TOXICITY": {}}}, 400, "COMMENT_EMPTY"),
        (asking(requestedAttributes={}), 400, "NO_REQUESTED_ATTRIBUTES"),
        (asking(requestedAttributes={"TOXICITY": {}, "THREAT": {}}), 400, "INVALID_REQUEST"),
        (asking(requestedAttributes={"TOXICITY": {"scoreType": "RAW"}}), 400, "INVALID_REQUEST"),
        (asking(comment={"text": "a", "type": "HTML"}), 400, "INVALID_REQUEST"),
        (asking(languages=["en", "de"]), 400, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        (asking(SPANISH), 400, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        (asking("a" * 500), 413, "COMMENT_TOO_LONG"),
        (b"{", 400, "INVALID_REQUEST"),
    ]:
        status, answer = client.send(PATH, body)
        error = answer.pop("error")
        assert (status, error["code"], error["details"][0]["errorType"]) == (code, code, kind), body
        assert not answer
    assert '"detectedLanguages": ["es"]' in json.dumps(client.send(PATH, asking(SPANISH))[1])
    assert client.send("/v1alpha1/comments:suggestscore", {})[1]["error"]["status"] == "NOT_FOUND"


def test_odd_english_is_scored_as_english(serve):
    client = serve()
    for text in ["idiot", "u r dumb", "you 1d10t", "lol " * 50, "a" * 300, "\U0001f600" * 9, " "]:
        assert client.send(PATH, asking(text))[1]["detectedLanguages"] == ["en"], text


def test_scores_can_be_left_out_on_request(serve):
    client = serve()

    def scored(body):
        return list(client.send(PATH, body)[1]["attributeScores"])

    both = {"TOXICITY": None, "THREAT": {}}
    snake = {"requested_attributes": both, "drop_unsupported_attributes": "true"}
    assert scored({"comment": {"text": "Hi"}, "context": None, **snake}) == ["TOXICITY"]
    assert scored(asking(SPANISH, dropUnsupportedAttributes=True)) == []
    high = {"TOXICITY": {"scoreThreshold": 0.5}}
    assert scored(asking("Good morning", requestedAttributes=high)) == []
    assert scored(asking(requestedAttributes=high)) == ["TOXICITY"]
