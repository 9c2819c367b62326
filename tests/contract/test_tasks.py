"""Every tagger with kinds, and every classifier with classes and with labels."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import zoo
from datamodules.examples import Example, Gold, GoldSpan
from tests.helpers import record, refusal, run, scores, whole_batch
from zoo.models.core.checkpoint import load_model

TAGGERS = [x for x in zoo.MODELS if getattr(zoo, x).gold == Gold.SPANS and x != "Lexicon"]
CLASSIFIERS = [name for name in zoo.MODELS if getattr(zoo, name).gold == Gold.LABELS]
TEXTS = ["What an idiot.", "", "The bus was late, you pathetic fool."]


def assert_the_bundle_agrees(model):
    run("export", "run", "bundle")
    for ours, theirs in zip(model.tag(TEXTS), zoo.load("bundle").scored_posts(TEXTS), strict=True):
        np.testing.assert_allclose(scores(theirs), scores(ours), atol=2e-4)


def gradients(model, posts, part):
    model.zero_grad()
    model.losses(whole_batch(model, posts))["loss"].backward()
    return part.weight.grad.flatten(1).abs().sum(1) > 0


@pytest.mark.parametrize("name", TAGGERS)
def test_a_tagger_learns_kinds(workshop, name):
    own_corpora = {
        "TPOSD": ["--model.sentiment_corpus=sample"],
        "PreTrainOWE": ["--model.opinion_corpus=sample"],
        **{x: ["--model.unlabelled=sample"] for x in ("IITK", "SelfTrainingStudent")},
    }
    fit = [*workshop.fit_command(name, None), *workshop.rich_data(), *own_corpora.get(name, [])]
    run(*fit, "--model.kinds=true", "--trainer.limit_train_batches=2", "--run_dir=run")
    model = load_model("run")
    assert set(record(Path("run"))["scores"]["val"]["tuned"]["kinds"]["long"]) >= {"f1", "recall"}
    (span,) = zoo.load("run", threshold=0).predict(TEXTS[:1])[0].spans
    assert span.kind in ("long", "short")

    def kind_loss(kind):
        post = Example("", "What an idiot", (GoldSpan(8, 13, kind),))
        return model.losses(whole_batch(model, [post]))["kinds"]

    assert kind_loss("short") > 0 and kind_loss(None) == 0
    if name in ("CharCNN", "BiLSTMCRF"):  # a CharacterNGrams, and the CRF's script
        assert_the_bundle_agrees(model)


def test_kinds_are_refused_where_they_cannot_be_learned(workshop):
    assert "cannot learn kinds" in refusal(*workshop.fit_command("Lexicon"), "--model.kinds=true")
    assert "no training span" in refusal(*workshop.fit_command("CharCNN"), "--model.kinds=true")


def test_the_moderator_needs_both_spans_and_labels(workshop):
    rows = ({"text": f"idiot {n}", "spans": [[0, 5]]} for n in range(20))
    Path("spans.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "with labels" in refusal(
        *workshop.fit_command("Moderator", None), "--data.train=spans.jsonl"
    )


@pytest.mark.parametrize("name", CLASSIFIERS)
@pytest.mark.parametrize(
    ("columns", "names"),
    [("[length]", ["long", "none", "short"]), ("[rude, civil]", ["civil", "rude"])],
)
def test_a_classifier_learns_classes_or_labels(workshop, name, columns, names):
    run(*workshop.fit_command(name, None, epochs=3), *workshop.rich_data(columns), "--run_dir=run")
    run("test", "--ckpt_path=run")
    tested = record(Path("run"))["scores"]["test"]["native"]
    assert list(tested["classes"]) == names
    gold = [workshop.folder / "rich-test.jsonl", "run", f"--data.label_columns={columns}"]
    assert json.loads(run("score", *gold, "--json").out) == tested
    assert names[0] in run("analyze", *gold, "--output=errors.html").out
    (board,) = json.loads(run("leaderboard", "run", "--no_published", "--format=json").out)[
        "boards"
    ]
    row = next(row for row in board["rows"] if row["name"] == "run")
    assert (row["source"], row["f1"]) == ("rescored", pytest.approx(tested["f1"]))

    detected = run("detect", gold[0], "--model=run", "--format=semeval").out
    assert detected == Path("run/labels-pred.csv").read_text()
    prediction = zoo.load("run").predict(TEXTS)[0]
    assert list(prediction.attributes) == names
    assert prediction.score == max(prediction.attributes.values())
    if columns == "[length]":
        assert sum(prediction.attributes.values()) == pytest.approx(1)
        assert prediction.attributes[prediction.label] == prediction.score
    assert_the_bundle_agrees(load_model("run"))
    assert "the model knows" in refusal(
        "test", "--ckpt_path=run", "--data.dataset=sample", "--data.label_columns=null"
    )


def test_one_network_gives_spans_kinds_and_labels(workshop):
    folder = workshop.trained("Moderator")
    seen = workshop.folder / "rich-train.jsonl"  # a tiny random encoder cannot know new insults
    run("test", "--ckpt_path", folder / "last.ckpt", f"--data.test={seen}", "--run_dir=seen")
    tested = record(Path("seen"))["scores"]["test"]
    assert tested["labels"]["f1"] > 0.9 and tested["tuned"]["kinds"]["short"]["f1"] > 0.7
    rude, civil = zoo.load(folder / "last.ckpt").predict(["What an idiot.", "The bus was late."])
    assert [(span.text, span.kind) for span in rude.spans] == [("idiot", "short")]
    assert rude.attributes["rude"] > 0.5 > civil.attributes["rude"]
    assert rude.redact() == "What an *****."


def test_each_half_of_a_joint_model_is_scored_and_written_alone(workshop):
    folder = workshop.trained("Moderator")
    run("predict", "--ckpt_path", folder, "--output=labels.csv")
    assert Path("labels.csv").read_text() == (folder / "labels-pred.csv").read_text()
    rows = map(json.loads, (workshop.folder / "rich-test.jsonl").read_text().splitlines())
    labels = ({key: row[key] for key in ("text", "rude", "civil")} for row in rows)
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, labels)))
    scored = run("score", "gold.jsonl", folder, "--data.label_columns=[rude, civil]", "--json")
    assert json.loads(scored.out) == record(folder)["scores"]["test"]["labels"]
    run("test", "--ckpt_path", folder, "--data.dataset=sample", "--run_dir=other")
    assert set(record(Path("other"))["scores"]["test"]) == {"tuned", "native"}
    run("ensemble", folder, folder, "--method=mean", "--run_dir=mean")
    assert set(record(Path("mean"))["scores"]["test"]) == {"tuned", "labels"}


def test_an_unknown_target_gives_no_gradient(workshop):
    model = load_model(workshop.trained("Moderator"))
    words, post = model.network.word_head[-1], model.network.post_head[-1]
    known = Example("", "What an idiot", (GoldSpan(8, 13, "short"),), {"rude": 1, "civil": 0})
    assert gradients(model, [known], words).all() and gradients(model, [known], post).all()
    assert not gradients(model, [replace(known, spans=None)], words).any()
    assert not gradients(model, [replace(known, labels={})], post).any()
    assert gradients(model, [replace(known, labels={"civil": 0})], post).tolist() == [True, False]
    without_kind = replace(known, spans=(GoldSpan(8, 13),))
    assert gradients(model, [without_kind], words).tolist() == [True, False, False]
    assert gradients(model, [replace(known, spans=())], words).any()
