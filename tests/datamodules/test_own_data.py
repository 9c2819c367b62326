"""A user's labels, column names, corpus name, and rows in memory."""

import argparse
import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from datamodules import InputError
from datamodules.examples import OFFENSIVE, Gold
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from datamodules.splits import Splits
from zoo.commands.data_flags import add_column_flags, file_options


def read(content, gold=Gold.LABELS, **options):
    Path("posts.csv").write_text(content, "utf-8")
    return read_posts("posts.csv", gold, FileOptions(**options))


def one_column(*cells):
    return "text;label\n" + "".join(f"post {n};{cell}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0.0", "1.0"], [0, 1]),
        (["TRUE", "false", " Off", "NOT"], [1, 0, 1, 0]),
        (["0,25", "1e-1", "50%", "1"], [0.25, 0.1, 0.5, 1]),
    ],
)
def test_one_column_of_yes_and_no_or_shares(cells, values):
    posts = read(one_column(*cells))
    assert [(x.labels, x.exclusive) for x in posts] == [({OFFENSIVE: x}, False) for x in values]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["none", "Hate", "hate ", "hate"], ["none", "hate", "hate", "hate"]),
        (["0", "1.0", "2"], ["0", "1", "2"]),
    ],
)
def test_one_column_of_classes(cells, names):
    assert [(x.labels, x.exclusive) for x in read(one_column(*cells))] == [
        ({name: 1}, True) for name in names
    ]


def test_a_post_without_a_label_is_left_out_and_counted(caplog):
    assert [post.id for post in read(one_column("1", "", "NULL", "0"))] == ["0", "3"]
    assert "left out 2 not annotated" in caplog.text


def test_several_columns_are_labels_and_an_empty_cell_is_unknown():
    table = "text,insult,threat,spam\na,1,0.2,no\nb,,0,yes\n"
    assert [x.labels for x in read(table)] == [{"insult": 1, "threat": 0.2}, {"threat": 0}]
    named = read(table, label_columns=["spam", "insult"])
    assert [x.labels for x in named] == [{"spam": 0, "insult": 1}, {"spam": 1}]


def test_a_row_may_have_only_spans_or_only_a_label():
    table = 'text,spans,label\na fool,"[[2, 6]]",\nb,,1\nc,[],0\nd,,\n'
    assert [(x.spans, x.labels) for x in read(table, Gold.SPANS | Gold.LABELS)] == [
        (((2, 6, None),), {}),
        (None, {"toxicity": 1}),
        ((), {"toxicity": 0}),
    ]


def test_rows_of_several_raters_become_shares():
    (post,) = read("id,rater,text,label\n1,a,Hi,1\n1,b,Hi,0\n1,c,Hi,0\n1,d,Hi,0\n")
    assert post.labels == {OFFENSIVE: 0.25}


@pytest.mark.parametrize(
    "table",
    [
        'id, spans, text\na,"[2, 3, 4, 5]", a fool\nb, [],"Hi, you"\n',
        'id,spans,text\na,"[(2, 6)]",a fool\nb,[],"Hi, you"\n',
        "id,spans,text\na,\"[{'start': 2, 'end': 6}]\",a fool\nb,[],\"Hi, you\"\n",
    ],
)
def test_spans_as_people_and_pandas_write_them(table):
    posts = [(x.text, x.spans) for x in read(table, Gold.SPANS)]
    assert posts == [("a fool", ((2, 6, None),)), ("Hi, you", ())]


