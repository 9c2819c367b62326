import json
import random

import numpy as np
import pytest
import torch
from sklearn import metrics

import zoo
from tests.helpers import refusal, run, write_table
from zoo.layers.capsules import Capsules
from zoo.layers.onlstm import ONLSTM
from zoo.metrics import score_labels
from zoo.models.core.checkpoint import load_model
from zoo.text.tweets import clean_tweet


@pytest.mark.parametrize(
    ("tweet", "language", "words"),
    [
        ("You're WRONG, aren't you?!", "en", "you are wrong are not you"),
        ("#BuildTheWall #fakenews", "en", "build the wall fake news"),
        ("so 😂", "en", "so face with tears of joy"),
        ("fish &amp; chips", "en", "fish chips"),
        ("Han's #godmorgen, på Ærø!", "da", "han s godmorgen på ærø"),
    ],
)
def test_tweets_are_cleaned_as_in_the_paper(tweet, language, words):
    assert clean_tweet(tweet, language).split() == words.split()


def test_a_run_of_mentions_is_cut_to_three():
    assert len(clean_tweet("@USER " * 9 + "no", "en").split()) == 4
    assert "@" not in clean_tweet("@USER no", "en")


def test_capsules_route_as_a_plain_loop_over_the_real_words_does():
    torch.manual_seed(0)
    layer, states = Capsules(5, capsules=3, size=4, routings=3), torch.randn(1, 6, 5)
    predictions = layer.predict(states[0, :4]).reshape(4, 3, 4).detach().numpy()
    logits = np.zeros((4, 3))
    for _ in range(3):
        coupling = np.exp(logits) / np.exp(logits).sum(1, keepdims=True)
        outputs = []
        for j in range(3):
            total = sum(coupling[i, j] * predictions[i, j] for i in range(4))
            norm = np.linalg.norm(total)
            outputs.append(norm**2 / (1 + norm**2) * total / norm)
            logits[:, j] += predictions[:, j] @ outputs[j]
    routed = layer(states, torch.arange(6)[None] < 4)
    np.testing.assert_allclose(routed[0].detach(), np.hstack(outputs), atol=1e-5)


def test_ordered_neurons_keep_high_memory_and_overwrite_low():
    layer = ONLSTM(1, 3).requires_grad_(False)
    for weight in layer.parameters():
        weight.zero_()
    output, master_forget, master_input = (layer.from_word.bias[3 * n :][:3] for n in (2, 4, 5))
    output += 30
    master_forget[1] = master_input[1] = 30  # F = (0, 1, 1) and I = (1, 0, 0)
    layer.from_word.weight[9:12] = 1
    states = layer(torch.tensor([[[2.0], [-0.5]]]), torch.ones(1, 2, dtype=torch.bool))
    expected = [[np.tanh(np.tanh(word)), 0, 0] for word in (2.0, -0.5)]
    np.testing.assert_allclose(states[0], expected, atol=1e-6)


@pytest.mark.parametrize(
    ("cell", "pooling"), [("onlstm", "attention"), ("gru", "convolution"), ("lstm", "capsule")]
)
def test_each_variant_ignores_padding_and_exports(workshop, cell, pooling):
    flags = [f"--model.cell={cell}", f"--model.pooling={pooling}", "--trainer.max_steps=3"]
    run(*workshop.fit_command("RecurrentClassifier"), *flags, "--run_dir=.")
    model = load_model("best.ckpt")
    padded, _ = model.tag(["You fool", "The bus was late again, and nobody told us why."])
    assert padded.score == pytest.approx(model.tag(["You fool"])[0].score, abs=1e-5)
    run("export", "best.ckpt", "bundle")
    assert zoo.load("bundle").predict(["You fool"])[0].score == pytest.approx(
        padded.score, abs=1e-4
    )


@pytest.mark.parametrize("share_flagged", [0, 0.3, 1])
def test_the_label_metric_agrees_with_scikit_learn(share_flagged):
    generator = random.Random(0)
    gold, predicted = ([generator.random() < p for _ in range(99)] for p in (0.4, share_flagged))
    score = score_labels(predicted, gold)
    expected = metrics.precision_recall_fscore_support(
        gold, predicted, average="macro", zero_division=0
    )
    assert (score.precision, score.recall, score.f1) == pytest.approx(expected[:3])
    assert score.accuracy == pytest.approx(metrics.accuracy_score(gold, predicted))
    matrix = [list(row.values()) for row in score.confusion.values()]
    assert matrix == metrics.confusion_matrix(gold, predicted).tolist()


def test_score_takes_label_files_in_any_order(tmp_path):
    rows = [("a", "x", "OFF"), ("b", "y", "NOT"), ("c", "z", "NOT")]
    write_table(tmp_path / "gold.csv", ["id", "text", "label"], rows)
    (tmp_path / "mine.csv").write_text("c,OFF\nb,NOT\na,OFF\n")
    score = json.loads(run("score", "gold.csv", "mine.csv", "--json").out)
    assert (score["f1"], score["posts"]) == (pytest.approx(2 / 3), 3)
    assert score["confusion"] == {"NOT": {"NOT": 1, "OFF": 1}, "OFF": {"NOT": 0, "OFF": 1}}
    (tmp_path / "mine.csv").write_text("c,OFF\nb,NOT\n")
    assert "1 missing ('a')" in refusal("score", "gold.csv", "mine.csv")
    (tmp_path / "mine.csv").write_text("c,MAYBE\n")
    assert "mine.csv, line 1: unknown label" in refusal("score", "gold.csv", "mine.csv")
    for content in ("", "My labels\nc,OFF\n"):
        (tmp_path / "mine.csv").write_text(content)
        assert "mine.csv, line 1: expected" in refusal("score", "gold.csv", "mine.csv")


def test_calling_everything_not_gives_the_published_score(corpora, tmp_path):
    gold = corpora.root / "offenseval2020/en/test_a_labels.csv"
    (tmp_path / "not.csv").write_text(gold.read_text().replace("OFF", "NOT"))
    assert "macro-F1 41.93" in run("score", gold, "not.csv").out
