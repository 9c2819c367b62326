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


def test_a_scheduler_steps_every_epoch_or_every_batch(quick_fit):
    fit = [*quick_fit, "--lr_scheduler=ExponentialLR", "--lr_scheduler.gamma=0.5"]
    for interval, halvings in ("epoch", 2), ("step", 6):
        run(*fit, "--lr_scheduler_interval", interval, "--run_dir", interval)
        (optimizer,) = torch.load(f"{interval}/last.ckpt")["optimizer_states"]
        assert optimizer["param_groups"][0]["lr"] == pytest.approx(0.01 / 2**halvings)
    assert "--lr_scheduler_interval (step, not epoch)" in refusal(
        *fit, "--ckpt_path=step/last.ckpt"
    )
    assert "needs an --lr_scheduler" in refusal(*quick_fit, "--lr_scheduler_interval=step")


@pytest.mark.parametrize(
    ("flags", "mode"), [([], "max"), (["--lr_scheduler.monitor=val_loss"], "min")]
)
def test_the_plateau_scheduler_is_found_by_its_name(quick_fit, flags, mode):
    fit = [*quick_fit, "--lr_scheduler=ReduceLROnPlateau", "--lr_scheduler.patience=1", *flags]
    run(*fit, "--run_dir=run")
    run("fit", "--config=run/config.yaml", "--ckpt_path=run/last.ckpt", "--trainer.max_epochs=3")
    (state,) = torch.load("run/last.ckpt")["lr_schedulers"]
    assert (state["mode"], state["patience"], state["last_epoch"]) == (mode, 1, 2)
    assert "not new after each step" in refusal(*fit, "--lr_scheduler_interval=step")


@pytest.mark.parametrize(("limit", "steps"), [("1", 1), ("1.0", 21)])
def test_a_limit_of_1_is_one_batch_and_stays_so_on_a_resume(quick_fit, limit, steps):
    Path("recipe.yaml").write_text(f"trainer: {{limit_train_batches: {limit}}}")
    given = {"flag": f"--trainer.limit_train_batches={limit}", "recipe": "--config=recipe.yaml"}
    for name, flag in given.items():
        run(*quick_fit, "--model.copies=0", flag, "--trainer.max_epochs=1", "--run_dir", name)
        assert record(Path(name))["training"]["steps"] == steps
    run("fit", "--ckpt_path=flag/last.ckpt", "--trainer.max_epochs=2")
    assert record(Path("flag"))["training"]["steps"] == 2 * steps


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--lr_scheduler=StepLR", "the following arguments are required: step_size"),
        ("--model.nope=1", "Option 'nope' is not accepted"),
    ],
)
def test_a_mistake_in_a_flag_is_named_and_nothing_else(flag, cause):
    message = refusal("fit", "--model=zoo.Lexicon", flag)
    assert message.splitlines()[0].endswith(f'": {cause}')
