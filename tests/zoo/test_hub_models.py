"""Models from transformers score as transformers runs them."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers

import zoo
from datamodules import InputError
from tests.helpers import AWKWARD_TEXTS, record, refusal, run, write_table
from tests.tiny import BERT, ROBERTA, SIZES, XLMR, revision

TEXTS = ["What an unbelievable idiot!", "The bus was late, and you are a stupid fool", "Hi"]
BIO = ["O", "B-TOXIC", "I-TOXIC", "B-NAME"]
MULTI = "multi_label_classification"
pytestmark = pytest.mark.usefixtures("hub")


def publish(head, labels, base=BERT, config=None, **settings):
    """Saves a random model as ./theirs. Returns a function from a text to its tokens and logits."""
    torch.manual_seed(0)
    config = config or transformers.AutoConfig.from_pretrained(base)
    config.update({"id2label": dict(enumerate(labels)), "initializer_range": 0.2, **settings})
    model = getattr(transformers, f"AutoModelFor{head}Classification").from_config(config).eval()
    model.get_input_embeddings().weight.data *= 10  # so that words get different labels
    tokenizer = transformers.AutoTokenizer.from_pretrained(base)
    model.save_pretrained("theirs")
    tokenizer.save_pretrained("theirs")

    def logits_of(text):
        tokens = tokenizer(text, return_tensors="pt", return_token_type_ids=False)
        return tokens, model(**tokens).logits[0].detach()

    return logits_of


def loaded(model):
    model.setup("test")
    return model


@pytest.mark.parametrize(
    ("base", "labels", "problem", "toxic", "score"),
    [
        (BERT, BIO, None, "TOXIC", lambda x: x.softmax(0)[1:3].sum()),
        (ROBERTA, BIO, None, ["B-TOXIC"], lambda x: x.softmax(0)[1:3].sum()),
        (XLMR, ["ok", "rude", "vile"], MULTI, ["rude", "vile"], lambda x: x[1:].max().sigmoid()),
        (BERT, ["toxic"], None, None, lambda x: x[0].sigmoid()),
    ],
)
def test_a_word_scores_as_its_first_token(base, labels, problem, toxic, score):
    logits_of = publish("Token", labels, base, problem_type=problem)
    for post in loaded(zoo.HubTagger("theirs", toxic)).tag(TEXTS):
        tokens, logits = logits_of(post.example.text)
        expected = [score(logits[tokens.char_to_token(start)]) for start, _ in post.words]
        np.testing.assert_allclose(post.scores, expected, atol=1e-4)


def test_a_word_can_score_as_the_mean_of_its_tokens():
    _, logits = publish("Token", BIO)("zzyzx")
    (post,) = loaded(zoo.HubTagger("theirs", "NAME", subwords="mean")).tag(["zzyzx"])
    np.testing.assert_allclose(post.scores, [logits[1:-1].softmax(1)[:, 3].mean()], atol=1e-4)


def test_native_tags_are_the_likeliest_labels_and_a_long_post_is_whole():
    logits_of = publish("Token", BIO)
    model = loaded(zoo.HubTagger("theirs", "TOXIC"))
    (post,) = model.tag([text := " ".join(TEXTS * 2)])
    tokens, logits = logits_of(text)
    likeliest = [int(logits[tokens.char_to_token(start)].argmax()) for start, _ in post.words]
    assert len(set(likeliest)) > 2
    assert post.tags.tolist() == [[0, 1, 2, 0][label] for label in likeliest]
    long = model.tag(AWKWARD_TEXTS)[-1]
    assert long.words[-1][1] == len(AWKWARD_TEXTS[-1]) and long.scores.all()


@pytest.mark.parametrize(
    ("labels", "problem", "toxic", "score"),
    [
        (["ok", "rude", "vile"], None, ["rude", "vile"], lambda x: x.softmax(0)[1:].sum()),
        (["ok", "rude", "vile"], MULTI, ["rude", "vile"], lambda x: x[1:].max().sigmoid()),
        (["toxic"], None, None, lambda x: x[0].sigmoid()),
        (["toxic"], "regression", None, lambda x: x[0].clamp(0, 1)),
    ],
)
def test_a_post_scores_as_its_toxic_labels(labels, problem, toxic, score):
    logits_of = publish("Sequence", labels, ROBERTA, problem_type=problem)
    found = [post.score for post in loaded(zoo.HubClassifier("theirs", toxic)).tag(TEXTS)]
    np.testing.assert_allclose(found, [score(logits_of(text)[1]) for text in TEXTS], atol=1e-4)


@pytest.mark.parametrize("padding", [None, 1])
def test_a_decoder_is_read_at_the_end_of_each_post(padding):
    config = transformers.GPT2Config(vocab_size=1200, pad_token_id=padding, **SIZES)
    logits_of = publish("Sequence", ["ok", "rude"], ROBERTA, config)
    found = [post.score for post in loaded(zoo.HubClassifier("theirs", "rude")).tag(TEXTS)]
    np.testing.assert_allclose(found, [logits_of(x)[1].softmax(0)[1] for x in TEXTS], atol=1e-4)


def test_its_labels_can_stand_for_the_datas_classes():
    logits_of = publish("Sequence", ["a", "b", "c"])
    rows = [(text, "XYZ"[logits_of(text)[1].argmax()]) for text in TEXTS]
    write_table(Path("posts.csv"), ["text", "label"], rows)
    flags = ["--model=zoo.HubClassifier", "--model.name=theirs", "--data.test=posts.csv"]
    assert "accuracy 100.00" in run("test", *flags, "--model.labels={a: X, b: Y, c: Z}").out


def test_it_lands_on_the_leaderboard_under_its_revision():
    flags = [f"--model.name={ROBERTA}", "--model.toxic_labels=LABEL_1", "--data.dataset=sample"]
    for command in ("validate", "test"):
        run(command, "--model=zoo.HubClassifier", *flags, "--run_dir=runs/theirs")
    saved = record(Path("runs/theirs"))
    assert saved["backbone"] == f"{ROBERTA}@{revision(ROBERTA)}"
    assert saved["scores"].keys() == {"val", "test"}
    (board,) = json.loads(run("leaderboard", "--no_published", "--format=json").out)["boards"]
    (row,) = (row for row in board["rows"] if row["name"] == "runs/theirs")
    assert (row["source"], row["f1"]) == ("rescored", saved["scores"]["test"]["native"]["f1"])


@pytest.mark.parametrize(
    ("command", "flags", "cause"),
    [
        ("test", [], "has the labels O, B-TOXIC, I-TOXIC, B-NAME"),
        ("test", ["--model.toxic_labels=rude"], "no label 'rude'; theirs has the labels O, B-"),
        ("test", ["--model.toxic_labels=[O, TOXIC, NAME]"], "not all can be toxic"),
        ("test", [f"--model.name={BERT}"], "is a BertModel"),
        ("test", [f"--model.name={ROBERTA}"], "zoo.HubClassifier a sequence classifier"),
        ("fit", [], "only for scoring"),
    ],
)
def test_mistakes_are_named(command, flags, cause):
    publish("Token", BIO)
    model = ["--model=zoo.HubTagger", "--model.name=theirs"]
    assert cause in refusal(command, *model, *flags, "--data.dataset=sample")
    assert not Path("runs").exists()


def test_a_models_own_code_never_runs():
    publish("Token", BIO)
    Path("theirs/own.py").write_text("open('ran', 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    Path("theirs/config.json").write_text(json.dumps(config))
    assert "custom code" in refusal("test", "--model=zoo.HubTagger", "--model.name=theirs")
    assert not Path("ran").exists()


@pytest.mark.parametrize("model_type", ["bert", "roberta", "xlm-roberta", "deberta-v2"])
def test_a_model_without_a_tokenizer_is_told_so(model_type):
    transformers.AutoConfig.for_model(model_type).save_pretrained("theirs")
    with pytest.raises(InputError, match=r"(?s)theirs has no tokenizer.*--model\.name"):
        loaded(zoo.HubClassifier("theirs"))
