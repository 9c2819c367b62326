from pathlib import Path

import pytest
import yaml
from lightning.pytorch import Trainer
from lightning.pytorch.tuner import Tuner

import zoo
from datamodules import ToxicDataModule
from tests.helpers import record, run
from zoo.models.core.base import ZooModel


@pytest.fixture
def batch_sizes(monkeypatch):
    """The size of each batch that is trained on. More than 20 posts do not fit in memory."""

    def note(_model, batch, _index):
        if len(batch["mask"]) > 20:
            raise RuntimeError("CUDA out of memory.")
        sizes.append(len(batch["mask"]))

    sizes = []
    monkeypatch.setattr(ZooModel, "on_train_batch_start", note)
    return sizes


def test_the_tuner_scales_the_batch_size(batch_sizes):
    model, data = zoo.CharCNN(grams=200, hidden_size=8, copies=0), ToxicDataModule("sample")
    trainer = Trainer(max_epochs=1, accelerator="cpu", logger=False, enable_checkpointing=False)
    assert Tuner(trainer).scale_batch_size(model, datamodule=data) == 16
    batch_sizes.clear()
    trainer.fit(model, data)
    assert (max(batch_sizes), sum(batch_sizes)) == (16, 166)


def test_the_batch_size_that_is_found_is_used_and_recorded(batch_sizes):
    fit = ["fit", "--model=zoo.CharCNN", "--model.copies=0", "--data.dataset=sample"]
    run(*fit, "--trainer.callbacks=BatchSizeFinder", "--trainer.max_epochs=1", "--run_dir=run")
    saved = record(Path("run"))
    assert saved["data"]["settings"]["batch_size"] == saved["config"]["data"]["batch_size"] == 16
    assert yaml.safe_load(Path("run/config.yaml").read_text())["data"]["batch_size"] == 16
    assert (saved["training"]["steps"], sum(batch_sizes[-11:])) == (11, 166)
