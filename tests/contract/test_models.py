"""What every name in the model table must do."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from lightning.pytorch import Trainer

import zoo
from datamodules import ToxicDataModule
from datamodules.examples import OFFENSIVE, Example, gold_spans
from tests.helpers import AWKWARD_TEXTS, record, run, scores, whole_batch
from zoo.models.core.checkpoint import load_model

pytestmark = pytest.mark.parametrize("name", zoo.MODELS)


@pytest.fixture
def model(workshop, name):
    return load_model(workshop.trained(name) / "best.ckpt")


def training_posts(model, sample):
    """The sample, with all that the model knows of kinds and labels."""
    kind = next(iter(model.task.schema.kinds), None)
    return [
        replace(
            post,
            spans=tuple(span._replace(kind=kind) for span in post.spans),
            labels=dict.fromkeys(model.task.schema.labels, float(post.offensive)),
        )
        for post in sample["train"]
    ]


def test_it_learns(workshop, name):
    # Flagging nothing scores 0.49 on the sample's validation spans, and guessing 0.5 on its labels.
    scores = record(workshop.trained(name))["scores"]["val"]
    assert scores.get("tuned", scores["native"])["f1"] > 0.6


def test_gradients_reach_every_trainable_parameter(model, sample):
    model.train().losses(whole_batch(model, training_posts(model, sample)[:12]))["loss"].backward()
    for key, weight in model.named_parameters():
        assert (weight.grad is not None) == weight.requires_grad, key
        if weight.requires_grad:
            assert weight.grad.isfinite().all(), key
            # Softmax cancels the bias of attention keys.
            assert weight.grad.any() or key.endswith("key.bias"), key


def test_a_batch_of_one_word_trains(model):
    post = Example("", "idiot", gold_spans(range(5)), {OFFENSIVE: 1})
    loss = model.train().losses(whole_batch(model, [post]))["loss"]
    loss.backward()
    assert loss.isfinite()


def test_a_post_that_nobody_annotated_gives_no_gradient(model, sample):
    def gradients(posts):
        model.zero_grad()
        model.losses(whole_batch(model, posts))["loss"].backward()
        return [x.grad.clone() for x in model.parameters() if x.requires_grad]

    known = training_posts(model, sample)[:4]
    torch.testing.assert_close(gradients([*known, Example("", "What an idiot")]), gradients(known))


def test_batching_and_the_cache_change_nothing(model, sample):
    texts = [example.text for example in sample["test"][:12]] + AWKWARD_TEXTS[-1:]
    for together, cached, text in zip(
        model.tag(texts), model.tag(texts, cached=True), texts, strict=True
    ):
        (alone,) = model.tag([text])
        np.testing.assert_allclose(scores(together), scores(alone), atol=2e-4)
        np.testing.assert_allclose(scores(cached), scores(alone), atol=2e-4)


def test_any_text_gives_one_sound_result(model):
    posts = model.tag(AWKWARD_TEXTS)
    assert [post.example.text for post in posts] == AWKWARD_TEXTS
    assert all(0 <= score <= 1 for post in posts for score in scores(post))
    if not model.task.marks_words:
        assert not posts[0].offensive
        return
    for post in posts:
        assert {len(x) for x in (post.scores, *post.kind_scores.values())} == {len(post.words)}
        for spans in (post.spans, post.native_spans):
            edges = [0, *(edge for span in spans for edge in span), len(post.example.text)]
            assert edges == sorted(edges)
    assert posts[-1].words[-1][1] == len(AWKWARD_TEXTS[-1])


def test_test_predict_and_tagging_agree(workshop, name, model, sample):
    folder = workshop.trained(name)
    tested = (
        folder / ("spans-pred.txt" if model.task.marks_words else "labels-pred.csv")
    ).read_text()
    assert run("predict", "--ckpt_path", folder / "best.ckpt").out == tested
    assert model.task.format_posts(model.tag(example.text for example in sample["test"])) == tested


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
        np.testing.assert_array_equal(scores(before), scores(after))
        assert fresh.task.format_posts([before]) == fresh.task.format_posts([after])


def test_its_checkpoint_and_its_bundle_detect_as_it_tests(workshop, name, model, sample):
    folder = workshop.trained(name)
    tested = folder / ("spans-pred.txt" if model.task.marks_words else "labels-pred.csv")
    posts = (json.dumps({"id": post.id, "text": post.text}) for post in sample["test"])
    Path("posts.jsonl").write_text("\n".join(posts))
    run("export", folder / "best.ckpt", "bundle")
    expected = [post.score for post in model.tag(AWKWARD_TEXTS)]
    for source in (folder / "best.ckpt", "bundle"):
        detected = run("detect", "posts.jsonl", "--model", source, "--format=semeval").out
        assert detected == tested.read_text()
        found = [post.score for post in zoo.load(source, threads=1).predict(AWKWARD_TEXTS)]
        np.testing.assert_allclose(found, expected, atol=2e-4)
    texts = [post.text for post in sample["test"]]
    for ours, theirs in zip(model.tag(texts), zoo.load("bundle").scored_posts(texts), strict=True):
        np.testing.assert_allclose(scores(theirs), scores(ours), atol=2e-4)
    run("export", "bundle", "int8", "--int8")
    for detector in (zoo.load(x, threads=1) for x in ("bundle", "int8")):
        for text, together in zip(texts, detector.scored_posts(texts), strict=True):
            (alone,) = detector.scored_posts([text])
            np.testing.assert_allclose(scores(together), scores(alone), atol=1e-5)


@pytest.mark.slow
def test_two_processes_train_and_score_like_one(workshop, name, tmp_path, cold_cache, loopback):
    ddp = ["--trainer.devices=2", "--trainer.strategy=ddp_fork"]  # which spares the imports
    printed = run(*workshop.fit_command(name, epochs=2), *ddp).out
    (folder,) = (tmp_path / "runs").iterdir()
    shared = record(folder)
    assert printed.count("Next: ") == 1
    assert shared["hardware"]["processes"] == 2
    assert shared["data"]["val"]["posts"] == 43
    run("validate", "--ckpt_path", folder / "best.ckpt", "--run_dir=alone")
    assert record(tmp_path / "alone")["scores"] == shared["scores"]
