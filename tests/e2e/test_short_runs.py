"""A smoke run does work in step with its batches, and not with the corpus."""

import shutil
from pathlib import Path

import pytest

from datamodules.examples import Example, gold_spans
from tests import tiny
from tests.helpers import record, run, write_posts, write_table

POSTS = [Example("", f"idiot number {n}", gold_spans(range(5))) for n in range(1000)]
SMOKE = ["--trainer.limit_train_batches=3", "--trainer.limit_val_batches=1"]


@pytest.mark.parametrize("limits", [["--trainer.fast_dev_run=true"], SMOKE])
def test_only_the_batches_that_run_are_encoded(workshop, cold_cache, limits):
    data = [f"--data.train={write_posts(Path('posts.csv'), POSTS)}", "--model.alpha=0"]
    run(*workshop.fit_command("TPOSD", None), *data, *limits)
    entries = list(cold_cache.glob("features-*/*/*/*"))
    assert 0 < len(entries) <= 2 * 4 * 8  # layers, batches, posts


def test_pretraining_and_labelling_take_a_sample(workshop):
    rows = [(f"other text {n}", ["negative", "neutral", "positive"][n % 3]) for n in range(900)]
    write_table(Path("other.csv"), ["text", "label"], rows)
    for name, setting, texts in [
        ("TPOSD", "sentiment_corpus", 200),
        ("SelfTrainingStudent", "unlabelled", 3 * 8),
    ]:
        fit = [*workshop.fit_command(name), f"--model.{setting}=other.csv", *SMOKE]
        assert "cut short" in run(*fit, f"--run_dir={name}").err
        assert [x["texts"] for x in record(Path(name))["extra_data"].values()] == [texts]


@pytest.mark.parametrize("name", ["ToxicRoBERTa", "CharCNN"])
def test_gradients_are_clipped_in_mixed_precision(workshop, name):
    clipped = ["--trainer.precision=bf16-mixed", "--trainer.gradient_clip_val=1"]
    run(*workshop.fit_command(name), *clipped, *SMOKE, "--run_dir=run")
    assert record(Path("run"))["training"]["steps"] == 3


def test_english_vectors_under_another_language_get_a_warning(workshop, hub, tmp_path):
    english = shutil.copytree(tiny.snapshot(hub, tiny.BERT), tmp_path / "bert-base-uncased")
    fit = [*workshop.fit_command("BiGRUCapsule"), f"--model.vectors={english}", *SMOKE]
    assert "knows English only" in run(*fit, "--model.language=tr").err
    assert "knows English only" not in run(*fit).err
