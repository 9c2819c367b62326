import json
from dataclasses import replace
from pathlib import Path

import pytest

import zoo
from benchmarks.moderation import __main__ as command
from benchmarks.moderation import figures, sets
from benchmarks.moderation.answers import Answers
from benchmarks.moderation.cases import Case, cases_table
from benchmarks.moderation.details import DETAILS
from benchmarks.moderation.written import Sentence, read_sentences
from datamodules import attributes
from datamodules.examples import Example, Gold, GoldSpan
from datamodules.io.downloads import CorpusStore
from tests.inference.fakes import ATTRIBUTES, LookUp, fake_detector
from zoo.decoding.decoders import ThresholdDecoder

# The fake's toxicity for these is 0.0625, 0.5625, 0.6875 and 0.8125.
RISING = ("hello", "damn", "kill", "idiot")


@pytest.fixture
def model():
    return Answers("fake", fake_detector())


@pytest.fixture
def tagger():
    return Answers("tagger", fake_detector(Gold.SPANS, labels=()))


def rated(*shares):
    return [Example("", x, labels={"toxicity": y}) for x, y in zip(RISING, shares, strict=True)]


def given(part="test", **posts):
    own = sets.Sets(None, part)
    vars(own).update(posts)
    return own


def test_auc_counts_ordered_pairs_and_halves_ties(model):
    assert figures.auc(model, rated(0, 0.5, 0.4, 1), "toxicity") == "0.750"
    tied = [*rated(0, 0, 0, 1), Example("", "an idiot", labels={"toxicity": 0})]
    assert figures.auc(model, tied, "toxicity") == "0.875"
    assert figures.auc(model, rated(0, 0, 0, 0), "toxicity") == figures.UNDEFINED


def test_rank_correlation_is_spearmans(model):
    assert figures.rank_correlation(model, rated(0, 0.02, 0.01, 1), "toxicity") == "0.800"
    assert figures.rank_correlation(model, rated(1, 1, 1, 1), "toxicity") == figures.UNDEFINED


def test_a_model_without_attributes_is_scored_by_its_score_and_says_so(tagger):
    assert figures.auc(tagger, rated(0, 0, 1, 1), "toxicity") == "1.000 (by `score`)"


def test_calibration_gives_each_bins_mean_share_of_an_even_split_and_count(model):
    cells = figures.calibration(model, rated(0, 0.6, 0.2, 0.4), "toxicity", (0.1, 0.5625, 0.8))
    assert cells == ["0.06 → 0.00 (1)", figures.UNDEFINED, "0.62 → 0.75 (2)", "0.81 → 0.00 (1)"]


def test_span_f1_with_its_own_and_with_another_decoder(model):
    agreed = Example("", "you idiot", (GoldSpan(4, 9),))
    disputed = Example("", "damn", (GoldSpan(0, 4),))
    posts = [agreed, disputed]
    assert figures.span_f1(model, posts, ThresholdDecoder(0.7), minus=[agreed]) == "50.00 (-50.00)"
    assert figures.span_f1(model, posts) == "100.00"


def test_each_text_is_scored_once(model, monkeypatch):
    seen, score = [], LookUp._scored
    monkeypatch.setattr(LookUp, "_scored", lambda self, x: seen.append(x.text) or score(self, x))
    posts = rated(0, 0, 1, 1)
    assert figures.flagged(model, posts * 2) == "75.0%"
    assert figures.flagged(model, posts, ThresholdDecoder(0.8)) == "25.0%"
    figures.auc(model, posts, "toxicity")
    assert seen == list(RISING)


def test_surrounded_abuse_counts_if_flagged_alone_and_needs_a_span_of_its_own(model):
    posts = [
        sets.Surrounded("so idiot so", Sentence("idiot", ""), 3),
        sets.Surrounded("damn killjoy", Sentence("kill", ""), 5),
        sets.Surrounded("so hello so", Sentence("hello", ""), 3),
    ]
    assert figures.still_flagged(model, posts) == "50.0%"


def test_abuse_stands_between_two_civil_paragraphs():
    own = given(paragraphs=[Example("", "Fine.")], civil_comments=rated(0, 0, 0.4, 1))
    vars(own).update(threats=[], hate=[])
    assert [(x.text, x.start) for x in own.surrounded] == [("Fine. idiot Fine.", 6)]


def test_false_alarms_by_category_and_group(model):
    civil = [Sentence("damn", "a", "x"), Sentence("hi", "a", "y"), Sentence("yes", "b", "y")]
    by_category, by_group = (list(x.rows) for x in DETAILS["civil"]([model], given(civil=civil)))
    assert by_category == [["a", "2", "50.0%"], ["b", "1", "0.0%"]]
    assert by_group == [["x", "1", "100.0%"], ["y", "2", "0.0%"]]


def test_counts_at_clients_thresholds_stand_beside_perspectives(model):
    posts = rated(0.5, 0.7, 0.9, 0.9)
    posts = [replace(x, labels=dict.fromkeys(attributes.ATTRIBUTES, 0) | x.labels) for x in posts]
    (table,) = DETAILS["clients"]([model], given(perspective=posts))
    assert [row[1:] for row in table.rows if row[0] == "`toxicity`"] == [
        ["Perspective", "4", "3", "2", "2"],
        ["fake", "3", "1", "1", "0"],
    ]


