import csv
import io
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from datamodules.examples import Example, Gold
from tests.helpers import ROOT, record, refusal, run, write_table
from tests.reports.conftest import GOLD, boards, rows, shown
from zoo.metrics import score_labels
from zoo.metrics.bootstrap import interval, p_value, resampled_totals
from zoo.tasks import task_for


@pytest.fixture(autouse=True)
def _without_real_corpora(monkeypatch):
    """A loose file's ids would be looked up in every one of them."""
    monkeypatch.delenv("TOXIC_ZOO_DATA", raising=False)


def test_runs_are_ranked_and_tested_against_the_best(make_run):
    for name, right in [("close", 79), ("best", 80), ("far", 60)]:
        make_run(name, right, recipe=name)
    found = rows()
    assert [(name, row["f1"]) for name, row in found.items()] == [
        ("best", 0.8),
        ("close", 0.79),
        ("far", 0.6),
    ]
    assert [found["best"][f"f1_{end}"] for end in ("low", "high")] == pytest.approx(
        stats.binom.interval(0.95, 100, 0.8) / np.array(100), abs=0.011
    )
    assert found["best"]["p_value"] is None
    assert found["close"]["p_value"] == pytest.approx(2 * 0.99**100, abs=0.05)
    assert found["far"]["p_value"] < 0.01


def test_the_bootstrap_of_macro_f1_agrees_with_scipy():
    generator = np.random.default_rng(1)
    gold = generator.random(150) < 0.3
    predicted = gold ^ (generator.random(150) < 0.2)
    expected = stats.bootstrap(
        (predicted, gold),
        lambda a, b: score_labels(a.tolist(), b.tolist()).f1,
        paired=True,
        n_resamples=2000,
        method="percentile",
        rng=generator,
    )
    task, posts = task_for(Gold.LABELS), [Example("", "", labels={"OFF": float(x)}) for x in gold]
    outcomes = task.outcomes([frozenset(["OFF"] * int(x)) for x in predicted], posts)
    samples, same = task.f1_of_totals(resampled_totals([outcomes] * 2))
    assert interval(samples) == pytest.approx(expected.confidence_interval, abs=0.01)
    assert p_value(samples - same) == 1


def test_only_runs_that_differ_in_seed_alone_are_averaged(make_run):
    make_run("a0", 70), make_run("a1", 80, seed=1), make_run("b", 90, seed=2, recipe="b")
    found = rows()
    assert (found["a0"]["seeds"], found["b"]["seeds"]) == (2, None)
    assert (found["a1"]["f1_mean"], found["a1"]["f1_sd"]) == pytest.approx((0.75, 0.1 / 2**0.5))


def test_a_subset_gets_a_board_of_its_own(make_run):
    make_run("whole", 50), make_run("part", 50, gold=GOLD[:50])
    assert sorted((x["posts"], len(x["rows"])) for x in boards()) == [(50, 1), (100, 1)]


def test_a_private_corpus_has_its_name_and_the_baseline_of_flagging_nothing(make_run):
    civil = [Example(str(n), "fine", ()) for n in range(30, 40)]
    make_run("mine", 20, gold=GOLD[:30] + civil, dataset="forum")
    (board,) = boards()
    baseline = board["baseline"]
    assert (board["dataset"], baseline["name"], baseline["f1"]) == (
        "forum",
        "nothing flagged",
        0.25,
    )
    assert "nothing flagged" in run("leaderboard", "--no_published").out


@pytest.mark.parametrize(
    ("labels", "name", "f1"),
    [
        (["OFF", "OFF", "OFF", "NOT"], "always OFF", 6 / 7 / 2),
        (["group", "person", "person", "other"], "always person", 2 / 3 / 3),
        (["rude|threat", "rude", "NOT", "NOT"], "nothing flagged", 0),
    ],
)
def test_the_baseline_of_labels_follows_their_task(tmp_path, labels, name, f1):
    for file in ("gold.csv", "mine.csv"):
        write_table(tmp_path / file, ["id", "label"], enumerate(labels))
    (board,) = boards("mine.csv", "--gold=gold.csv")
    assert (board["baseline"]["name"], board["baseline"]["f1"]) == (name, pytest.approx(f1))


def test_predictions_beat_the_record_and_changed_gold_is_not_used(make_run, tmp_path):
    shutil.copy(make_run("other", 40) / "spans-pred.txt", make_run("run", 90))
    assert [rows()["run"][key] for key in ("f1", "source", "note")] == [
        0.4,
        "rescored",
        "its record says 90.00",
    ]
    gold = tmp_path / "gold-100.csv"
    gold.write_text(gold.read_text().replace("number", "no."))
    assert [rows()["run"][key] for key in ("f1", "source", "f1_low", "note")] == [
        0.9,
        "recorded",
        None,
        "no gold at hand",
    ]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("run.json", "{"),
        ("run.json", "[]"),
        ("run.json", '{"format": 9}'),
        ("run.json", '{"format": 1}'),
        ("spans-pred.txt", "0\t[1]\n"),
    ],
)
def test_a_broken_run_is_named_and_skipped(make_run, file, content):
    make_run("good", 50)
    (make_run("broken", 60) / file).write_text(content)
    assert "Skipped runs/broken" in run("leaderboard", "--no_published").err
    assert list(rows()) == ["good"]


