"""`toxic-zoo paper`, on the recipes as they ship and on tiny stand-ins for what they read."""

import json
import re
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from datamodules.io.downloads import CorpusStore
from tests import stand_ins, tiny
from tests.helpers import ROOT, attempt, record, refusal, run
from zoo.papers.plans import PAPERS
from zoo.papers.stages import RUNS, Fit
from zoo.papers.tables import Table, format_table
from zoo.training.processes import run_in_new_process

SHORT = [
    "--data.root=data",
    "--data.solid_rows=[40,10]",
    "--trainer.accelerator=cpu",
    "--trainer.max_epochs=1",
    "--trainer.limit_train_batches=2",
]


@pytest.fixture
def steps(hub, workshop, tmp_path, monkeypatch):
    """Lays out the stand-ins. Runs each step in this process, and lists them."""
    stand_ins.write_corpora(tmp_path / "data")
    stand_ins.write_own_files(tmp_path)
    stand_ins.write_encoder(Path("google-bert/bert-base-uncased"), hub, tiny.BERT, 2)
    stand_ins.write_encoder(Path("FacebookAI/roberta-base"), hub, tiny.ROBERTA, 2)
    stand_ins.write_encoder(Path("unitary/unbiased-toxic-roberta"), hub, tiny.ROBERTA, 12)
    stand_ins.write_flair_cache(tmp_path / "flair", workshop)
    monkeypatch.setattr("flair.cache_root", tmp_path / "flair")
    monkeypatch.setattr("flair.models.LanguageModel.generate_text", lambda _: "")  # for its log
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("a stand-in is missing"))
    started = []

    def start(args, _output):
        started.append(args)
        return run(*args).code

    monkeypatch.setattr("zoo.commands.paper.run_in_new_process", start)
    monkeypatch.setattr("zoo.training.folds.run_in_new_process", start)
    return started


def tables_of(printed):
    """Each table's cells, by its number and the row's name."""
    tables = [part.splitlines() for part in printed.split("\n\n") if part.startswith("Table")]
    cells = [[re.split("  +", line) for line in lines[2:] if "  " in line] for lines in tables]
    return {n: {row[0]: row[1:] for row in rows} for n, rows in enumerate(cells, 1)}


def native(name, split, score="f1"):
    return f"{100 * record(RUNS / name)['scores'][split]['native'][score]:.2f}"


def left(*args):
    return [shlex.split(x)[1:] for x in run("paper", *args, "--dry_run").out.splitlines()]


@pytest.mark.slow
def test_tposd(steps):
    tables = tables_of(run("paper", "tposd", *SHORT).out)
    assert list(map(len, tables.values())) == [6, 6, 2]
    ours = [native("tposd", "test", score) for score in ("precision", "recall", "f1")]
    assert tables[1]["TPOSD"] == [ours[0], "67.78", ours[1], "71.92", ours[2], "69.79"]
    assert tables[2]["TPOSD Cons-sem"][-2:] == [native("tposd-no-sem", "val"), "66.13"]
    assert record(RUNS / "tposd-no-sem")["times_scored_on_test"] == 0


@pytest.mark.slow
def test_snlp(steps):
    printed = run("paper", "snlp", *SHORT).out
    tables = tables_of(printed)
    assert list(map(len, tables.values())) == [2, 7, 3, 4]
    assert tables[4]["S-NLP intersection"] == [native("intersection", "test"), "70.77"]
    assert "differ from their recipes in limit_train_batches, max_epochs." in printed

    teacher, post = (record(RUNS / name) for name in ("toxic-roberta", "toxic-roberta-post"))
    assert post["weights"] == teacher["weights"]
    assert post["config"]["model"]["init_args"]["post_process"]
    assert post["config"]["paper_row"] == "toxic-roberta-post"
    assert record(RUNS / "flair-crf")["extra_data"]["language_model_1"]["texts"] == 450
    assert [x["paper_row"] for x in record(RUNS / "union")["members"]] == ["student", "flair-crf"]

    more = left("snlp", *SHORT, "--seeds", 0, 1)
    assert all("-seed1" in " ".join(command) for command in more)
    assert sum(f"--model.teacher={RUNS}/toxic-roberta-seed1" in x for x in more) == 1
    shutil.rmtree(RUNS / "toxic-roberta")
    assert "toxic-roberta, which is gone" in refusal("paper", "snlp", *SHORT)


@pytest.mark.slow
def test_capsules(steps):
    tables = tables_of(run("paper", "capsules", *SHORT).out)
    accuracy = native("bigru-conv-olid", "val", "accuracy")
    assert tables[1]["Bi-GRU with convolution, trained on OLID"] == [accuracy, "79.71"]
    assert tables[2] == {
        "All NOT": [f"{100 * 3 / 7:.2f}", "41.93"],
        "The task's best": ["92.23"],
        "Bi-GRU with capsules": [native("bigru-capsule-5fold", "test"), "90.97"],
    }
    flags = ["--format=json", "--split=val", "--no_published", "--data.root=data"]
    boards = json.loads(run("leaderboard", *flags).out)["boards"]
    (table_1,) = [board["rows"] for board in boards if board["posts"] == 10]
    published = {Path(row["name"]).name: row["paper_accuracy"] for row in table_1}
    assert (len(published), published["bigru-capsule"]) == (8, 0.9886)