@pytest.mark.parametrize(
    ("table", "gold", "options", "cause"),
    [
        ('text,spans\na fool here,"[2, 6]"\n', "SPANS", {}, r"two lone characters or a start and"),
        ('spans,text\n"[[2, 6]]", a fool\n', "SPANS", {}, "starts with a space"),
        ("text,spans\n" + 'a fool,"[[2, 5]]"\n' * 5, "SPANS", {}, "add 1 to each"),
        ("text,marks\na,[]\n", "SPANS", {}, "it has 'text', 'marks'\n.*--data.spans_column"),
        ("text,verdict\na,1\n", "LABELS", {}, "it has 'text', 'verdict'\n.*--data.label_columns"),
        ("text,label\na,1\n", "LABELS", {"label_columns": ["rude"]}, "no column 'rude'"),
        ("text,label\na,1\n", "LABELS", {"id_column": "key"}, "no column 'key'.*\n.*id_column"),
        ("text,insult,threat\na,1,-1\n", "LABELS", {}, "line 2: the label 'threat' is '-1'"),
        ('text,labels\na,"[0, 1, 0]"\n', "LABELS", {}, "list their names"),
        (one_column(0, 1, "#REF!"), "LABELS", {}, "line 4: the label '#REF!' is no number"),
        (one_column(*range(1001)), "LABELS", {}, "the limit is 1,000"),
    ],
    ids=lambda value: repr(value)[:25],
)
def test_what_is_ambiguous_or_missing_is_named(table, gold, options, cause):
    with pytest.raises(InputError, match=cause):
        read(table, Gold[gold], **options)


def test_flags_name_the_columns_and_the_encoding():
    Path("mine.csv").write_text('key,remark,marks,a,b c\nk,Ты fool,"[[3, 7]]",1,0\n', "cp1251")
    add_column_flags(parser := argparse.ArgumentParser())
    flags = ["--data.text_column=Remark", "--data.spans_column=marks", "--data.id_column=key"]
    flags += ["--data.label_columns=[a, 'b c']", "--data.encoding=cp1251"]
    (post,) = read_posts(
        "mine.csv", Gold.SPANS | Gold.LABELS, file_options(parser.parse_args(flags))
    )
    assert (post.id, post.text, post.spans) == ("k", "Ты fool", ((3, 7, None),))
    assert post.labels == {"a": 1, "b c": 0}


def test_the_training_set_says_what_a_test_files_labels_mean():
    Path("train.csv").write_text(one_column(0, 1, 2))
    Path("test.csv").write_text(one_column(0, 1))
    splits = Splits.from_settings(Gold.LABELS, None, {"train": "train.csv", "test": "test.csv"})
    assert [post.labels for post in splits["test"]] == [{"0": 1}, {"1": 1}]


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ({"train": "/a/forum_train.csv.gz", "test": "/b/forum-test.csv"}, ("forum", "forum")),
        ({"train": "/a/chat/data/train.csv"}, ("chat", "chat")),
        ({"train": "/a/x.csv", "test": "/a/y.csv", "name": "Mine"}, ("Mine", "Mine")),
        ({"dataset": "olid", "train": "/a/more.csv"}, ("olid", "more")),
        ({"dataset": "olid", "test": "/a/olid/test.csv"}, ("own-olid", "olid")),
    ],
)
def test_a_private_corpus_has_a_name_of_its_own(settings, names):
    splits = Splits.from_settings(Gold.LABELS, None, settings)
    assert (splits.name, splits.training_set) == names


class HuggingFaceRows(list):
    """What is read of a `datasets.Dataset`."""

    column_names = ("remark", "label")
    features = SimpleNamespace(
        to_dict=lambda: {"label": {"names": ["OFF", "NOT"], "_type": "ClassLabel"}}
    )


@pytest.mark.parametrize(
    "rows",
    [
        [{"remark": "a fool", "label": np.int64(1)}, {"remark": "Hi", "label": 0}],
        pd.DataFrame({"remark": ["a fool", "Hi", "?"], "label": pd.array([1, 0, None], "Int64")}),
        HuggingFaceRows([{"remark": "a fool", "label": 0}, {"remark": "Hi", "label": 1}]),
    ],
    ids=["dicts", "pandas", "Hugging Face"],
)
def test_rows_in_memory_can_be_read_again_from_the_settings(rows):
    from datamodules import ToxicDataModule

    settings = ToxicDataModule(train=rows, val=rows, text_column="remark", name="forum").settings
    splits = Splits.from_settings(Gold.LABELS, None, json.loads(json.dumps(settings)))
    assert [(x.text, x.offensive) for x in splits["train"]] == [("a fool", True), ("Hi", False)]
    assert splits.name == "forum"
