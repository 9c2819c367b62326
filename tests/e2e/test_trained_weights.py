"""Starting from weights that another run trained: all of them, or its encoder."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from lightning.pytorch import Trainer

import zoo
from datamodules import ToxicDataModule
from datamodules.io.storage import file_sha256
from tests.helpers import embed, record, refusal, run, scores, write_table
from zoo.models.core.checkpoint import load_model

TEXTS = ["What an idiot.", "The bus was late."]
STAND_STILL = ["--model.learning_rate=1e-12", "--trainer.max_steps=1"]


@pytest.mark.parametrize("name", ["TPOSD", "FlairCRF", "TransformerClassifier"])
def test_a_new_run_starts_from_the_weights_and_leaves_their_run_alone(workshop, name):
    source = workshop.trained(name)
    before = {path: file_sha256(path) for path in source.rglob("*") if path.is_file()}
    data = workshop.rich_data("[rude]")
    run("fit", "--init_from", source, *data, *STAND_STILL, "--run_dir=new")
    for old, new in zip(load_model(source).tag(TEXTS), load_model("new").tag(TEXTS), strict=True):
        np.testing.assert_allclose(scores(new), scores(old), atol=1e-5)
    assert {path: file_sha256(path) for path in source.rglob("*") if path.is_file()} == before
    saved = record(Path("new"))
    assert saved["run_id"] != record(source)["run_id"] and saved["training"]["steps"] == 1
    assert saved["extra_data"]["init_from"]["sha256"] == before[source / "best.ckpt"]


def test_a_tagger_keeps_its_spans_when_it_starts_on_kinds(workshop):
    source = workshop.trained("ToxicRoBERTa")
    start = ["fit", "--init_from", source, *workshop.rich_data(), *STAND_STILL]
    run(*start, "--model.kinds=true", "--run_dir=new")
    (old,), (new,) = (load_model(x).tag(TEXTS[:1]) for x in (source, "new"))
    np.testing.assert_allclose(new.scores, old.scores, atol=1e-5)
    assert list(new.kind_scores) == ["long", "short"]
    assert "leave out --model.backbone" in refusal(*start, "--model.backbone=tiny/bert")


@pytest.mark.parametrize(
    "first", [["adapter_rank=2"], ["frozen_layers=1"], ["frozen_layers=2", "adapter_rank=2"]]
)
def test_a_runs_encoder_is_a_backbone(workshop, first):
    short = ["--trainer.max_steps=4", "--model.learning_rate=0.03"]
    flags = [f"--model.{flag}" for flag in first]
    run(*workshop.fit_command("TransformerClassifier"), *flags, *short, "--run_dir=first")
    tuned = embed(load_model("first").embeddings["encoder"], TEXTS)
    second = ["--model.backbone=first", "--model.adapter_rank=2", *STAND_STILL]
    run(*workshop.fit_command("BERTCRF"), *second, "--run_dir=second")
    run(*workshop.fit_command("BERTCRF"), *STAND_STILL, "--run_dir=plain")
    shutil.rmtree("first")
    inherited, plain = (
        embed(load_model(x).embeddings["encoder"], TEXTS) for x in ("second", "plain")
    )
    torch.testing.assert_close(inherited, tuned, atol=1e-4, rtol=1e-4)
    assert not torch.allclose(plain[0], tuned[0], atol=1e-3, rtol=0)
    assert record(Path("second"))["backbone"].startswith("first@")


def test_a_class_keeps_its_weights_when_another_comes_before_it(workshop):
    fit = workshop.fit_command("BiGRUCapsule", None)
    run(*fit, *workshop.rich_data("[length]"), "--run_dir=old")
    rows = [(f"post {n}", ["aaa", "long", "none", "short"][n % 4]) for n in range(40)]
    write_table(Path("more.csv"), ["text", "label"], rows)
    run("fit", "--init_from=old", "--data.train=more.csv", *STAND_STILL, "--run_dir=new")
    old, new = (load_model(x).network.head.output.weight for x in ("old", "new"))
    torch.testing.assert_close(new[1:], old)


def test_a_student_goes_on_without_its_teacher(workshop):
    source = workshop.trained("SelfTrainingStudent")
    run("fit", "--init_from", source, "--data.dataset=sample", *STAND_STILL, "--run_dir=new")
    run("fit", "--ckpt_path=new/last.ckpt", "--trainer.max_steps=2")
    config = record(Path("new"))["config"]
    assert (config["model"]["init_args"]["teacher"], config["init_from"]) == (None, str(source))


def test_sources_that_cannot_serve_are_refused(workshop):
    for name, flag, cause in [
        ("Lexicon", "--model.smoothing=1", "fixed list of words"),
        ("TPOSD", "--model.alpha=0", "leaves out the gates"),
    ]:
        assert cause in refusal(
            "fit", "--init_from", workshop.trained(name), flag, "--data.dataset=sample"
        )
    for name, cause in [("DualMRC", "after a question"), ("CharCNN", "no whole transformer")]:
        assert cause in refusal(
            *workshop.fit_command("BERTCRF"), "--model.backbone", workshop.trained(name)
        )


def test_folds_from_other_weights_are_another_run(workshop, monkeypatch):
    monkeypatch.setattr("zoo.training.folds.fit_in_new_process", lambda flags: run("fit", *flags))
    kfold = ["kfold", *workshop.fit_command("CharCNN")[1:], "--folds=2", "--run_dir=k"]
    run(*kfold)
    assert "another --init_from" in refusal(*kfold, "--init_from", workshop.trained("CharCNN"))


def test_a_resume_notices_other_kinds(workshop):
    posts = workshop.rich_data()[0].partition("=")[2]
    Path("posts.jsonl").write_text(Path(posts).read_text())
    run(
        *workshop.fit_command("CharCNN", None),
        "--data.train=posts.jsonl",
        "--model.kinds=true",
        "--run_dir=run",
    )
    Path("posts.jsonl").write_text(Path(posts).read_text().replace('"long"', '"threat"'))
    assert "other posts" in refusal("fit", "--ckpt_path=run/last.ckpt", "--trainer.max_epochs=2")


def test_a_run_of_format_1_keeps_the_measure_of_its_best_score(workshop, sample):
    model = load_model(workshop.trained("CharCNN"))
    posts = model.decode(model.score(sample["val"]))
    for post in posts:
        post.native_spans = []
    new = model.validation_score(posts)
    model.best_by_tuned = True
    assert (
        new
        < 0
        < model.task.score_posts(posts)["tuned"]["f1"]
        <= model.validation_score(posts) + 1e-9
    )


def test_a_checkpoint_with_adapters_holds_none_of_the_hubs_weights(workshop):
    run(*workshop.fit_command("BERTCRF"), "--model.adapter_rank=2", *STAND_STILL, "--run_dir=run")
    encoder = [key for key in torch.load("run/best.ckpt")["state_dict"] if ".encoder." in key]
    assert len(encoder) == 2 * 6 * 3 and all("lora_" in key for key in encoder)


def test_a_moderators_student_goes_on_without_its_teacher(workshop):
    teacher = ["--model.teacher", workshop.trained("Moderator")]
    taught = [*teacher, "--model.swaps=5", "--model.sentences=5", "--model.rare_words=5"]
    run(*workshop.fit_command("ModeratorStudent"), *taught, *STAND_STILL, "--run_dir=student")
    run("fit", "--init_from=student", *workshop.rich_data(), *STAND_STILL)


def test_a_model_that_knows_kinds_goes_on_with_spans_that_have_none(workshop):
    start = ["fit", "--data.dataset=sample", *STAND_STILL, "--run_dir=new"]
    run(*start, "--init_from", workshop.trained("Moderator"))
    assert load_model("new").task.schema.kinds == ("long", "short")


class WithPenalty(zoo.TPOSD):
    def __init__(self, penalty: float = 0.1, **kwargs):
        super().__init__(**kwargs)
        self.save_hyperparameters()

    def span_losses(self, logits, batch):
        terms, size = super().span_losses(logits, batch), logits.abs().mean()
        return {"loss": terms["loss"] + self.settings.penalty * size, "size": size}


def test_a_subclass_that_adds_a_loss_starts_from_its_parent_and_can_teach(workshop):
    source = workshop.trained("TPOSD")
    expected = load_model(source).tag(TEXTS)
    loaded, started = WithPenalty.load_from_checkpoint(source), WithPenalty(learning_rate=1e-12)
    started.init_from = source  # the backbone, which was never named, is the source's
    trainer = Trainer(max_steps=1, accelerator="cpu", logger=False, enable_checkpointing=False)
    trainer.fit(started, ToxicDataModule("sample"))
    assert "train_size" in trainer.callback_metrics
    trainer.save_checkpoint("mine.ckpt")
    for posts in (loaded.tag(TEXTS), started.tag(TEXTS), zoo.load("mine.ckpt").scored_posts(TEXTS)):
        for old, new in zip(expected, posts, strict=True):
            np.testing.assert_allclose(scores(new), scores(old), atol=1e-5)
    run(*workshop.fit_command("CharCNN"), "--model.teacher=mine.ckpt", *STAND_STILL)
