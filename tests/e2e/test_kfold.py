import subprocess
from pathlib import Path

import numpy as np
import pytest

import cli
from datamodules.io.labels import read_labels
from tests.helpers import attempt, record, refusal, run, scores, write_table
from zoo.models.core.checkpoint import load_model
from zoo.runs.scores import WordScores
from zoo.training import folds


@pytest.fixture
def fits(monkeypatch):
    """Runs each fold in this process, and lists them. A fold in `fail` stops short."""

    class Fits(list):
        fail = ()

        def run(self, command, **_):
            self.append(next(x for x in command if str(x).startswith("--data.fold=")))
            code = 1 if self[-1] in self.fail else cli.main(command[2:])
            return subprocess.CompletedProcess(command, code)

        DEVNULL = subprocess.DEVNULL

    monkeypatch.setattr(folds, "subprocess", started := Fits())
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
    averaged = np.hstack(WordScores.read(tmp_path / "k", "test").scores)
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
    assert "another model setting" in refusal(*command, "--model.capsules=3")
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
    assert list(read_labels("tested")) == [f"t{e.id}" for e in sample["test"]]
    assert len(fits) == 2


@pytest.mark.slow
def test_folds_train_in_processes_of_their_own(workshop, tmp_path):
    run(*kfold(workshop, "BiGRUCapsule"))
    assert len(record(tmp_path / "k")["folds"]) == 2
