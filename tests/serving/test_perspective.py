import json

import pytest
from googleapiclient.errors import HttpError

import zoo
from datamodules.examples import Gold
from tests.inference.fakes import fake_detector
from tests.serving.google import google_client

PATH = "/v1alpha1/comments:analyze"
SPANISH = "Buenos días, hoy hace sol y los niños juegan en el jardín."


def asking(text="You idiot", **fields):
    return {"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}} | fields


def test_googles_own_client_gets_scores_and_errors(serve):
    url = serve(key="sesame").url

    def analyze(body, key="sesame"):
        with google_client(url, key) as client:
            return client.comments().analyze(body=body).execute()

    value = pytest.approx(zoo.load().predict(["You idiot"])[0].attributes["toxicity"])
    score = {"value": value, "type": "PROBABILITY"}
    whole = {"begin": 0, "end": 9, "score": score}
    assert analyze(asking(clientToken="t", languages=["en-GB"], doNotStore=True)) == {
        "attributeScores": {"TOXICITY": {"summaryScore": score, "spanScores": [whole]}},
        "languages": ["en-GB"],
        "clientToken": "t",
    }
    with pytest.raises(HttpError, match="LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"):
        analyze(asking("Merci", languages=["fr"]))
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
        (asking(requestedAttributes={"TOXICITY": {}, "SPAM": {}}), 400, "INVALID_REQUEST"),
        (asking(requestedAttributes={"TOXICITY": {"scoreType": "RAW"}}), 400, "INVALID_REQUEST"),
        (asking(requestedAttributes={"TOXICITY@new": {}}), 400, "INVALID_REQUEST"),
        (asking(requestedAttributes={f"TOXICITY@{n}": {} for n in "1234"}), 400, "INVALID_REQUEST"),
        (asking(comment={"text": "a", "type": "HTML"}), 400, "INVALID_REQUEST"),
        (asking("Hello", languages=["en", "de"]), 400, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        (asking(SPANISH), 400, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        (asking("a" * 500), 413, "COMMENT_TOO_LONG"),
        (b"{", 400, "INVALID_REQUEST"),
    ]:
        status, answer = client.send(PATH, body)
        error = answer.pop("error")
        assert (status, error["code"], error["details"][0]["errorType"]) == (code, code, kind), body
        assert not answer
    assert '"detectedLanguages": ["es"]' in json.dumps(client.send(PATH, asking(SPANISH))[1])
    assert client.send("/v1alpha1/comments:other", {})[1]["error"]["status"] == "NOT_FOUND"


def test_odd_english_is_scored_as_english(serve):
    client = serve()
    for text in ["idiot", "u r dumb", "you 1d10t", "lol " * 50, "a" * 300, "\U0001f600" * 9, " "]:
        assert client.send(PATH, asking(text))[1]["detectedLanguages"] == ["en"], text


def test_a_flagged_comment_is_never_refused_for_its_language(serve):
    client = serve()
    for fields in ({}, {"languages": ["es"]}, {"dropUnsupportedAttributes": True}):
        answer = client.send(PATH, asking(f"You stupid idiot. {SPANISH} {SPANISH}", **fields))[1]
        assert answer["attributeScores"]["TOXICITY"]["summaryScore"]["value"] > 0.7
        assert answer["detectedLanguages"] == ["es"]


def test_a_comment_said_to_be_english_is_scored_and_its_real_language_named(serve):
    answer = serve().send(PATH, asking(SPANISH, languages=["en"]))[1]
    assert (answer["languages"], answer["detectedLanguages"]) == (["en"], ["es"])
    assert answer["attributeScores"]["TOXICITY"]["summaryScore"]["value"] < 0.5


def test_the_languages_of_a_second_model_are_accepted(serve):
    spanish = fake_detector().with_options(languages=["es"])
    client = serve(zoo.load(threads=1, other_languages=spanish))
    assert client.send("/health")[1]["languages"] == ["en", "es"]
    for fields in ({}, {"languages": ["es-MX"]}, {"languages": ["en"]}):
        answer = client.send(PATH, asking(SPANISH, **fields))[1]
        assert answer["attributeScores"]["TOXICITY"]["summaryScore"]["value"] == 0.0625
        assert answer["languages"] == fields.get("languages", ["es"])
    assert client.send(PATH, asking("Danke", languages=["de"]))[0] == 400


def test_a_model_that_names_no_languages_takes_any(serve):
    client = serve(fake_detector())
    assert client.send(PATH, asking(SPANISH))[1]["detectedLanguages"] == ["es"]
    assert client.send(PATH, asking("Tak", languages=["da"]))[0] == 200


def test_each_attribute_has_its_own_scores_and_spans(serve):
    names = ["TOXICITY@6", "INSULT_EXPERIMENTAL", "THREAT", "IDENTITY_ATTACK", "SEXUALLY_EXPLICIT"]
    body = asking(
        "An idiot to kill", requestedAttributes=dict.fromkeys(names), spanAnnotations=True
    )
    scores = serve(fake_detector()).send(PATH, body)[1]["attributeScores"]
    assert list(scores) == names
    assert [x["summaryScore"]["value"] for x in scores.values()] == [
        0.8125,
        0.875,
        0.75,
        0.25,
        0.25,
    ]
    assert [
        [(span["begin"], span["end"], span["score"]["value"]) for span in x["spanScores"]]
        for x in scores.values()
    ] == [
        [(3, 8, 0.875), (12, 16, 0.75)],
        [(3, 8, 0.875)],
        [(12, 16, 0.75)],
        [(0, 16, 0.25)],
        [(0, 16, 0.25)],
    ]


def test_without_flagged_words_the_whole_comment_is_the_span(serve):
    client = serve(fake_detector())
    for body in [
        asking("A \U0001f600 idiot"),
        asking("A \U0001f600 hello", spanAnnotations=True),
    ]:
        scores = client.send(PATH, body)[1]["attributeScores"]["TOXICITY"]
        assert scores["spanScores"] == [{"begin": 0, "end": 10, "score": scores["summaryScore"]}]


def test_the_discovery_document_names_the_public_address(serve):
    public = "https://forum.example/moderation/"
    client = serve(public_url=public)
    assert client.send("/$discovery/rest")[1]["rootUrl"] == public
    batch = f"--b\n\nPOST /moderation{PATH} HTTP/1.1\n\n{json.dumps(asking())}\n--b--"
    answer = client.raw("POST", "/batch", {"Content-Type": "multipart/mixed; boundary=b"}, batch)
    assert "summaryScore" in answer.text


def test_a_model_of_classes_has_no_toxicity(serve):
    client = serve(fake_detector(Gold.LABELS, ("insult", "threat"), exclusive=True))
    assert "This model scores INSULT, THREAT" in client.send(PATH, asking())[1]["error"]["message"]


def test_scores_can_be_left_out_on_request(serve):
    client = serve()

    def scored(body):
        return list(client.send(PATH, body)[1]["attributeScores"])

    both = {"TOXICITY": None, "SPAM": {}}
    snake = {"requested_attributes": both, "drop_unsupported_attributes": "true"}
    assert scored({"comment": {"text": "Hi"}, "context": None, **snake}) == ["TOXICITY"]
    assert scored(asking(SPANISH, dropUnsupportedAttributes=True)) == []
    high = {"TOXICITY": {"scoreThreshold": 0.5}}
    assert scored(asking("Good morning", requestedAttributes=high)) == []
    assert scored(asking(requestedAttributes=high)) == ["TOXICITY"]
