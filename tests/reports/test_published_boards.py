"""The zoo's own runs on the leaderboard, beside the papers' scores."""

import json
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
import yaml

from datamodules.io.storage import write_text
from tests.helpers import ROOT, record, refusal, run
from tests.reports.conftest import shown
from zoo.reports.leaderboard import speeds

FACTS = yaml.safe_load((ROOT / "zoo/reports/leaderboard/published.yaml").read_bytes())
RECORDS_ONLY = "--data.root=empty"


def semeval(*args):
    flags = ["--format=json", "--dataset=semeval2021"]
    (board,) = json.loads(run("leaderboard", *flags, *args).out)["boards"]
    return {row["name"]: row for row in board["rows"] + board["references"]}


def test_published_scores_stand_beside_our_runs_or_as_references():
    found = semeval(RECORDS_ONLY)
    paper = {name: row["paper_f1"] for name, row in found.items()}
    assert (paper["tposd"], paper["roberta"], paper["best"]) == (0.6979, 0.6862, None)
    assert paper["S-NLP whole stack, RoBERTa tuned"] == 0.6737
    third = found["HITMI&T, third"]
    assert (third["source"], third["rank"]) == ("reference", None)


def test_tposd_is_also_given_by_its_papers_arithmetic():
    native = record(ROOT / "results/semeval2021/tposd")["scores"]["test"]["native"]
    harmonic = 2 / (1 / native["precision"] + 1 / native["recall"])
    note = semeval(RECORDS_ONLY)["tposd"]["note"]
    assert "official metric" in note and f"{100 * harmonic:.2f}" in note


def test_another_teams_file_joins_the_published_board(corpora):
    theirs = corpora.root / "published_predictions/ghost-bert.txt"
    found = semeval(theirs)
    assert found[str(theirs)]["f1"] == pytest.approx(0.678003, abs=1e-6)
    assert found["tposd"]["source"] == "rescored"


def test_the_default_marks_main_models_names_stand_ins_and_hides_ablations():
    printed = run("leaderboard", RECORDS_ONLY, "--dataset=semeval2021").out
    assert max(map(len, printed.splitlines())) <= 100 and len(printed.splitlines()) < 60
    assert "student * [" in printed
    assert "138,000 posts for Toxic RoBERTa" in " ".join(printed.split())
    assert "flair-crf-lm" not in printed and "ablations, " in printed
    assert "flair-crf-lm" in shown(RECORDS_ONLY, "--dataset=semeval2021", "--all")


def test_every_run_that_the_facts_name_exists():
    names = [path.parent.name for path in ROOT.glob("results/*/*/run.json")] + ["always NOT"]
    patterns = [*FACTS["main"], *FACTS["ablations"]]
    patterns += [pattern for runs in FACTS["stand_ins"].values() for pattern in runs]
    for board in FACTS["boards"]:
        patterns += [x["run"] for listed in board["sources"].values() for x in listed if "run" in x]
    assert [x for x in patterns if not any(fnmatchcase(name, x) for name in names)] == []


def test_only_speeds_that_were_measured_together_are_shown(tmp_path, monkeypatch):
    monkeypatch.setattr(speeds, "published_folder", lambda: tmp_path)
    flags = [RECORDS_ONLY, "--dataset=semeval2021", "--columns=speed"]
    assert "Posts/s" not in shown(*flags)["builtin"]
    measured = speeds.Speeds({"builtin": 1234.5}, "semeval2021", 400, "a CPU", 1)
    speeds.write_speeds(speeds.speeds_file(), measured)
    table = shown(*flags)
    assert (table["builtin"]["Posts/s"], table["dual-mrc"]["Posts/s"]) == ("1,234", "")
    assert "on one thread of a CPU" in run("leaderboard", *flags, "--format=html").out
    speeds.speeds_file().write_text("[")
    assert "speeds.json cannot be read" in refusal("leaderboard", *flags)


def copy_as_paper_run(published, row, name, **settings):
    """A published record, as if a user had made it with the recipe of this row."""
    saved = record(ROOT / "results/semeval2021" / published)
    recipe = yaml.safe_load((ROOT / f"configs/paper/{row}.yaml").read_bytes())
    recipe["model"]["init_args"] |= settings
    saved |= {"run_id": name, "config": recipe | {"trainer": recipe["trainer"] | {"max_steps": -1}}}
    write_text(Path("runs", name, "run.json"), json.dumps(saved))


def test_a_users_run_of_a_paper_recipe_stands_beside_the_papers_figure():
    copy_as_paper_run("flair-crf", "flair-crf-tuned", "tuned", language_models=["a", "b"])
    copy_as_paper_run("roberta", "roberta", "changed", dropout=0.1)
    found = semeval(RECORDS_ONLY)
    assert (found["runs/tuned"]["paper_f1"], found["runs/changed"]["paper_f1"]) == (0.6737, 0.6862)
    assert (
        "differs" not in found["runs/tuned"]["note"] and "slow" not in found["runs/tuned"]["note"]
    )
    assert found["runs/changed"]["note"].endswith("differs from the paper's recipe in dropout")
    assert "S-NLP whole stack, RoBERTa tuned" not in found


def test_an_ensemble_of_paper_runs_does_too():
    saved = record(ROOT / "results/semeval2021/union") | {"run_id": "mine"}
    for member in saved["members"]:
        member["paper_row"] = member["name"]
    write_text(Path("runs/mine/run.json"), json.dumps(saved))
    assert semeval(RECORDS_ONLY)["runs/mine"]["paper_f1"] == 0.6912


def test_a_paper_recipe_names_its_own_row():
    for path in ROOT.glob("configs/paper/*.yaml"):
        row = yaml.safe_load(path.read_bytes()).get("paper_row")
        assert row == path.stem or (row, path.stem) == (None, "transformer")
