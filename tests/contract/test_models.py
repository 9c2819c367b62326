"""What every name in the model table must do."""

import numpy as np
import onnxruntime
import pytest
import torch
from lightning.pytorch import Trainer

import zoo
from datamodules import ToxicDataModule
from datamodules.examples import Example
from datamodules.predictions import read_span_predictions
from datamodules.spans import to_offsets
from tests.helpers import record, run, spawn
from zoo.models.batches import WindowBatches
from zoo.models.checkpoint import load_model

pytestmark = pytest.mark.parametrize("name", zoo.__all__)

AWKWARD_TEXTS = [
    "",
    " \r\n\t",
    "\u200b\ufeff",
    "\ufffd",
    "\u0301",
    "lone \ud83d surrogate and \x00 NUL",
    "fool\U0001f921\U0001f921 <s> [SEP] </s> <pad>",
    "x" * 3000,
    "\U0001d518" * 60,
    "The bus was late. " * 200 + "What an idiot.",
]


@pytest.fixture
def model(workshop, name):
    return load_model(workshop.trained(name) / "best.ckpt")


def batch_of(model, texts):
    batches = WindowBatches([Example("", text) for text in texts], model.featurizer)
    batch = batches[list(range(len(batches)))]
    del batch["window"]
    return batch


def test_it_learns(workshop, name):
    # Predicting nothing scores 0.49 on the sample's validation set.
    assert record(workshop.trained(name))["scores"]["val"]["tuned"]["f1"] > 0.6


def test_gradients_reach_every_trainable_parameter(model, sample):
    batches = WindowBatches(sample["train"][:12], model.featurizer, model.targets)
    model.train().losses(batches[list(range(12))])["loss"].backward()
    for key, weight in model.named_parameters():
        assert (weight.grad is not None) == weight.requires_grad, key
        if weight.requires_grad:
            assert weight.grad.isfinite().all(), key
            # Softmax cancels the bias of attention keys.
            assert weight.grad.any() or key.endswith("key.bias"), key


def test_a_batch_of_one_word_trains(model):
    batches = WindowBatches(
        [Example("", "idiot", frozenset(range(5)))], model.featurizer, model.targets
    )
    loss = model.train().losses(batches[[0]])["loss"]
    loss.backward()
    assert loss.isfinite()


def test_batching_and_the_cache_change_nothing(model, sample):
    texts = [example.text for example in sample["test"][:12]] + AWKWARD_TEXTS[-1:]
    for together, cached, text in zip(
        model.tag(texts), model.tag(texts, cached=True), texts, strict=True
    ):
        (alone,) = model.tag([text])
        np.testing.assert_allclose(together.scores, alone.scores, atol=2e-4)
        np.testing.assert_allclose(cached.scores, alone.scores, atol=2e-4)


def test_any_text_gives_one_sound_result(model):
    posts = model.tag(AWKWARD_TEXTS)
    assert [post.example.text for post in posts] == AWKWARD_TEXTS
    for post in posts:
        assert len(post.scores) == len(post.words)
        assert ((post.scores >= 0) & (post.scores <= 1)).all()
        for spans in (post.spans, post.native_spans):
            edges = [0, *(edge for span in spans for edge in span), len(post.example.text)]
            assert edges == sorted(edges)
    assert posts[-1].words[-1][1] == len(AWKWARD_TEXTS[-1])


def test_test_predict_and_tagging_agree(workshop, name, model, sample):
    folder = workshop.trained(name)
    assert (
        run("predict", "--ckpt_path", folder / "best.ckpt").out
        == (folder / "spans-pred.txt").read_text()
    )
    tagged = model.tag(example.text for example in sample["test"])
    assert [to_offsets(post.spans) for post in tagged] == list(
        read_span_predictions(folder).values()
    )


def test_a_checkpoint_from_the_python_api_reloads_alone(
    workshop, name, sample, tmp_path, monkeypatch
):
    fresh = getattr(zoo, name)(**workshop.settings(name))
    trainer = Trainer(max_steps=3, accelerator="cpu", logger=False, enable_checkpointing=False)
    trainer.fit(fresh, ToxicDataModule("sample", batch_size=8))
    trainer.save_checkpoint("model.ckpt")
    texts = [example.text for example in sample["test"]]
    expected = fresh.tag(texts)

    monkeypatch.setenv("TOXIC_ZOO_CACHE", str(tmp_path / "empty"))
    moved = workshop.folder.rename(tmp_path / "elsewhere")  # teacher, language models, byte pairs
    try:
        reloaded = type(fresh).load_from_checkpoint("model.ckpt", weights_only=True)
        assert "F1" in run("test", "--ckpt_path=model.ckpt", "--data.dataset=sample").out
    finally:
        moved.rename(workshop.folder)
    for before, after in zip(expected, reloaded.tag(texts), strict=True):
        np.testing.assert_array_equal(before.scores, after.scores)
        assert before.spans == after.spans


class Positional(torch.nn.Module):
    def __init__(self, network, keys):
        super().__init__()
        self.network, self.keys = network, keys

    def forward(self, *tensors):
        output = self.network(dict(zip(self.keys, tensors, strict=True)))
        return output[0] if isinstance(output, tuple) else output


def test_onnx_matches_the_network_on_other_shapes(model):
    traced = batch_of(model, ["What an idiot", "Hi"])
    network = Positional(model.network, list(traced)).eval()
    torch.onnx.export(
        network,
        tuple(traced.values()),
        "network.onnx",
        input_names=list(traced),
        dynamic_axes={key: {0: "posts", 1: f"length of {key}"} for key in traced},
        opset_version=17,
        dynamo=False,
    )
    session = onnxruntime.InferenceSession("network.onnx")
    for texts in (
        ["Fool"],
        ["Only a fool would park there, said nobody.", "No.", "You are a moron"],
    ):
        batch = batch_of(model, texts)
        (exported,) = session.run(
            None, {x.name: batch[x.name].numpy() for x in session.get_inputs()}
        )
        expected, mask = network(*batch.values()).detach().numpy(), batch["mask"].numpy()
        np.testing.assert_allclose(exported[mask], expected[mask], atol=1e-4)


@pytest.mark.slow
def test_two_processes_train_and_score_like_one(workshop, name, tmp_path, cold_cache):
    ddp = ["--trainer.devices=2", "--trainer.strategy=ddp"]
    printed = spawn(*workshop.fit_command(name, epochs=2), *ddp).out
    (folder,) = (tmp_path / "runs").iterdir()
    shared = record(folder)
    assert printed.count("Next: ") == 1
    assert shared["hardware"]["processes"] == 2
    assert shared["data"]["val"]["posts"] == 43
    run("validate", "--ckpt_path", folder / "best.ckpt", "--run_dir=alone")
    assert record(tmp_path / "alone")["scores"] == shared["scores"]
