import json

import numpy as np
import pytest

from datamodules.examples import Gold, describe_posts
from datamodules.io.posts import read_posts
from tests.helpers import refusal, run, write_table


@pytest.fixture
def posts(tmp_path):
    rows = [
        ("[[4, 9]]", "You idiot"),
        ("[[0, 13]]", "Big, fat fool"),
        ("[]", "A silly idea"),
        ("[[0, 7]]", "Muslims again"),
        ("[]", "Fine"),
    ]
    write_table(tmp_path / "gold.csv", ["spans", "text"], rows)
    (tmp_path / "a.txt").write_text("0\t[[4, 9]]\n1\t[[9, 13]]\n2\t[[2, 7]]\n3\t[[0, 7]]\n4\t[]\n")
    (tmp_path / "b.txt").write_text("0\t[]\n1\t[[0, 3], [5, 13]]\n2\t[[2, 7]]\n3\t[]\n4\t[99]\n")


def test_span_errors_are_counted_as_in_the_paper(posts):
    report = json.loads(run("analyze", "gold.csv", "a.txt", "b.txt", "--json").out)
    a, b = report["systems"]
    assert [(x["spans"], x["missed"]) for x in a["spans_by_words"][:3]] == [(2, 0), (0, 0), (1, 1)]
    assert [x["missed"] for x in b["spans_by_words"][:3]] == [2, 0, 0]
    assert (a["false_alarms"], a["posts_without_gold"], b["posts_with_offsets_outside"]) == (
        1,
        2,
        1,
    )
    assert a["post_processing"] == {
        "gold_spans_dropped": 1,
        "of_them_missed": 0,
        "f1": pytest.approx(a["score"]["f1"] - 1 / 5),
    }
    assert report["different_posts"] == ["0", "3", "4", "1"]


def test_the_commonest_errors_are_whole_spans_and_not_their_little_words(tmp_path):
    posts = [
        ("a fool and a liar and a cheat", [[0, 29]], [[2, 6]]),
        ("A  Waste of air, he is", [[0, 16]], []),
        ("Garbage!", [[0, 8]], []),
        ("garbage of the day", [[0, 7]], [[8, 18]]),
        ("the idiot of the day", [[4, 9]], [[0, 20]]),
        ("a twit", [[2, 6]], []),
    ]
    write_table(tmp_path / "gold.csv", ["text", "spans"], [post[:2] for post in posts])
    (tmp_path / "a.txt").write_text("".join(f"{n}\t{post[2]}\n" for n, post in enumerate(posts)))
    assert run("analyze", "gold.csv", "a.txt").out.split("\n\n")[-2:] == [
        "Spans most often wholly missed: garbage (2), twit (1), a waste of air (1)",
        "Spans most often wrongly flagged: of the day (1)\n",
    ]


def test_spans_that_are_partly_found_are_counted_apart(posts):
    report = json.loads(run("analyze", "gold.csv", "a.txt", "b.txt", "--json").out)
    a, b = (
        [(x["wholly_missed"], x["partly_found"]) for x in system["spans_by_words"][:3]]
        for system in report["systems"]
    )
    assert (a, b) == ([(0, 0), (0, 0), (0, 1)], [(2, 0), (0, 0), (0, 0)])
    printed = run("analyze", "gold.csv", "a.txt").out
    assert "0 are wholly missed and 1 are partly found" in printed
    assert "0 of 2 one-word spans, and 1 of 1 longer ones" in printed


def test_the_page_lists_the_worst_first_and_says_what_it_leaves_out(posts, tmp_path):
    run("analyze", "gold.csv", "a.txt", "--output=page.html", "--limit=1")
    page = (tmp_path / "page.html").read_text()
    assert "The first 1 of 2 posts" in page
    assert 'not gold">silly</mark> idea' in page and "Big," not in page


def test_a_classifiers_errors_come_most_confident_first(tmp_path):
    rows = [("a", "one", "OFF"), ("b", "two \x1b[2J", "NOT"), ("c", "three", "NOT")]
    write_table(tmp_path / "gold.csv", ["id", "text", "label"], rows)
    (tmp_path / "labels-pred.csv").write_text("a,NOT\nb,OFF\nc,NOT\n")
    assert "in file order" in run("analyze", "gold.csv", ".").out
    first_format = {"format": 1, "lengths": [1] * 3, "edges": [0, 1] * 3}
    np.savez("scores-test.npz", ids=list("abc"), scores=[0.4, 0.9, 0.1], **first_format)
    posts = describe_posts(read_posts("gold.csv", Gold.LABELS))
    old = {"format": 1, "task": "labels", "data": {"test": posts}}
    (tmp_path / "run.json").write_text(json.dumps(old))
    printed = run("analyze", "gold.csv", ".", "--output=page.html").out
    assert printed.splitlines()[-2:] == [
        "b (gold NOT, called OFF, P(OFF) 0.90) two \\x1b[2J",
        "a (gold OFF, called NOT, P(OFF) 0.40) one",
    ]
    assert ">Called OFF<" in (tmp_path / "page.html").read_text()


def test_what_cannot_be_analysed_is_refused(posts, tmp_path):
    (tmp_path / "labels.csv").write_text("0,OFF\n")
    assert "has no text" in refusal("analyze", "a.txt", "b.txt")
    assert "the other labels" in refusal("analyze", "gold.csv", "a.txt", "labels.csv")
    assert "HTML page" in refusal("analyze", "gold.csv", "a.txt", "--output=gold.csv")


def test_a_trained_model_is_titled_by_its_name(corpora):
    printed = run("analyze", "semeval2021", "builtin", "--json", f"--data.root={corpora.root}").out
    assert json.loads(printed)["systems"][0]["name"] == "builtin"
