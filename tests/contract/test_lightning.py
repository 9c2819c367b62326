"""Every model is an ordinary LightningModule."""

import numpy as np
import pytest
import torch
from lightning.pytorch import Callback, Trainer
from lightning.pytorch.callbacks import (
    BaseFinetuning,
    BasePredictionWriter,
    EMAWeightAveraging,
    StochasticWeightAveraging,
)

import zoo
from datamodules import InputError, ToxicDataModule
from tests.helpers import record, run, scores, spawn
from zoo.models.core.checkpoint import load_model

each_model = pytest.mark.parametrize("name", zoo.MODELS)
TEXTS = ["What an idiot.", "The bus was late."]


def trainer_with(*callbacks, **options):
    quiet = dict.fromkeys(["logger", "enable_checkpointing", "enable_progress_bar"], False)
    quiet |= {"enable_model_summary": False, "num_sanity_val_steps": 0, "accelerator": "cpu"}
    return Trainer(callbacks=list(callbacks), **quiet | options)


def new_model(workshop, name):
    return getattr(zoo, name)(**workshop.settings(name))


def assert_same_answers(one, other):
    for first, second in zip(one.tag(TEXTS), other.tag(TEXTS), strict=True):
        np.testing.assert_allclose(scores(first), scores(second), atol=1e-5)


class FreezeFirstWeight(BaseFinetuning):
    def freeze_before_training(self, pl_module):
        trainable = [x for x in pl_module.network.parameters() if x.requires_grad]
        self.weight = trainable[0].requires_grad_(len(trainable) == 1)
        self.before = self.weight.detach().clone()

    def finetune_function(self, *_):
        pass


@each_model
def test_callbacks_find_the_network_and_averaged_weights_are_saved(workshop, name):
    model, freezing = new_model(workshop, name), FreezeFirstWeight()
    trainer = trainer_with(freezing, EMAWeightAveraging(decay=0.5), max_epochs=2, overfit_batches=2)
    trainer.fit(model, ToxicDataModule("sample", batch_size=4))
    assert trainer.callback_metrics["val_loss"].isfinite()
    assert freezing.weight.requires_grad or torch.allclose(freezing.weight, freezing.before)
    trainer.save_checkpoint("model.ckpt")
    assert_same_answers(load_model("model.ckpt"), model)


@each_model
def test_it_is_callable_and_its_steps_give_their_predictions(workshop, name, sample):
    model, written, seen = load_model(workshop.trained(name)), [], []
    texts = [post.text for post in sample["test"]]

    class Watch(BasePredictionWriter):
        def write_on_batch_end(self, _trainer, _model, prediction, *_):
            written.extend(prediction)

        def on_test_epoch_end(self, *_):
            seen.extend(post.example.text for post in model.predictions)

    trainer, data = trainer_with(Watch()), ToxicDataModule("sample")
    predicted = [post for batch in trainer.predict(model, data) for post in batch]
    assert predicted == written == model.predictions
    assert model.task.format_posts(predicted) == model.task.format_posts(model.tag(texts))

    loaders = [
        ToxicDataModule("sample").test_dataloader(),
        ToxicDataModule("sample").val_dataloader(),
    ]
    first, second = trainer.test(model, loaders, verbose=False)
    assert "test_f1/dataloader_idx_0" in first and "test_f1/dataloader_idx_1" in second
    assert seen == texts + [post.text for post in sample["val"]]

    assert len(model(next(iter(loaders[0])))) == len(texts)
    features = model.training_batches(sample["train"][:2] * 2)
    assert model(features[[0, 1]]).keys() & {"scores", "labels"}


def test_training_batches_need_a_model():
    with pytest.raises(InputError, match=r"Trainer\.fit"):
        ToxicDataModule("sample").train_dataloader()


@pytest.mark.parametrize("name", ["BiGRUCapsule", "ToxicRoBERTa"])  # with batch norm, and without
@pytest.mark.parametrize(
    "callback",
    [
        [StochasticWeightAveraging.__name__, "--trainer.callbacks.swa_lrs=0.01"],
        [EMAWeightAveraging.__name__],
    ],
)
def test_weights_are_averaged_from_the_command_line(workshop, name, callback, tmp_path):
    fit = [*workshop.fit_command(name, epochs=3), "--trainer.limit_train_batches=2"]
    run(*fit, "--trainer.callbacks", *callback, "--run_dir=run")
    run("validate", "--ckpt_path=run", "--run_dir=again")
    assert record(tmp_path / "again")["scores"] == record(tmp_path / "run")["scores"]


class SaveInTheWorker(Callback):
    def on_train_end(self, trainer, _model):
        trainer.save_checkpoint("worker.ckpt")


@pytest.mark.slow
@each_model
def test_the_trained_model_comes_back_from_other_processes(workshop, name, loopback):
    model = new_model(workshop, name)
    trainer = trainer_with(SaveInTheWorker(), max_steps=2, devices=2, strategy="ddp_notebook")
    trainer.fit(model, ToxicDataModule("sample", batch_size=4))
    saved = load_model("worker.ckpt")
    assert (model.decoder, model.history) == (saved.decoder, saved.history)
    assert_same_answers(saved, model)


@pytest.mark.slow
def test_the_commands_work_with_spawned_ranks(workshop, tmp_path):
    two = ["--trainer.devices=2", "--trainer.strategy=ddp_spawn"]
    assert "Next: " in spawn(*workshop.fit_command("CharCNN"), *two, "--run_dir=run").out
    assert record(tmp_path / "run")["hardware"]["processes"] == 2
    assert spawn("predict", "--ckpt_path=run", *two).out == run("predict", "--ckpt_path=run").out