@pytest.mark.parametrize(
    "change",
    [
        {"posts_per_second": "fast"},
        {"posts_per_second": float("nan")},
        {"embeddings": {"a": 1}},
        {"hardware": {"device": 3}},
    ],
)
def test_a_record_with_a_wrong_value_is_skipped(make_run, change):
    make_run("good", 50), make_run("broken", 60, **change)
    assert list(rows()) == ["good"]


def test_a_file_joins_the_one_board_with_its_ids(make_run, tmp_path):
    shutil.copy(make_run("mine", 70) / "spans-pred.txt", "theirs.txt")
    assert rows("runs", "theirs.txt")["theirs.txt"]["f1"] == 0.7
    assert "--gold" in refusal("leaderboard", "theirs.txt", "--no_published")
    assert list(rows("theirs.txt", "--gold=gold-100.csv")) == ["theirs.txt"]
    assert "is an input" in refusal("leaderboard", "theirs.txt", "--output=theirs.txt")
    assert "does not exist" in refusal("leaderboard", "missing")


def test_an_untested_fit_shows_on_validation(workshop):
    run(*workshop.fit_command("Lexicon"))
    (board,) = boards()
    assert (board["split"], board["posts"], board["rows"][0]["source"]) == ("val", 43, "rescored")


def test_names_stay_text_in_every_format(make_run):
    name = "=1+1 <b>|[x](y)\x1b[2J\nnext"
    make_run(name, 50).rename(name)
    printed = {
        kind: run("leaderboard", name, "--no_published", f"--format={kind}").out
        for kind in ("terminal", "markdown", "latex", "csv", "html")
    }
    assert not any("\x1b" in text for text in printed.values())
    assert "\\x1b[2J\\nnext" in printed["terminal"]
    assert r"\<b\>\|\[x\](y)" in printed["markdown"]
    assert "<b>" not in printed["html"] and "&lt;b&gt;" in printed["html"]
    assert next(csv.DictReader(io.StringIO(printed["csv"])))["name"].startswith("'=1+1")


def test_reports_import_no_torch_and_download_nothing(make_run, tmp_path):
    make_run("a", 50)
    program = """import sys, cli
assert cli.main(["leaderboard", "--output=board.html", "--data.root=empty"]) == 0
assert cli.main(["analyze", "gold-100.csv", "runs/a", "--output=errors.html"]) == 0
assert "torch" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], env={"PYTHONPATH": ROOT}, check=True)
    assert "no gold at hand" in (tmp_path / "board.html").read_text()
    assert not (tmp_path / "empty").exists()


def test_differences_can_be_between_native_scores(make_run):
    for name, tuned, native in [("a", 80, 50), ("b", 60, 70)]:
        source, folder = make_run("source", native), make_run(name, tuned, recipe=name)
        shutil.move(source / "spans-pred.txt", folder / "spans-pred-native.txt")
        saved = record(folder)
        saved["scores"]["test"]["native"] = record(source)["scores"]["test"]["tuned"]
        (folder / "run.json").write_text(json.dumps(saved))
    shutil.rmtree(source)
    shutil.copy(make_run("mean", 90, recipe="mean") / "spans-pred.txt", "theirs.txt")
    flags = ["runs", "theirs.txt", "--against=a"]
    assert rows(*flags)["b"]["difference"] == pytest.approx(-0.2)
    found = rows(*flags, "--native")
    assert found["b"]["difference"] == pytest.approx(0.2)
    assert 0.1 < found["b"]["difference_low"] < 0.2 < found["b"]["difference_high"] < 0.3
    assert found["theirs.txt"]["difference"] == pytest.approx(0.4)
    assert found["mean"]["difference"] is None
    cells = shown(*flags, "--native", "--no_published")["runs/b"]
    assert (cells["Native"], cells["Difference"]) == ("70.00", "+20.00")
    page = run("leaderboard", *flags, "--native", "--no_published", "--format=html").out
    assert "differences in native F1" in page
    assert "no native decoding" in refusal("leaderboard", "--against=runs/mean", "--native")
    assert "goes with --against" in refusal("leaderboard", "--native")


def test_seeds_are_averaged_though_each_has_the_teacher_of_its_seed(make_run):
    make_run("a0", 70, recipe="runs/teacher"), make_run("a1", 80, 1, "runs/teacher-seed1")
    make_run("b", 90, 2, "runs/teacher-seed1")
    assert [rows()[name]["seeds"] for name in ("a0", "b")] == [2, None]