@pytest.fixture
def one_stage(monkeypatch):
    stage = Fit("bilstm-crf")
    table = Table("Table 1", "test", [stage])
    monkeypatch.setitem(PAPERS, "tposd", PAPERS["tposd"]._replace(stages=[stage], tables=[table]))
    return table


@pytest.mark.slow
def test_it_resumes_what_was_stopped_and_skips_what_is_finished(steps, one_stage, monkeypatch):
    command = ["paper", "tposd", *SHORT, "--trainer.max_epochs=2", "--seeds", 0, 1]

    def stop(_, trainer, model):
        if trainer.current_epoch:
            raise SystemExit(143)

    with monkeypatch.context() as patch:
        patch.setattr("zoo.training.recorder.Recorder.on_train_epoch_start", stop)
        patch.setattr("zoo.commands.paper.run_in_new_process", lambda x, _: attempt(*x).code)
        assert "step 1 did not finish" in refusal(*command)
    printed = run(*command).out
    assert [x[0] for x in steps] == ["fit", "test", "fit", "test"]
    assert f"--ckpt_path={RUNS}/bilstm-crf/last.ckpt" in steps[0]
    assert [record(RUNS / x)["seed"] for x in ("bilstm-crf", "bilstm-crf-seed1")] == [0, 1]

    shutil.rmtree("civil_comments")
    assert run(*command, "--trainer.devices=1").out == printed and len(steps) == 4
    assert "another --trainer.max_epochs (2, not 3)" in refusal(*command, "--trainer.max_epochs=3")
    assert "another --trainer.limit_train_batches" in refusal("paper", "tposd", *SHORT[:2])


def test_a_table_has_the_mean_and_spread_of_the_seeds(one_stage):
    for name, f1 in {"bilstm-crf": 0.6, "bilstm-crf-seed4": 0.7}.items():
        saved = record(ROOT / "results/semeval2021/bilstm-crf")
        saved["scores"]["test"]["native"]["f1"] = f1
        (RUNS / name).mkdir(parents=True)
        (RUNS / name / "run.json").write_text(json.dumps(saved))
    printed = format_table(one_stage, [0, 4], CorpusStore("empty"))
    assert tables_of(printed) == {1: {"BiLSTM-CRF": ["65.00 ± 7.07", "58.72"]}}


def test_the_files_to_bring_are_all_named_before_the_first_step(tmp_path):
    solid, vectors = refusal("paper", "capsules").splitlines()
    assert "solid/task_a_distant.tsv is missing" in solid and "https://" in solid
    assert "crawl-300d-2M.vec is missing" in vectors and "https://" in vectors
    assert "kaggle.com" in refusal("paper", "snlp")
    stand_ins.write_own_files(tmp_path)
    Path("solid/task_a_distant.tsv").write_text("id\taverage\tstd\n1\t0.2\t0.1\n")
    Path("fasttext/crawl-300d-2M.vec").write_text("<html>")
    solid, vectors = refusal("paper", "capsules").splitlines()
    assert "no text" in solid and "holds something else" in vectors
    assert "takes no --model.alpha" in refusal("paper", "tposd", "--model.alpha", 0)
    assert not Path("runs").exists()


@pytest.mark.slow
def test_an_encoder_that_is_out_of_reach_is_named_before_the_first_step(steps):
    shutil.rmtree("unitary")
    assert "unitary/unbiased-toxic-roberta" in refusal("paper", "snlp", *SHORT)
    assert not steps


@pytest.mark.slow
def test_a_step_runs_in_a_process_of_its_own_and_keeps_off_standard_output(capfd):
    assert run_in_new_process(["--version"], 2) == 0
    assert run_in_new_process(["no-such-command"], 2) == 2
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("name", PAPERS)
def test_make_passes_its_seeds_and_stages_come_after_what_they_read(name):
    plan = subprocess.check_output(
        ["make", "-n", "--no-print-directory", f"paper-{name}", "SEEDS=0 2"], cwd=ROOT, text=True
    )
    commands = left(*shlex.split(plan.splitlines()[-1])[2:])
    assert len(commands) == len(set(map(tuple, commands)))
    made = {f"{RUNS}/solid-validation.jsonl"}
    for command in commands:
        recipes = [ROOT / x.partition("=")[2] for x in command if x.startswith("--config=")]
        words = " ".join([*command, *(recipe.read_text() for recipe in recipes)])
        made |= set(re.findall(r"--(?:run_dir|output)=(\S+)", words))
        assert set(re.findall(r"runs/paper/[\w.-]+", words)) <= made
    assert any(folder.endswith("-seed2") for folder in made)
