import json

import pytest
import torch

import zoo
from datamodules import InputError
from datamodules.examples import Example, gold_spans
from datamodules.text.words import split_words
from tests.helpers import attempt, record, refusal, run
from zoo.distillation.teacher import Teacher
from zoo.layers.dropout import SequenceDropout
from zoo.models.core.checkpoint import load_model


def test_the_student_never_sees_a_disguised_test_post_and_labels_once(
    workshop, sample, tmp_path, monkeypatch
):
    fresh = ["The plumber is an idiot.", "Rain fell on the quay."]
    disguised = "  ".join(word.text for word in split_words(sample["test"][0].text)).swapcase()
    (tmp_path / "texts.txt").write_text("\n".join([disguised, *fresh, sample["train"][0].text]))
    fit = [*workshop.fit_command("SelfTrainingStudent"), "--model.unlabelled=texts.txt"]
    seen, word_labels = [], zoo.SelfTrainingStudent.word_labels
    monkeypatch.setattr(
        zoo.SelfTrainingStudent,
        "word_labels",
        lambda self, e, words: seen.append(e) or word_labels(self, e, words),
    )
    assert "the leak filter removed 1 texts" in run(*fit, "--run_dir=run").err
    validation = {e.text for e in sample["val"]}  # seen for the validation loss
    trained_on = [e.text for e in seen if e.text not in validation]
    assert trained_on == [e.text for e in sample["train"]] + fresh
    assert record(tmp_path / "run")["extra_data"]["model-labelled"]["removed_by_leak_filter"] == 1
    monkeypatch.setattr(Teacher, "_answers", lambda *_: pytest.fail("labelled again"))
    run(*fit)


def test_gold_words_are_smoothed_and_unsure_words_are_masked():
    model, words = zoo.SelfTrainingStudent(), split_words("a big fool")
    soft = torch.tensor([[0.9, 0.1], [0.35, 0.65], [0.2, 0.8]])
    taught = model.targets(Example("", "a big fool", soft_scores=soft[:, 1].numpy()), words)
    assert taught["classes"] == pytest.approx(soft.numpy())
    assert taught["weights"].tolist() == [1, 0, 1]
    gold = model.targets(Example("", "a big fool", gold_spans(range(2, 10))), words)
    assert gold["classes"][:, 1] == pytest.approx([0.075, 0.925, 0.925])
    assert gold["weights"] == pytest.approx([1, 0.5**0.5, 0.5**0.5])


def test_the_student_takes_its_teachers_backbone(workshop):
    teacher = str(workshop.trained("ToxicRoBERTa") / "best.ckpt")
    assert zoo.SelfTrainingStudent(teacher=teacher).backbone == "tiny/roberta"


@pytest.mark.parametrize(
    ("flags", "stack"),
    [
        (["backbone=null", "language_models=[]"], {"vectors", "byte_pairs"}),
        (
            ["backbone=null", "vectors=null", "byte_pairs=null"],
            {"language_model_1", "language_model_2"},
        ),
        (["language_models=[]", "vectors=null", "byte_pairs=null"], {"encoder"}),
    ],
)
def test_any_subset_of_the_stack(workshop, tmp_path, flags, stack):
    run(*workshop.fit_command("FlairCRF"), *(f"--model.{flag}" for flag in flags), "--run_dir=run")
    run("test", "--ckpt_path=run/best.ckpt")
    assert set(record(tmp_path / "run")["embeddings"]) == stack


def test_an_empty_stack_is_refused():
    with pytest.raises(InputError, match="empty"):
        zoo.FlairCRF(backbone=None, language_models=[], vectors=None, byte_pairs=None)


def test_tuning_roberta_in_the_stack(workshop):
    run(*workshop.fit_command("FlairCRF"), "--model.frozen_layers=0", "--run_dir=run")
    tuned = load_model("run/best.ckpt").embeddings["encoder"].tuned
    frozen = load_model(workshop.trained("FlairCRF") / "best.ckpt").embeddings["encoder"].frozen
    assert not tuned.encoder.layer[0].output.dense.weight.equal(
        frozen.encoder.layer[0].output.dense.weight
    )


def test_the_record_names_what_the_stand_ins_were_trained_on(workshop):
    extra = record(workshop.trained("FlairCRF"))["extra_data"]
    assert {name: x["source"] for name, x in extra.items()} == dict.fromkeys(
        ["language_model_1", "language_model_2", "byte_pairs"], "sample"
    )


def test_tuning_a_language_model_improves_it_and_keeps_out_test_posts(workshop, sample, tmp_path):
    start = workshop.language_model("backward")
    (tmp_path / "texts.txt").write_text("\n".join(e.text for e in sample["train"] + sample["test"]))
    tune = [
        "train-lm",
        "texts.txt",
        "--data.dataset=sample",
        "--tune",
        start,
        "--sequence_length=20",
    ]
    assert "too small" in refusal(*tune, "--output=lm")
    assert run(*tune, "--output=lm", "--batch_size=4", "--learning_rate=5").out.count("\n") == 1
    before, after = (
        json.loads((folder / "origin.json").read_text()) for folder in (start, tmp_path / "lm")
    )
    assert (after["texts"], after["removed_by_leak_filter"]) == (166, 42)
    assert after["perplexity"] < 0.8 * before["perplexity"]


def test_a_stopped_language_model_resumes_at_its_last_whole_checkpoint(monkeypatch, tmp_path):
    train = ["train-lm", "sample", "--data.dataset=sample", "--direction=forward", "--output=lm"]
    train += ["--hidden_size=8", "--batch_size=2", "--learning_rate=1", "--epochs=4"]
    epochs = []

    def end_of_epoch(model):
        epochs.append(model)
        if len(epochs) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("flair.models.LanguageModel.generate_text", end_of_epoch)
    assert attempt(*train).code == 130
    (newest,) = tmp_path.glob("lm/*/epoch_2.pt")
    newest.write_bytes(newest.read_bytes()[:500])
    run(*train)
    assert len(epochs) == 3 + 3
    assert sorted(x.name for x in tmp_path.glob("lm/*")) == ["best-lm.pt", "origin.json"]


def test_word_and_locked_dropout_drop_whole_rows_and_columns():
    torch.manual_seed(0)
    words = torch.ones(4, 30, 20)
    for dropout, axis in ((SequenceDropout(0, 0.5, 0), 2), (SequenceDropout(0, 0, 0.5), 1)):
        dropped = dropout(words) == 0
        assert dropped.any(axis).equal(dropped.all(axis)) and 0.3 < dropped.float().mean() < 0.7
        assert dropout.eval()(words).equal(words)


def test_warmup_and_no_encoder_dropout(workshop):
    flags = ["--model.warmup=0.1", "--model.encoder_dropout=false", "--run_dir=run"]
    run(*workshop.fit_command("ToxicRoBERTa"), *flags)
    (schedule,) = torch.load("run/best.ckpt")["lr_schedulers"]
    assert (schedule["last_epoch"], schedule["_last_lr"]) == (21, [0])
    stack, head = load_model("run/best.ckpt").train().network
    assert head.training and not stack["encoder"].tuned.training
