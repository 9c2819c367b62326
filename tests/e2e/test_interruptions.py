import errno
import os
import signal
import subprocess
import sys
import time

import pytest
import torch

from tests.helpers import ROOT, attempt, record, refusal, run, spawn
from zoo.models.char_cnn import CharCNN
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import read_checkpoint

# No score is ever good enough for it, so it cuts the rate after each epoch but the first.
PLATEAU = [
    "--lr_scheduler=torch.optim.lr_scheduler.ReduceLROnPlateau",
    *(
        "--lr_scheduler.patience=0",
        "--lr_scheduler.threshold=9",
        "--lr_scheduler.threshold_mode=abs",
    ),
]


def assert_same_weights(one, other):
    for name in ("best.ckpt", "last.ckpt"):
        first, second = (read_checkpoint(folder / name) for folder in (one, other))
        assert first["global_step"] == second["global_step"]
        torch.testing.assert_close(first["state_dict"], second["state_dict"], rtol=0, atol=0)


@pytest.mark.parametrize("name", ["TPOSD", "IITK", "BERTCRF"])
def test_an_interrupted_run_ends_like_one_left_alone(workshop, name, tmp_path, monkeypatch):
    command = [*workshop.fit_command(name, epochs=4), "--trainer.limit_train_batches=3"]
    run(*command, "--run_dir=alone")

    def interrupt(model, *_):
        if model.global_step == 8:
            raise OSError("interrupted")

    with monkeypatch.context() as patch:
        patch.setattr(ZooModel, "on_train_batch_end", interrupt)
        assert attempt(*command, "--run_dir=resumed").code == 2
    run(*command, "--ckpt_path=resumed/last.ckpt")
    assert_same_weights(tmp_path / "alone", tmp_path / "resumed")


def test_a_terminated_run_does_not_pass_for_a_finished_one(workshop, monkeypatch):
    monkeypatch.setattr(
        ZooModel, "on_train_batch_end", lambda *_: signal.raise_signal(signal.SIGTERM)
    )
    assert attempt(*workshop.fit_command("Lexicon")).code == 143


def test_a_run_that_stopped_early_trains_no_further(workshop, tmp_path):
    command = [*workshop.fit_command("Lexicon", epochs=9), "--model.learning_rate=1e-9"]
    run(*command, "--run_dir=.")
    (tmp_path / "run.json").unlink()
    run(*command, "--ckpt_path=last.ckpt")
    assert record(tmp_path)["training"]["epochs"] == 4


def test_a_full_disk_is_named_and_leaves_the_checkpoint_whole(workshop, tmp_path, monkeypatch):
    run(*workshop.fit_command("Lexicon"), "--run_dir=run")
    before = (tmp_path / "run/last.ckpt").read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    message = refusal(*workshop.fit_command("Lexicon", epochs=2), "--ckpt_path=run/last.ckpt")
    assert "no room to write" in message and ".ckpt" in message
    assert (tmp_path / "run/last.ckpt").read_bytes() == before
    assert not list(tmp_path.glob("run/.*"))


def test_the_cache_is_shown_and_only_ours_is_cleared(cold_cache):
    for name in ("features-v1/ab/entry", "sentiment-v1/entry", "data/own.tsv", "notes-v1/mine"):
        (cold_cache / name).parent.mkdir(parents=True)
        (cold_cache / name).write_bytes(bytes(300_000))
    assert run("cache").out.count(" 0.3 MB") == 3
    run("cache", "--clear", "sentiment")
    assert run("cache").out.count(" 0.3 MB") == 2
    run("cache", "--clear")
    assert sorted(x.name for x in cold_cache.rglob("*") if x.is_file()) == ["mine", "own.tsv"]


