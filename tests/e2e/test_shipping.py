"""Making a run's checkpoint small enough to ship."""

import shutil
from pathlib import Path

import numpy as np
import torch

import zoo
from results.ship import for_shipping
from tests.helpers import refusal, run
from zoo.models.core import shared_backbone
from zoo.models.core.checkpoint import load_model

TEXTS = ["What an idiot.", "The bus was late."]
SHORT = ["--trainer.max_steps=4", "--model.learning_rate=0.03"]


def test_a_stack_on_a_trained_backbone_ships_small_and_scores_the_same(workshop):
    backbone = [*workshop.fit_command("TransformerClassifier"), "--model.adapter_rank=2"]
    run(*backbone, *SHORT, "--run_dir=backbone")
    run(*workshop.fit_command("FlairCRF"), "--model.backbone=backbone", *SHORT, "--run_dir=run")
    shutil.rmtree("backbone")
    torch.save(for_shipping(Path("run")), "shipped.ckpt")

    trained, shipped = load_model("run"), load_model("shipped.ckpt")
    assert trained.network.projection.change.weight.any()
    stored = torch.load("shipped.ckpt")
    assert stored["state_dict"]["network.projection.change.weight"].untyped_storage().nbytes() == 4
    inherited = stored["toxic_zoo"]["embeddings"]["encoder"][1]["parent"]["weights"]
    assert {weight.dtype for weight in inherited.values()} == {torch.float16}
    assert shipped.embeddings["encoder"].cacheable != trained.embeddings["encoder"].cacheable

    expected = np.hstack([post.scores for post in trained.tag(TEXTS)])
    for posts, tolerance in [
        (zoo.load("run").scored_posts(TEXTS), 1e-5),
        (shipped.tag(TEXTS), 5e-3),
    ]:
        np.testing.assert_allclose(np.hstack([x.scores for x in posts]), expected, atol=tolerance)
    run("fit", "--init_from=shipped.ckpt", "--data.dataset=sample", *SHORT, "--run_dir=further")
    assert load_model("further").network.projection.change.weight.any()


def test_the_backbone_ships_once_and_a_users_checkpoint_holds_its_own(workshop, monkeypatch):
    def train_backbone(seed):
        flags = ["--model.adapter_rank=2", f"--seed_everything={seed}", f"--run_dir={seed}"]
        run(*workshop.fit_command("TransformerClassifier"), *flags, *SHORT)
        torch.save(for_shipping(Path(str(seed))), backbone)

    (backbone := Path("toxic-backbone/best.ckpt")).parent.mkdir()
    monkeypatch.setattr(shared_backbone, "_FILE", backbone)
    train_backbone(1)
    on_backbone = ["--model.backbone=toxic-backbone", "--model.adapter_rank=2", *SHORT]
    run(*workshop.fit_command("ToxicRoBERTa"), *on_backbone, "--run_dir=run")
    torch.save(for_shipping(Path("run")), "shipped.ckpt")
    stored = torch.load("shipped.ckpt")["toxic_zoo"]["embeddings"]["encoder"][1]
    assert list(stored["parent"]) == ["label"]
    np.testing.assert_allclose(scores_of("shipped.ckpt"), scores_of("run"), atol=5e-3)

    run("fit", "--init_from=shipped.ckpt", "--data.dataset=sample", *SHORT, "--run_dir=mine")
    before = scores_of("mine")
    train_backbone(2)
    np.testing.assert_array_equal(scores_of("mine"), before)
    assert "another toxic-backbone" in refusal("detect", "--model=shipped.ckpt", "--text=Hi")


def scores_of(source):
    return np.hstack([post.scores for post in zoo.load(source).scored_posts(TEXTS)])
