from pathlib import Path

import pytest
import torch
import yaml

from tests.helpers import record, refusal, run


def read_yaml(pattern):
    (path,) = Path().glob(pattern)
    return yaml.safe_load(path.read_text())


@pytest.mark.parametrize("optimizer", [[], ["--optimizer=Adam", "--optimizer.lr=0.01"]])
def test_the_rate_that_is_found_is_used_and_recorded(quick_fit, optimizer):
    finder = ["--trainer.callbacks=LearningRateFinder", "--trainer.callbacks.num_training_steps=15"]
    fit = [*quick_fit, *finder, *optimizer, "--trainer.limit_train_batches=8", "--run_dir=run"]
    run(*fit)
    run(*fit, "--ckpt_path=run/last.ckpt", "--trainer.max_epochs=3")
    last = torch.load("run/last.ckpt")
    group = last["optimizer_states"][0]["param_groups"][0]
    used = group.get("initial_lr", group["lr"])
    assert used != 0.01 and last["global_step"] == 24
    for config in (record(Path("run"))["config"], read_yaml("run/config.yaml")):
        assert config["model"]["init_args"]["learning_rate"] == used
        assert not optimizer or config["optimizer"]["init_args"]["lr"] == used
    assert read_yaml("run/logs/version_0/hparams.yaml")["learning_rate"] == used


def test_loggers_are_told_what_is_run(finished):
    expected = {
        "model": "zoo.CharCNN",
        "seed": 0,
        "dataset": "sample",
        "batch_size": 8,
        "grams": 200,
    }
    assert read_yaml("run/logs/*/hparams.yaml").items() >= expected.items()


def test_a_logger_that_is_not_installed_is_named(quick_fit, monkeypatch):
    from lightning_utilities.core.imports import RequirementCache

    missing = RequirementCache("wandb>=999")
    monkeypatch.setattr("lightning.pytorch.loggers.wandb._WANDB_AVAILABLE", missing)
    message = refusal(*quick_fit, "--trainer.logger=WandbLogger")
    assert "pip install" in message and "wandb" in message and len(message.splitlines()) <= 2


def test_the_next_command_keeps_the_data_root(quick_fit):
    assert run(*quick_fit, "--data.root=my data").out.endswith(" --data.root 'my data'\n")
