import random
import tracemalloc
from functools import partial
from pathlib import Path

import pytest

from datamodules.corpora.auxiliary import read_opinions
from datamodules.corpora.solid import read_scored
from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Example, Gold, Schema
from datamodules.history import History
from datamodules.holdout import divide, draw_fold
from datamodules.io.downloads import CorpusStore
from datamodules.io.label_predictions import format_labels, read_labels
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from datamodules.splits import Splits
from zoo.tasks import task_for


def own(**options):
    files = {split: str(options.pop(split)) for split in ("train", "test") if split in options}
    return Splits(Gold.LABELS, CorpusStore("."), files=files, **options)


@pytest.mark.parametrize(
    ("dataset", "train", "test"),
    [
        ("olid", 13_240, 860),
        ("offenseval2020-en", 13_240, 3_887),
        ("offenseval2020-da", 2_960, 329),
        ("offenseval2020-el", 8_743, 1_544),
    ],
)
def test_corpora_have_their_published_sizes(corpora, dataset, train, test):
    splits = Splits(Gold.LABELS, corpora, dataset)
    assert (len(splits["train"]) + len(splits["val"]), len(splits["test"])) == (train, test)
    shares = [sum(e.offensive for e in splits[x]) / len(splits[x]) for x in ("train", "val")]
    assert shares[0] == pytest.approx(shares[1], abs=0.01)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("olid/olid-training-v1.0.tsv", 13_240),
        ("olid/testset-levela.tsv", 860),
        ("offenseval2020/en/test_a_tweets.tsv", 3_887),
        ("offenseval2020/da/offenseval-da-test-v1.tsv", 329),
        ("offenseval2020/el/offenseval-greek-training-v1.tsv", 8_743),
        ("offenseval2020/el/offenseval-gr-test-v1.tsv", 1_544),
    ],
)
def test_a_published_file_passed_as_ones_own_keeps_every_row(corpora, tmp_path, name, rows):
    (tmp_path / "mine.tsv").write_bytes((corpora.root / name).read_bytes())
    assert len(read_posts("mine.tsv", Gold.NONE)) == rows


@pytest.mark.parametrize("language", ["ar", "tr"])
def test_a_language_that_cannot_be_downloaded_is_read_from_its_folder(tmp_path, language):
    splits = Splits(Gold.LABELS, CorpusStore(tmp_path), f"offenseval2020-{language}")
    with pytest.raises(InputError, match=f"offenseval2020/{language} has 0 files"):
        splits["test"]
    folder = tmp_path / "offenseval2020" / language
    folder.mkdir(parents=True)
    rows = "".join(f'{n}\t"çok {n}\t{"OFF" if n % 2 else "NOT"}\n' for n in range(20))
    (folder / "x-training-v1.tsv").write_text(f"id\ttweet\tsubtask_a\n{rows}", "utf-8")
    (folder / "x-testset-v1.tsv").write_text("id\ttweet\n7\tمرحبا\n8\tb\n", "utf-8")
    (folder / "x-test-labels.tsv").write_bytes(b"8,NOT\r\n7,OFF\r\n")
    assert len(splits["train"] + splits["val"]) == 20
    assert splits["test"] == [
        Example("7", "مرحبا", None, {OFFENSIVE: 1}),
        Example("8", "b", None, {OFFENSIVE: 0}),
    ]
    assert splits.language == language
    (folder / "x-dev-v1.tsv").write_text("id\ttweet\tsubtask_a\n30\tdev\tOFF\n")
    with_dev = Splits(Gold.LABELS, CorpusStore(tmp_path), f"offenseval2020-{language}")
    assert (len(with_dev["train"]), [e.text for e in with_dev["val"]]) == (20, ["dev"])


def labels_in(table, gold=Gold.LABELS, column=None, like=None):
    Path("posts.csv").write_text(table)
    posts = read_posts("posts.csv", gold, FileOptions(label_columns=column), like=like)
    return [post.labels for post in posts]


@pytest.mark.parametrize("like", [None, Schema(labels=("insult", "spam", "toxicity"))])
@pytest.mark.parametrize(
    ("column", "yes", "no", "name"),
    [
        ("spam", "1", "0", "spam"),
        ("scam", "yes", "no", "scam"),
        ("Insult", "1", "0", "insult"),
        ("label", "1", "0", "toxicity"),
        ("Is Toxic", "yes", "no", "toxicity"),
        ("verdict", "OFF", "NOT", "toxicity"),
    ],
)
def test_a_lone_column_keeps_its_name_unless_it_means_toxic(column, yes, no, name, like):
    table = f"text,{column}\na,{yes}\nb,{no}\n"
    assert labels_in(table, Gold.SPANS | Gold.LABELS, column, like) == [{name: 1}, {name: 0}]


@pytest.mark.parametrize(("target", "read"), [("0.6", {"toxicity": 0.6}), ("women", {})])
def test_a_target_beside_the_subtypes_is_toxicity_if_it_is_a_share(target, read):
    table = f"target,comment_text,insult,threat\n{target},a,0.4,0\n"
    assert labels_in(table) == [read | {"insult": 0.4, "threat": 0}]