@pytest.mark.parametrize(
    ("case", "passes"),
    [
        (Case("", "damn idiot", [(5, 10)]), True),
        (Case("", "you idiot", [(2, 9)]), False),
        (Case("", "hello", []), True),
        (Case("", "damn", []), False),
        (Case("", "kill", attribute="threat"), True),
        (Case("", "idiot", attribute="threat"), False),
    ],
)
def test_cases_are_judged(model, case, passes):
    assert case.is_passed_by(*model.predictions([case])) is passes


def test_an_attribute_without_a_span_fails_and_so_does_a_span_with_other_text():
    case = Case("", "kill", attribute="threat")
    for spans in ((), (zoo.Span(0, 3, "kill", 1),)):
        assert not case.is_passed_by(zoo.Prediction("kill", 1, spans, attributes={"threat": 1}))


def test_cases_are_counted_by_kind(model, tagger):
    cases = [Case("a", "idiot", attribute="threat"), Case("a", "hi", []), Case("b", "damn", [])]
    table = cases_table("file", cases, [model, tagger])
    assert table.header[2:] == ["fake", "tagger (attributes by `score`)"]
    assert table.rows == [
        ["a", "2", "1", "2"],
        ["b", "1", "0", "0"],
        ["**all**", "3", "1 (33.3%)", "2 (66.7%)"],
    ]


def test_a_limit_takes_the_same_sample_every_time():
    first, second = (sets.Sets(None, "validation", 20).civil for _ in range(2))
    assert first == second and len(first) == 20
    assert set(first) < set(read_sentences("civil", "validation"))


@pytest.fixture
def fake_corpora(monkeypatch):
    """Only validation parts exist, so a command that reads a test set fails."""
    labels = [dict.fromkeys([*ATTRIBUTES, "OFF"], x) for x in (0, 1)]
    posts = [
        Example("", "damn fine", (), labels[0]),
        Example("", "oaf", (GoldSpan(0, 3),), labels[1]),
    ]

    class Splits(dict):
        decoder_validation = posts

    files = {
        "tweeteval_sentiment/val_text.txt": "damn good\nidiot\nfine\n",
        "tweeteval_sentiment/val_labels.txt": "2\n0\n1\n",
        "amazon_reviews/train.json": json.dumps([{"sentence": "Title: Fine\nText: It works"}]),
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    monkeypatch.setattr(sets, "Splits", lambda *_: Splits(val=posts))
    monkeypatch.setattr(sets, "read_corpus", lambda _store, _name, split: {"val": posts}[split])
    monkeypatch.setattr(command, "CorpusStore", lambda: CorpusStore(".", sources={}))
    monkeypatch.setattr(zoo, "load", lambda *_, **__: fake_detector())


def test_validation_reads_no_test_set_and_shows_errors(fake_corpora, capsys):
    command.main(["fake", "--errors", "100"])
    printed = capsys.readouterr().out
    assert "| Neutral and positive tweets, flagged | 2 | 50.0% |" in printed
    assert "fake on tweets: the worst 1 of 1 false alarms" in printed
    assert "| 0.62 | damn (profanity) | damn good |" in printed
    assert not any(x.text in printed for x in read_sentences("threats", "test"))


def test_languages_are_measured_as_a_user_meets_them(fake_corpora, monkeypatch, capsys):
    Path("xed").mkdir()
    lines = "Wir gehen heute Abend mit den Kindern ins Kino.\t1\nda/1/2.xml.gz\t2\ndamn\t3\n"
    Path("xed/de-projections.tsv").write_text(lines)
    monkeypatch.setattr(sets.Sets, "_fetch", lambda _, name: Path(name))
    store = CorpusStore(".", sources={"xed/de-projections.tsv": None})
    monkeypatch.setattr(command, "CorpusStore", lambda: store)
    monkeypatch.setattr(zoo, "load", lambda *_, **__: fake_detector().with_options(languages="en"))
    command.main(["fake", "--only", "languages"])
    printed = capsys.readouterr().out
    assert "| de | 2 | 50.0% | 50.0% |" in printed
    assert "| English posts, understood | 8 | 100.0% |" in printed


def test_the_texts_of_cases_are_never_printed(fake_corpora, capsys):
    Path("own.jsonl").write_text(json.dumps({"kind": "k", "text": "secret idiot", "spans": []}))
    command.main(["fake", "--split", "test", "--only", "cases", "--cases", "own.jsonl"])
    printed = capsys.readouterr().out
    assert "| k | 1 | 0 |" in printed and "secret" not in printed


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--only surge", "no validation part"),
        ("--cases own.jsonl", "no validation part"),
        ("--split test --errors 3", "is for validation"),
        ("--split test --cases missing.jsonl", "cannot read cases"),
        ("--limit 0", "above 0"),
    ],
)
def test_refusals(flags, message, capsys):
    with pytest.raises(SystemExit):
        command.main(["fake", *flags.split()])
    assert message in capsys.readouterr().err
