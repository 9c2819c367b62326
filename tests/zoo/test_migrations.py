"""An old checkpoint's design becomes plain settings."""

import numpy as np
import pytest
import torch
from lightning.pytorch import Trainer

import zoo
from datamodules import ToxicDataModule
from tests.helpers import run
from zoo.models.core.checkpoint import KEY, load_model, read_checkpoint
from zoo.runs.migrations import migrate_record

TEXTS = ["What an idiot."]


def test_a_run_of_format_1_keeps_its_design_and_its_target(workshop):
    fit = [*workshop.fit_command("TPOSD"), "--model.alpha=0", "--trainer.max_steps=1"]
    run(*fit, "--model.head_relu=true", "--run_dir=run")
    expected = load_model("run/last.ckpt").tag(TEXTS)[0].scores
    old = torch.load("run/last.ckpt")
    del old["hyper_parameters"]["head_relu"], old["hyper_parameters"]["vote_target"]
    del old["callbacks"]["Recorder"], old[KEY]["best_by_tuned"]
    old[KEY]["format"], old[KEY]["embeddings"]["encoder"][1]["edition"] = 1, 2
    torch.save(old, "old.ckpt")

    np.testing.assert_array_equal(load_model("old.ckpt").tag(TEXTS)[0].scores, expected)
    model = zoo.TPOSD(**workshop.settings("TPOSD"), alpha=0)
    trainer = Trainer(max_steps=2, accelerator="cpu", logger=False, enable_checkpointing=False)
    trainer.fit(model, ToxicDataModule("sample"), ckpt_path="old.ckpt")
    trainer.save_checkpoint("resumed.ckpt")
    resumed = read_checkpoint("resumed.ckpt")
    assert resumed["hyper_parameters"].items() >= {("head_relu", True), ("vote_target", "majority")}
    assert resumed[KEY]["best_by_tuned"]


@pytest.mark.parametrize(
    ("name", "dataset", "target"),
    [
        ("ToxicRoBERTa", "semeval2021-votes", "share"),
        ("DualMRC", "semeval2021-dev-votes", "share"),
        ("TPOSD", "semeval2021-votes", "majority"),
        ("ToxicRoBERTa", "semeval2021", None),
        ("BERTCRF", "semeval2021-votes", None),
    ],
)
def test_a_stored_run_on_votes_names_the_target_that_it_had(name, dataset, target):
    settings = {key: x for key, x in getattr(zoo, name)().hparams.items() if key != "vote_target"}
    data = {"settings": {"dataset": dataset}}
    migrate_record({"format": 2, "data": data, "config": {"model": {"init_args": settings}}})
    assert settings.get("vote_target") == target
