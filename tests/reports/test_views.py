"""What people see of a board: its rows, columns, titles and comparisons."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from datamodules.examples import Example, describe_posts
from tests.helpers import ROOT, record, refusal, run
from tests.reports.conftest import GOLD, boards, rows, shown
from zoo.reports.leaderboard.columns import COLUMNS, DETAILS

OWN = "--no_published"


def config(model="zoo.Tagger", seed=0, trainer=None, **arguments):
    model = {"class_path": model, "init_args": {"dropout": 0.1, "rate": 1} | arguments}
    return {"seed_everything": seed, "model": model, "trainer": {"max_epochs": 3} | (trainer or {})}


def test_seeds_collapse_to_a_mean_that_is_ranked(make_run):
    make_run("a", 90), make_run("a-again", 50, seed=1), make_run("b", 80, recipe="b")
    table = shown(OWN)
    assert list(table) == ["runs/b", "runs/a", "nothing"]
    mean = table["runs/a"]
    assert (mean["#"], mean["F1"], mean["Seeds"]) == ("2", "70.00", "2 (SD 28.28)")
    assert (table["runs/b"]["Seeds"], table["nothing"]["Seeds"]) == ("1", "")
    assert shown(OWN, "--columns=f1,note")["runs/a"]["Note"] == "model=a; mean of 2 seeds"
    low, high = map(float, mean["95% interval"].split("–"))
    assert 60 < low < 70 < high < 80
    every = shown(OWN, "--all")
    assert [row["F1"] for row in every.values()] == ["90.00", "80.00", "50.00", "0.00"]
    assert every["runs/a-again"]["Note"] == "seed_everything=1, model=a"
    assert every["runs/a-again"]["Seeds"] == "1 of 2 (mean 70.00, SD 28.28)"


def test_the_details_leave_out_no_column():
    in_details = {name for names in DETAILS.values() for name in names.split()}
    assert COLUMNS.keys() - in_details == {"rank", "run", "spread"}  # Seeds gives the spread


def test_a_sweep_shows_only_the_settings_that_differ(make_run):
    make_run("low", 50, config=config(rate=0.1))
    make_run("clipped", 60, config=config(trainer={"gradient_clip_val": 2}))
    make_run("other", 70, config=config("zoo.Other", dropout=0.5))
    assert {name: row["settings"] for name, row in rows().items()} == {
        "low": {"model": "Tagger", "rate": 0.1},
        "clipped": {"model": "Tagger", "rate": 1, "gradient_clip_val": 2},
        "other": {"model": "Other"},
    }
    assert shown(OWN)["runs/low"]["Note"] == "model=Tagger, rate=0.1"


def test_seeds_share_a_row_however_each_reported_its_progress(make_run):
    quiet = {"enable_progress_bar": False, "log_every_n_steps": 1, "default_root_dir": "elsewhere"}
    make_run("a", 50, config=config())
    make_run("a-quiet", 60, seed=1, config=config(seed=1, trainer=quiet))
    assert [row["seeds"] for row in rows().values()] == [2, 2]
    assert shown(OWN)["runs/a"]["F1"] == "55.00"


def test_a_mean_of_seeds_gives_their_mean_without_the_learned_posts(make_run):
    for seed, f1 in enumerate([0.4, 0.5]):
        learned = {"test": {"posts": 3, "without": {"tuned": {"f1": f1}}}}
        make_run(f"a{seed}", 50, seed=seed, learned=learned)
    assert shown(OWN)["runs/a0"]["Note"] == "learned 3 of these posts (45.00 without)"


def test_an_ensemble_has_one_row_and_what_it_fitted_is_no_setting(make_run):
    for name, members, fitted in [("ab", "ab", 0.3), ("ab-copy", "ab", 0.3), ("ac", "ac", 0.4)]:
        mean = {"method": "mean", "decoder": {"threshold": fitted}, "calibrations": [fitted]}
        folder = make_run(name, 50, config=mean, members=[{"run_id": x} for x in members])
        saved = {key: x for key, x in record(folder).items() if key not in ("run_id", "seed")}
        (folder / "run.json").write_text(json.dumps(saved))
    assert {name: row["settings"] for name, row in rows().items()} == {"ab": {}, "ac": {}}


def test_long_names_and_settings_wrap_within_100_columns_and_lose_nothing(make_run):
    make_run("Z" * 150, 50, config=config(backbone="Q" * 200))
    make_run("b", 60, config=config(backbone="short"))
    for flags in ([], ["--against=b"]):
        printed = run("leaderboard", OWN, *flags).out
        assert max(map(len, printed.splitlines())) <= 100
        assert (printed.count("Z"), printed.count("Q")) == (150, 200)
    assert "…" not in run("leaderboard", OWN, "--columns=all").out


def test_rows_that_are_left_out_are_counted(make_run):
    for right in range(50, 73):
        make_run(f"r{right}", right, recipe=right)
    assert "Left out: 3 lower rows. --all shows" in run("leaderboard", OWN).out
    assert (len(shown(OWN)), len(shown(OWN, "--all")), len(rows())) == (21, 24, 23)
    assert list(shown(OWN, "--top=2")) == ["runs/r72", "runs/r71", "nothing"]
    assert "Left out: 21 lower rows" in run("leaderboard", OWN, "--top=2").out
    assert list(rows("--top=1")) == ["r72"]
    assert "keeps 1 of the 23 runs" in run("leaderboard", OWN, "--top=1", "--format=csv").err


def test_columns_and_datasets_can_be_chosen(make_run):
    make_run("a", 50, dataset="forum"), make_run("b", 10, gold=GOLD[:50], dataset="chat")
    table = shown(OWN, "--dataset=chat", "--columns", "recall,f1", "source")
    assert list(table) == ["runs/b", "nothing"]
    assert list(table["runs/b"]) == ["#", "Run", "Recall", "F1", "Score"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--dataset=forun", "--dataset takes custom"),
        ("--columns=f2", "'f2' is no column"),
        ("--columns=f1 --format=csv", "every column"),
        ("--top=0", "at least 1"),
        ("--details", "for Markdown"),
        ("--against=nime", "like runs/mine"),
    ],
)
def test_a_view_that_cannot_be_given_is_refused(make_run, flags, message):
    make_run("mine", 50)
    assert message in refusal("leaderboard", OWN, *flags.split())


def test_differences_are_paired_against_any_run(make_run):
    for name, right in [("best", 80), ("middle", 60), ("close", 59)]:
        make_run(name, right, recipe=name)
    found = rows("--against=middle")
    assert [row["difference"] for row in found.values()] == pytest.approx([0.2, None, -0.01])
    # They differ on one post alone, which an unpaired interval of about ±0.14 would not know.
    assert -0.04 <= found["close"]["difference_low"] < found["close"]["difference_high"] == 0
    assert found["best"]["p_value"] < 0.01 < 0.5 < found["close"]["p_value"]
    assert rows("--against", Path("runs/middle").absolute()) == found
    table = shown(OWN, "--against=runs/close", "--top=1")
    assert [(name, row["Difference"]) for name, row in table.items()] == [
        ("runs/best", "+21.00"),
        ("runs/close", ""),
        ("nothing", "-59.00"),
    ]


def test_a_run_that_is_ambiguous_or_has_no_predictions_is_no_yardstick(make_run):
    make_run("old/a", 50), (make_run("new/a", 60, recipe="b") / "spans-pred.txt").unlink()
    assert "the whole path" in refusal("leaderboard", OWN, "--against=a")
    assert "no predictions at hand" in refusal("leaderboard", OWN, "--against=runs/new/a")


def test_each_title_says_what_sets_its_board_apart(make_run):
    def make(name, split, **settings):
        posts = describe_posts([Example("0", name, ())])
        scores = {split: {"tuned": {"f1": 0.5, "precision": 0.5, "recall": 0.5}}}
        data = {"settings": {"train": "gone.csv", **settings}, split: posts}
        make_run(name, 1, dataset="forum", data=data, scores=scores)

    make("fold", "val", fold=2, folds=5)
    make("share", "val", val_fraction=0.2, split_seed=7)
    make("held", "test", test_fraction=0.25)
    make("may", "test", test="may.csv"), make("june", "test", test="june.csv")
    assert sorted(board["title"] for board in boards()) == [
        "forum, test (1 post, june.csv)",
        "forum, test (1 post, may.csv)",
        "forum, test on 25% of train (1 post)",
        "forum, validation on 20% of train, split seed 7 (1 post)",
        "forum, validation on fold 2 of 5 (1 post)",
    ]


AWKWARD = "50%_a&b#$^~{x}\\input<>|--café-Việt-中"


def test_latex_escapes_names(make_run):
    make_run(AWKWARD, 50)
    run("leaderboard", OWN, "--output=board.tex")
    table = Path("board.tex").read_text("ascii")
    assert r"50\%\_a\&b\#\$\textasciicircum{}\textasciitilde{}\{x\}\textbackslash{}input" in table
    assert r"-{}-caf\'{e}-Vi\^{\d{e}}t-(U+4E2D)" in table


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="TeX is not installed")
def test_the_tables_and_the_bibliography_compile(make_run):
    make_run(AWKWARD, 50), make_run('[b] "`!`\n', 60, config=config(path="a_b/c" * 9))
    run("leaderboard", "--split=test", "--split=val", "--output=board.tex", "--data.root=empty")
    shutil.copy(ROOT / "docs/references.bib", ".")
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{board}"
        r"\nocite{*}\bibliographystyle{plain}\bibliography{references}\end{document}"
    )
    latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"]
    for command in (latex, ["bibtex", "paper"], latex):
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0 and "Warning--" not in done.stdout, done.stdout[-2000:]
