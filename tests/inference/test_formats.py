"""Kinds and attributes in the output of `detect`, and pre-annotations that come back as gold."""

import csv
import json
import math
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datamodules import InputError
from datamodules.examples import Gold
from datamodules.io.posts import read_posts
from datamodules.io.readable_json import readable_json
from zoo.inference.inputs import Post
from zoo.inference.output.formats import Formats, redacted
from zoo.inference.prediction import Prediction, Span

SPANS = (Span(5, 8, "ass", 0.9, "insult"), Span(13, 17, "dölt", 0.8))
TAGGED = [
    Prediction("😀😀😀😀 ass pig dölt", 0.9, SPANS, attributes={"toxicity": 0.9, "threat": 0.1}),
    Prediction("Fine\u2028by me", 0.1, attributes={"toxicity": 0.1, "threat": 0.0}),
]
CLASSIFIED = [Prediction("a", 0.9, label="IND"), Prediction("b", 0.8, label="GRP")]


def written(name, predictions, task="spans"):
    others = {"threat": "theirs", "spans": "theirs", "label": "theirs"}
    results = [(Post(f"p{n}", x.text, others), x) for n, x in enumerate(predictions)]
    return "".join(
        getattr(Formats(task == "spans", None, colour=False, redact=False), name)(results)
    )


def test_redaction_keeps_kinds_and_attributes():
    line, _ = map(json.loads, written("jsonl", map(redacted, TAGGED)).splitlines())
    assert [(x["text"], x["kind"]) for x in line["spans"]] == [("***", "insult"), ("****", None)]
    assert line["attributes"] == {"toxicity": 0.9, "threat": 0.1}


def test_csv_has_a_column_for_each_attribute():
    row, _ = csv.DictReader(written("csv", TAGGED).split("\n"))
    assert (row["toxicity"], row["threat"], row["input_threat"]) == ("0.9", "0.1", "theirs")
    assert (row["words"], row["kinds"]) == ("ass | dölt", "insult | ")


def test_each_format_says_what_is_flagged_and_what_is_unread():
    posts = [replace(TAGGED[0], flagged_by=("toxicity",)), replace(TAGGED[1], understood=False)]
    rows = {
        "jsonl": map(json.loads, written("jsonl", posts).splitlines()),
        "doccano": map(json.loads, written("doccano", posts).splitlines()),
        "label_studio": (x["data"] for x in json.loads(written("label_studio", posts))),
    }
    verdict = itemgetter("flagged", "flagged_by", "understood")
    for name, own in rows.items():
        assert list(map(verdict, own)) == [(True, ["toxicity"], True), (False, [], False)], name
    table = csv.DictReader(written("csv", posts).split("\n"))
    assert list(map(verdict, table)) == [("true", "toxicity", "true"), ("false", "", "false")]
    lines = written("terminal", posts).split("\n")[:2]
    assert [line.split("  ")[2] for line in lines] == ["flagged", "unread"]


def test_any_class_is_written_by_name():
    assert written("semeval", CLASSIFIED, "labels") == "p0,IND\np1,GRP\n"


def exported(tool, predictions, task):
    """What the tool exports once an annotator has accepted every suggestion."""
    text = written(tool, predictions, task)
    if tool == "label_studio":
        tasks = enumerate(json.loads(text), 1)
        text = json.dumps([x | {"id": n, "annotations": x["predictions"]} for n, x in tasks])
    Path("export").write_text(text, "utf-8")
    return read_posts("export", Gold[task.upper()])


@pytest.mark.parametrize("tool", ["label_studio", "doccano"])
def test_accepted_pre_annotations_come_back_as_gold(tool):
    assert [(x.id, x.text, x.spans) for x in exported(tool, TAGGED, "spans")] == [
        ("p0", TAGGED[0].text, ((5, 8, "insult"), (13, 17, "toxic"))),
        ("p1", TAGGED[1].text, ()),
    ]
    assert [x.labels for x in exported(tool, CLASSIFIED, "labels")] == [{"IND": 1}, {"GRP": 1}]


def test_doccano_gets_offsets_in_utf16_units():
    assert json.loads(written("doccano", TAGGED[:1]))["label"][0] == [9, 12, "insult"]


def test_suggestions_that_nobody_has_seen_are_no_gold():
    Path("tasks.json").write_text(written("label_studio", TAGGED), "utf-8")
    with pytest.raises(InputError, match="no annotated post"):
        read_posts("tasks.json", Gold.SPANS)


def test_json_has_no_nan_or_infinity():
    assert readable_json([math.nan, {1: math.inf}, -math.inf]) == '[null, {"1": 1e999}, -1e999]'


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats(-9, 9) | st.text('é"\n'),
        lambda x: st.lists(x) | st.dictionaries(st.text('é"') | st.integers(), x),
        max_leaves=8,
    )
)
def test_indented_json_is_that_of_the_standard_library(value):
    assert readable_json(value, indent=2) == json.dumps(value, ensure_ascii=False, indent=2)
