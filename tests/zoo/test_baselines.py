import itertools

import numpy as np
import pytest
import torch
from lightning.pytorch import Trainer

import zoo
from datamodules import ToxicDataModule
from datamodules.text.words import split_words
from losses.dice import self_adjusting_dice
from losses.opinion import labelled_gate_loss
from tests.helpers import record, refusal, run, write_table
from zoo.embeddings.neighbours import NearestVectors
from zoo.layers.relative_attention import RelativeTransformerLayer
from zoo.models.core.checkpoint import load_model
from zoo.models.dual_mrc import enclosed

ONE_WORD = torch.ones(1, 1, dtype=torch.bool)


def dice(p):
    logits = torch.tensor([[[1 - p, p]]]).log()
    return self_adjusting_dice(logits, ONE_WORD.long(), ONE_WORD, alpha=0.8, gamma=1).item()


def test_dice_follows_its_formula_and_is_lowest_at_56_percent():
    q = 0.3 * 0.7**0.8
    assert dice(0.3) == pytest.approx(1 - (2 * q + 1) / (q + 2))
    assert min(range(1, 100), key=lambda percent: dice(percent / 100)) == 56


def test_dice_has_a_gradient_where_the_model_is_certain():
    logits = torch.tensor([[[-50.0, 50.0]]], requires_grad=True)
    self_adjusting_dice(logits, ONE_WORD.long(), ONE_WORD, 0.8, 1).backward()
    assert logits.grad.isfinite().all()


def test_the_opinion_loss_is_cross_entropy_on_one_minus_the_gate():
    gates, opinions = torch.tensor([[0.9, 0.2, 0.5]]), torch.tensor([[False, True, True]])
    loss = labelled_gate_loss(gates, opinions, torch.tensor([[True, True, False]]))
    assert loss.item() == pytest.approx(-np.log(0.9) - np.log(0.8))


def test_each_end_pairs_with_the_nearest_start_before_it():
    for starts, ends in itertools.product(itertools.product([0.0, 1.0], repeat=5), repeat=2):
        expected, start = [0.0] * 5, None
        for n in range(5):
            start = n if starts[n] else start
            if ends[n] and start is not None:
                expected[start : n + 1] = [1.0] * (n + 1 - start)
                start = None
        assert enclosed(torch.tensor([starts]), torch.tensor([ends]))[0].tolist() == expected


def test_the_gap_between_two_unsure_spans_stays_out():
    edges = torch.tensor([[0.6, 0.0, 0.6]])
    assert enclosed(edges, edges)[0].tolist() == pytest.approx([0.6, 0, 0.6], abs=1e-6)


def test_the_question_precedes_every_window(workshop):
    channel = load_model(workshop.trained("DualMRC") / "best.ckpt").featurizer.channels["encoder"]
    plain = load_model(workshop.trained("BERTCRF") / "best.ckpt").featurizer.channels["encoder"]

    def ids(tokens, text):
        return tokens.encode(tokens.split(text, split_words(text)))["ids"].tolist()

    question = ids(plain, "Which words are offensive?")
    assert ids(channel, "Fool") == question + ids(plain, "Fool")[1:]
    assert channel.capacity == plain.capacity - len(question) + 1
    assert "over half" in refusal(
        *workshop.fit_command("DualMRC"), f"--model.question={'why ' * 600}"
    )


def test_neighbours_are_the_nearest_other_vectors(tmp_path):
    (tmp_path / "v.txt").write_text("a 1 0\nb 2 1\nc 1 1\nd 0 1\ne -1 0\n")
    layer = NearestVectors.load("v.txt", count=2)
    inputs = layer.channel.encode(split_words("a d unknown"))
    found = layer(
        {key: torch.from_numpy(x)[None] for key, x in inputs.items()}, ONE_WORD.expand(1, 3)
    )
    assert found[0].tolist() == [[2, 1, 1, 1], [1, 1, 2, 1], [0, 0, 0, 0]]


def test_relative_attention_tells_left_from_right_but_not_where():
    torch.manual_seed(0)
    layer, words = RelativeTransformerLayer(8, 2, 0), torch.randn(1, 4, 8)
    everything = torch.ones(1, 4, dtype=torch.bool)
    states = layer(words, everything)
    assert not torch.allclose(layer(words.flip(1), everything).flip(1), states, atol=1e-2)
    shifted = layer(torch.cat([words, words], 1), torch.arange(8)[None] >= 4)
    torch.testing.assert_close(shifted[:, 4:], states)


def test_iitk_labels_a_further_share_in_each_round(workshop, sample):
    sizes = []

    class Watched(zoo.IITK):
        def training_examples(self, examples):
            sizes.append(len(mixed := super().training_examples(examples)) - len(examples))
            return mixed

    model = Watched(**workshop.settings("IITK"), gold_epochs=1, rounds=2)
    quiet = {"logger": False, "enable_checkpointing": False, "accelerator": "cpu"}
    Trainer(max_epochs=4, limit_train_batches=1, **quiet).fit(model, ToxicDataModule("sample"))
    total = model.extra_data["model-labelled"]["texts"]
    assert sizes == [0, total // 2, total, total] and total > 1


def test_the_lexicon_scores_a_word_by_its_share_of_toxic_uses(tmp_path):
    rows = [("[[0, 4]]", "Fool"), ("[[2, 6]]", "a fool"), ("[]", "no fool"), ("[]", "a cat")]
    write_table(tmp_path / "posts.csv", ["spans", "text"], rows)
    files = ["--data.train=posts.csv", "--data.val=posts.csv"]
    run("fit", "--model=zoo.Lexicon", "--model.learning_rate=1e-9", *files, "--run_dir=.")
    (post,) = load_model("best.ckpt").tag(["FOOL cat dog"])
    rate = 3 / 9
    assert post.scores == pytest.approx([(2 + rate) / 4, rate / 2, rate], abs=1e-5)


def test_the_opinion_tagger_is_reported(workshop):
    assert record(workshop.trained("PreTrainOWE"))["extra_data"]["opinion"]["accuracy"] > 0.8


@pytest.mark.parametrize("name", ["TPOSD", "BiLSTMCRF"])
def test_divergence_is_a_clear_error(workshop, name):
    assert "diverged" in refusal(*workshop.fit_command(name), "--model.learning_rate=1e30")
