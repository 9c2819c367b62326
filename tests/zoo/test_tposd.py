import pytest
import torch

import zoo
from tests.helpers import record, run, whole_batch, write_table
from zoo.models.core.checkpoint import load_model
from zoo.models.core.pretraining import Helper


def terms_of(model, sample):
    return model.losses(whole_batch(model, sample["train"][:8]))


@pytest.fixture
def untrained(workshop, sample):
    def build(**settings):
        torch.manual_seed(0)
        model = zoo.TPOSD(**workshop.settings("TPOSD") | settings)
        model.assemble(model.load_embeddings(sample))
        return model

    return build


@pytest.mark.parametrize(
    ("term", "learners"),
    [
        ("main", {"lstm", "head"}),
        ("aux", {"lstm", "gate"}),
        ("reg", {"lstm", "gate"}),
        ("cons", {"lstm", "head"}),
    ],
)
def test_who_gets_a_gradient_from_each_term(untrained, sample, term, learners):
    model = untrained()
    terms_of(model, sample)[term].backward()
    reached = {key for key, x in model.named_parameters() if x.grad is not None and x.grad.any()}
    assert {".".join(key.split(".")[:2]) for key in reached} == {f"network.{x}" for x in learners}
    assert model.sentiment.training  # cuDNN has no backward pass otherwise


@pytest.mark.parametrize(
    ("ablation", "factors"),
    [
        ({"alpha": 0}, {"main": 1, "cons": 0.05}),
        ({"beta": 0}, {"main": 1, "aux": 0.1, "reg": 0, "cons": 0.05}),
        ({"gamma": 0}, {"main": 1, "aux": 0.1, "reg": 0.1}),
    ],
)
def test_ablations_drop_their_terms(untrained, sample, ablation, factors):
    terms = terms_of(untrained(**ablation), sample)
    assert set(terms) == {"loss", *factors}
    torch.testing.assert_close(terms["loss"], sum(terms[name] * x for name, x in factors.items()))


def test_the_consistency_variants_differ(untrained, sample):
    variants = ("full", "no_semantics", "no_predictions")
    assert len({terms_of(untrained(consistency=x), sample)["cons"].item() for x in variants}) == 3


def test_the_opinion_score_is_one_minus_the_gate(workshop):
    model = load_model(workshop.trained("TPOSD") / "best.ckpt")
    torch.nn.init.zeros_(model.network.gate[-1].weight)
    torch.nn.init.constant_(model.network.gate[-1].bias, torch.logit(torch.tensor(0.8)).item())
    assert dict(model.opinion_scores("You fool")) == pytest.approx({"You": 0.2, "fool": 0.2})


def test_sentiment_is_pretrained_once_a_seed_without_leaks_and_then_stays_fixed(
    workshop, sample, tmp_path, cold_cache, monkeypatch
):
    rows = [
        (f"{word} number {n}", label)
        for n in range(400)
        for word, label in [("awful", "negative"), ("table", "neutral"), ("lovely", "positive")]
    ]
    rows += [(sample[split][0].text.upper(), "neutral") for split in ("val", "test")]
    corpus = write_table(tmp_path / "sentiment.csv", ["text", "label"], rows)
    fit = [*workshop.fit_command("TPOSD"), "--model.sentiment_corpus", corpus]
    run(*fit, "--run_dir=cold")
    run(*fit, "--run_dir=other", "--seed_everything=5")
    monkeypatch.setattr(Helper, "_fit", lambda *_: pytest.fail("pretrained again"))
    run(*fit, "--run_dir=warm")
    run(*fit, "--run_dir=faster", "--model.learning_rate=0.1")

    report = record(tmp_path / "cold")["extra_data"]["sentiment"]
    assert (report["texts"], report["removed_by_leak_filter"]) == (1200, 2)
    assert report["accuracy"] > 0.6
    cold, warm, faster, other = map(load_model, ("cold", "warm", "faster", "other"))
    torch.testing.assert_close(cold.state_dict(), warm.state_dict(), rtol=0, atol=0)
    torch.testing.assert_close(
        cold.sentiment.state_dict(), faster.sentiment.state_dict(), rtol=0, atol=0
    )
    assert not any(map(torch.equal, cold.sentiment.parameters(), other.sentiment.parameters()))
