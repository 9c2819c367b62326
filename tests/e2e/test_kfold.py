import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cli
from datamodules.io.label_predictions import read_labels
from tests.helpers import ROOT, attempt, record, refusal, run, scores, write_table
from zoo.models.core.checkpoint import load_model
from zoo.runs.scores import read_scores
from zoo.tasks import stored_task
from zoo.training import folds


@pytest.fixture
def fits(monkeypatch):
    """Runs each fold in this process, and lists them. A fold in `fail` stops short."""

    class Fits(list):
        fail = ()

        def __call__(self, flags):
            self.append(next(x for x in flags if x.startswith("--data.fold=")))
            if self[-1] not in self.fail:
                cli.main(["fit", *flags])

    monkeypatch.setattr(folds, "fit_in_new_process", started := Fits())
    return started


def kfold(workshop, name, dataset="sample"):
    return ["kfold", *workshop.fit_command(name, dataset)[1:], "--folds=2", "--run_dir=k"]


@pytest.mark.parametrize("name", ["BiGRUCapsule", "BiLSTMCRF"])
def test_the_run_is_the_mean_of_its_folds(workshop, name, fits, sample, tmp_path):
    assert "Out-of-fold score" in run(*kfold(workshop, name)).out
    texts = [example.text for example in sample["test"]]
    each = [
        np.hstack([scores(post) for post in load_model(f"k/fold-{n}/best.ckpt").tag(texts)])
        for n in (1, 2)
    ]
    assert np.abs(each[0] - each[1]).max() > 0.01
    task = stored_task(record(tmp_path / "k"))
    averaged = np.hstack(
        list(map(scores, read_scores(tmp_path / "k", "test", task, sample["test"])))
    )
    np.testing.assert_allclose(averaged, np.mean(each, axis=0), atol=1e-3)
    out_of_fold = record(tmp_path / "k")["scores"]["out_of_fold"]["native"]
    assert out_of_fold["posts"] == len(sample["train"])

    Path("posts.txt").write_text("\n".join(texts))
    run("export", "k", "bundle")
    (tested,) = [*Path("k").glob("spans-pred.txt"), *Path("k").glob("labels-pred.csv")]
    assert (
        run("detect", "posts.txt", "--model=bundle", "--format=semeval").out == tested.read_text()
    )


def test_it_resumes_at_the_fold_where_it_stopped(workshop, fits):
    command = kfold(workshop, "BiGRUCapsule")
    fits.fail = ["--data.fold=2"]
    assert "fold 2 did not finish" in attempt(*command).err
    assert "another --model.capsules (" in refusal(*command, "--model.capsules=3")
    fits.fail = []
    run(*command)
    assert fits == ["--data.fold=1", "--data.fold=2", "--data.fold=2"]


def test_own_files_are_scored_out_of_fold_and_tested_on_request(workshop, fits, sample, tmp_path):
    for split in ("train", "test"):
        rows = [(f"t{e.id}", e.text, int(e.offensive)) for e in sample[split]]
        write_table(tmp_path / f"{split}.csv", ["id", "text", "label"], rows)
    command = [*kfold(workshop, "BiGRUCapsule", dataset=None), "--data.train=train.csv"]
    assert "does not exist" in refusal(*command, "--test_on=missing.csv")
    assert not fits
    run(*command)
    assert record(tmp_path / "k")["times_scored_on_test"] == 0
    run(*command, "--test_on=test.csv", "--results_dir=tested")
    assert list(read_labels("tested/labels-pred.csv", str)) == [f"t{e.id}" for e in sample["test"]]
    assert len(fits) == 2


@pytest.mark.slow
def test_folds_train_in_processes_of_their_own(workshop, tmp_path):
    run(*kfold(workshop, "BiGRUCapsule"))
    assert len(record(tmp_path / "k")["folds"]) == 2


def test_folds_that_are_older_than_a_setting_resume_in_their_folder(workshop, fits, tmp_path):
    command = kfold(workshop, "Lexicon")[:-1]
    fits.fail = ["--data.fold=2"]
    assert attempt(*command).code == 2
    (folder,) = tmp_path.glob("runs/*")
    folder = folder.rename(folder.with_name("lexicon-2fold-0123abcd"))
    plan = json.loads((folder / "kfold.json").read_text())
    del plan["data"]["split_seed"], plan["model"]["init_args"]["post_process"]
    (folder / "kfold.json").write_text(json.dumps(plan))
    fits.fail = []
    run(*command)
    assert fits.count("--data.fold=1") == 1 and len(record(folder)["folds"]) == 2


def test_the_results_replace_no_other_run_and_a_failure_leaves_nothing(workshop, fits, tmp_path):
    command = kfold(workshop, "Lexicon")
    Path("killed").mkdir()
    Path("killed/last.ckpt").touch()
    for folder in ("killed", "k/fold-1"):
        assert "another --results_dir" in refusal(*command, f"--results_dir={folder}")
    assert not fits
    fits.fail = ["--data.fold=1"]
    refusal(*command)
    assert not Path("k").exists()


@pytest.mark.slow
def test_it_runs_under_torchrun(workshop, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc_per_node=2"]
    loopback = ["--master_addr=127.0.0.1", f"--master_port={port}"]
    command = [ROOT / "cli.py", *kfold(workshop, "Lexicon"), "--trainer.devices=2"]
    printed = subprocess.check_output(
        [*torchrun, *loopback, *command],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
        text=True,
        timeout=600,
    )
    assert printed.count("Run folder") == 1
    assert len(record(tmp_path / "k")["folds"]) == 2
    assert record(tmp_path / "k/fold-2")["hardware"]["processes"] == 2


@pytest.mark.parametrize(
    "flag",
    [
        "--trainer.limit_train_batches=2",
        "--trainer.precision=bf16-mixed",
        "--trainer.gradient_clip_val=1",
        "--trainer.accumulate_grad_batches=2",
    ],
)
def test_folds_that_trained_otherwise_do_not_pass_for_these(workshop, fits, flag):
    command = kfold(workshop, "Lexicon")
    fits.fail = ["--data.fold=2"]
    attempt(*command, flag)
    message = f"another {flag.partition('=')[0]} ("
    assert message in refusal(*command)
    plan = json.loads(Path("k/kfold.json").read_text())
    del plan["trainer"]
    Path("k/kfold.json").write_text(json.dumps(plan | {"format": 1}))
    assert message in refusal(*command)
