"""Published figures are true, and the docs quote them."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest
import yaml

from tests.helpers import ROOT, record, run

HALF_MINILM = "runs/all-MiniLM-L6-v2-half"
RESULTS = sorted(path.parent for path in ROOT.glob("results/*/*/run.json"))
each_result = pytest.mark.parametrize("folder", RESULTS, ids=lambda p: f"{p.parent.name}/{p.name}")


def test_the_leaderboard_page_is_current_and_every_score_is_true(corpora):
    flags = ["--split=test", "--split=val", "--format=markdown", "--details"]
    printed = run("leaderboard", ROOT / "results", *flags)
    published = (ROOT / "results/leaderboard.md").read_text("utf-8")
    assert printed.out == published, "run make leaderboard"
    assert "Skipped" not in printed.err
    assert "| recorded |" not in printed.out and "its record says" not in printed.out


@each_result
def test_a_result_matches_its_recipe(folder):
    saved = record(folder)
    assert re.fullmatch("[0-9a-f]{40}", saved["commit"])
    if saved["model"] == "ensemble":
        members = {x["name"]: x["run_id"] for x in saved["members"]}
        assert members == {name: record(folder.parent / name)["run_id"] for name in members}
        return
    name, _, seed = folder.name.partition("-seed")
    text = (ROOT / f"configs/cpu/{name}.yaml").read_text()
    if HALF_MINILM in str(saved["embeddings"]):
        text = text.replace("sentence-transformers/all-MiniLM-L6-v2", HALF_MINILM)
    recipe = yaml.safe_load(text)
    assert saved["seed"] == int(seed or 0)
    stated = {x: recipe[x] for x in ("model", "trainer", "data") if x in recipe}
    assert as_far_as(stated, saved["config"]) == stated


def as_far_as(stated, config):
    """The config without the defaults that a recipe leaves out."""
    if isinstance(stated, dict):
        return {key: as_far_as(x, config[key]) for key, x in stated.items()}
    if isinstance(stated, list) and len(stated) == len(config):
        return list(map(as_far_as, stated, config))
    return config


def test_the_readme_quotes_the_records():
    rows = re.findall(r"(?m)^\| (\S+) \| `(\S+)` \| (.*)", (ROOT / "README.md").read_text("utf-8"))
    assert rows
    for dataset, name, cells in rows:
        folder = ROOT / "results" / dataset
        seeds = [
            record(x)["scores"]["test"] for x in (folder / name, *folder.glob(f"{name}-seed*"))
        ]
        kinds = ("tuned", "native") if "tuned" in seeds[0] else ("native",)
        for kind, cell in zip(kinds, cells.split(" | "), strict=False):
            if cell or kind == kinds[0]:
                assert cell == f"{100 * fmean(x[kind]['f1'] for x in seeds):.2f}"


@pytest.mark.slow
def test_the_page_on_own_models_works_as_written(online_environment, tmp_path):
    page = (ROOT / "docs/own-model.md").read_text()
    model, commands, _ = re.findall(r"(?s)```\w+\n(.*?)```", page)
    (tmp_path / "my_model.py").write_text(model)
    path = f"{Path(sys.executable).parent}:{online_environment['PATH']}"
    environment = online_environment | {"PATH": path, "TOXIC_ZOO_CACHE": str(tmp_path / "cache")}
    printed = subprocess.check_output(["sh", "-ec", commands], env=environment, text=True)
    assert float(re.search(r"(?m)^1  runs/mine +([\d.]+)", printed)[1]) > 70
    assert '"text": "idiot"' in printed.splitlines()[-1]


def test_make_builds_prerequisites_first_and_resumes(tmp_path):
    (tmp_path / "toxic-backbone").mkdir()
    (tmp_path / "toxic-backbone/last.ckpt").touch()
    (tmp_path / "byte-pairs").mkdir()
    (tmp_path / "byte-pairs/origin.json").touch()
    plan = subprocess.check_output(
        ["make", "-n", "result-intersection", f"RUNS={tmp_path}"], cwd=ROOT, text=True
    )
    steps = [
        f"{tmp_path}/toxic-backbone/last.ckpt",
        "zoo/pretrained/toxic-backbone/best.ckpt",
        "toxic-roberta.yaml",
        "zoo/pretrained/toxic-roberta/best.ckpt",
        "student.yaml",
        "train-lm",
        "flair-crf.yaml",
        "toxic-zoo ensemble",
    ]
    assert sorted(steps, key=plan.index) == steps
    assert "train-bpe" not in plan


def test_the_readmes_commands_parse():
    commands = re.findall(r"(?m)^lightning fit [^#\n]*", (ROOT / "README.md").read_text())
    assert commands
    for command in commands:
        words = [str(ROOT / x) if x.startswith("configs/") else x for x in shlex.split(command)]
        assert "class_path: zoo." in run(*words[1:], "--print_config").out