def test_a_row_of_minus_one_is_left_out_and_counted(caplog):
    table = "comment_text,toxic,threat\na,1,0\nb,-1,-1\nc,0,0\n"
    assert labels_in(table) == [{"toxic": 1, "threat": 0}, {"toxic": 0, "threat": 0}]
    assert "left out 1 not annotated" in caplog.text
    assert labels_in(table, column="toxic") == [{OFFENSIVE: 1}, {OFFENSIVE: 0}]
    assert labels_in("text,label\na,-1\nb,0\n") == [{"-1": 1}, {"0": 1}]


def write_solid(path, rows):
    lines = (f'{n}\t"tweet {n}\t{n % 10 / 10}\t0.2\n' for n in range(rows))
    path.write_text("id\ttext\taverage\tstd\n" + "".join(lines))
    return path


def test_solid_is_sampled_evenly_and_labelled_from_one_half(tmp_path):
    splits = own(train=write_solid(tmp_path / "solid.tsv", 5000), solid_rows=(900, 100))
    posts = splits["train"] + splits["val"]
    assert (len(splits["train"]), len(splits["val"]), len({e.id for e in posts})) == (
        900,
        100,
        1000,
    )
    assert all(e.offensive == (int(e.id) % 10 >= 5) for e in posts)
    assert sum(int(e.id) >= 2500 for e in posts) == pytest.approx(500, abs=60)
    assert own(train="solid.tsv", solid_rows=(900, 100))["val"] == splits["val"]


def test_sampling_solid_takes_no_more_memory_for_more_rows(tmp_path):
    def peak(rows):
        path = write_solid(tmp_path / f"{rows}.tsv", rows)
        tracemalloc.start()
        read_scored(path, 200)
        _, used = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return used

    assert peak(40_000) < 1.5 * peak(8_000)


def test_solid_without_its_tweets_is_named_as_such(tmp_path):
    (tmp_path / "solid.tsv").write_text("id\taverage\tstd\n1159533\t0.2\t0.1\n")
    with pytest.raises(InputError, match="ids and scores but no text"):
        own(train="solid.tsv")["train"]


def test_a_bad_solid_score_names_its_line(tmp_path):
    (tmp_path / "solid.tsv").write_text("id\ttext\taverage\tstd\n1\ta\t0.1\t0\n2\tb\tnan\t0\n")
    with pytest.raises(InputError, match=r"line 3: the average 'nan'"):
        read_scored("solid.tsv", 1)


def test_folds_are_a_stratified_partition_that_keeps_equal_texts_together():
    examples = [
        Example(str(n), f"post {n % 100}", labels={OFFENSIVE: n % 100 < 20}) for n in range(130)
    ]
    random.Random(0).shuffle(examples)
    draws = [partial(draw_fold, fold=fold, folds=5, seed=0) for fold in range(1, 6)]
    parts = [divide(examples, draw, None, History())[:2] for draw in draws]
    assert sorted(e.id for _, held in parts for e in held) == sorted(e.id for e in examples)
    for rest, held in parts:
        assert not {e.text for e in rest} & {e.text for e in held}
        assert len({e.text for e in held if e.offensive}) == 4


@pytest.mark.parametrize(
    "content",
    [
        b"7,OFF\n8,NOT\n",
        b"\xef\xbb\xbfid,label\r\n7,OFF\r\n8,NOT",
        b'"7";"off"\n\n"8";"not"\n',
        b"7\t1\n8\t0\n",
        "7, OFF\n8, NOT\n".encode("utf-16"),
    ],
)
def test_label_files_read_however_they_were_saved(tmp_path, content):
    (tmp_path / "labels.csv").write_bytes(content)
    assert task_for(Gold.LABELS).read_answers("labels.csv") == {"7": {"OFF"}, "8": set()}


@pytest.mark.parametrize(
    ("content", "problem"),
    [("7,OFF\n7,NOT\n", "line 2: the id '7' is repeated"), ("7,OFF\n8,MAYBE\n", "line 2: unknown")],
)
def test_a_bad_label_names_its_line(tmp_path, content, problem):
    (tmp_path / "labels.csv").write_text(content)
    with pytest.raises(InputError, match=problem):
        task_for(Gold.LABELS).read_answers("labels.csv")


def test_awkward_ids_survive_a_label_file(tmp_path):
    labels = {"a,b": "OFF", 'say "x"': "NOT", "007": "a, b"}
    (tmp_path / "labels.csv").write_text(format_labels(labels))
    assert read_labels("labels.csv", str) == labels


def test_the_rows_of_one_towe_sentence_are_merged(tmp_path):
    rows = [r"good\B a\b\O ,\O very\O bad\O", r"good\O a\b\O ,\O very\B bad\I"]
    (tmp_path / "towe.tsv").write_text(
        "\n".join(["s_id\topinion_words_tags", *(f"1\t{x}" for x in rows)])
    )
    (sentence,) = read_opinions(CorpusStore("."), "towe.tsv")
    assert sentence.text == r"good a\b , very bad"
    assert "".join(sentence.text[n] for n in sorted(sentence.offsets)) == "goodverybad"