@pytest.mark.slow
@pytest.mark.parametrize("devices", [1, 2])
def test_a_killed_run_ends_like_one_left_alone(workshop, devices, tmp_path):
    command = [*workshop.fit_command("BiLSTMCRF", epochs=4), f"--trainer.devices={devices}"]
    spawn(*command, "--run_dir=alone")
    victim = subprocess.Popen(
        [sys.executable, ROOT / "cli.py", *command, "--run_dir=killed"],
        env=os.environ | {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo"},
        start_new_session=True,
    )
    while victim.poll() is None and not (tmp_path / "killed/last.ckpt").exists():
        time.sleep(0.01)
    os.killpg(victim.pid, signal.SIGKILL)
    victim.wait()
    assert read_checkpoint("killed/last.ckpt")["epoch"] < 3
    spawn(*command, "--ckpt_path=killed/last.ckpt")
    assert_same_weights(tmp_path / "alone", tmp_path / "killed")


@pytest.mark.parametrize(
    ("number", "step", "flags"),
    [
        (signal.SIGTERM, 5, []),
        (signal.SIGINT, 6, ["--trainer.val_check_interval=2"]),
        (signal.SIGHUP, 8, []),  # at the end of an epoch
        (signal.SIGTERM, 3, ["--trainer.accumulate_grad_batches=2"]),
        (signal.SIGTERM, 6, ["--data.num_workers=1"]),
        (signal.SIGTERM, 6, PLATEAU),
        (signal.SIGTERM, 8, PLATEAU),
    ],
)
def test_a_signal_saves_the_last_step_and_the_resume_is_exact(
    quick_fit, number, step, flags, tmp_path, monkeypatch
):
    fit = [*quick_fit, "--trainer.limit_train_batches=4", "--trainer.max_epochs=4", *flags]
    run(*fit, "--run_dir=alone")
    training_step = ZooModel.training_step

    def signalled(model, *batch):
        if model.global_step + 1 == step:
            signal.raise_signal(number)
            monkeypatch.setattr(ZooModel, "training_step", training_step)
        return training_step(model, *batch)

    monkeypatch.setattr(ZooModel, "training_step", signalled)
    assert attempt(*fit, "--run_dir=resumed").code == 128 + number
    assert read_checkpoint("resumed/last.ckpt")["global_step"] == step
    run(*fit, "--ckpt_path=resumed/last.ckpt")
    assert_same_weights(tmp_path / "alone", tmp_path / "resumed")


@pytest.mark.parametrize(
    "flags",
    [
        ["--trainer.check_val_every_n_epoch=3"],
        ["--trainer.val_check_interval=2"],
        ["--trainer.val_check_interval=50", "--trainer.check_val_every_n_epoch=null"],
    ],
)
def test_a_run_that_ends_between_validations_keeps_its_last_step(quick_fit, flags, monkeypatch):
    monkeypatch.setattr(CharCNN, "validation_score", lambda model, _: model.global_step)
    run(*quick_fit, *flags, "--run_dir=run")
    assert [read_checkpoint(f"run/{x}.ckpt")["global_step"] for x in ("best", "last")] == [6, 6]


@pytest.mark.parametrize("name", ["config.yaml", "spans-pred.txt"])
def test_no_command_replaces_a_file_that_belongs_to_no_run(finished, quick_fit, name, contents):
    (mine := finished.with_name("mine")).mkdir()
    (mine / name).write_text("my own")
    before, commands = contents(), [quick_fit, ["fit", "--ckpt_path=run/best.ckpt"]]
    if name != "config.yaml":
        commands += [["test", "--ckpt_path=run"], ["ensemble", "run", "run"]]
    for command in commands:
        assert f"{name} belongs to no run" in refusal(*command, "--run_dir=mine")
    assert contents() == before


def test_two_fits_cannot_share_a_folder(quick_fit, monkeypatch):
    second = []

    def start_another(_model):
        monkeypatch.setattr(ZooModel, "on_fit_start", lambda _: None)
        second.append(refusal(*quick_fit, "--run_dir=run"))

    monkeypatch.setattr(ZooModel, "on_fit_start", start_another)
    run(*quick_fit, "--run_dir=run")
    assert "another command is at work in run" in second[0]
