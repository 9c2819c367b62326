"""What a post with several raters teaches."""

from dataclasses import replace

import pytest
import torch

import zoo
from datamodules.examples import Example, gold_spans
from datamodules.text.words import split_words

TEXT = "you big fat stupid fool"
FOOL, LONG = gold_spans(range(19, 23)), gold_spans(range(4, 23))
POST = Example("", TEXT, FOOL, votes=(FOOL, FOOL, LONG, (), FOOL))


def loss_of(model, post):
    targets = model.raters_targets(post, split_words(TEXT))
    batch = {key: torch.from_numpy(x)[None] for key, x in targets.items()}
    width = batch["classes"].shape[2] if "classes" in batch else 2
    logits = torch.randn(1, 5, width, generator=torch.Generator().manual_seed(0))
    return model.span_losses(logits, batch | {"mask": torch.ones(1, 5, dtype=torch.bool)})["loss"]


@pytest.mark.parametrize(
    "name", ["ToxicRoBERTa", "SelfTrainingStudent", "TPOSD", "PreTrainOWE", "DualMRC"]
)
def test_the_loss_is_the_mean_over_the_raters_who_marked_a_span(name):
    model = getattr(zoo, name)()
    own = [loss_of(model, Example("", TEXT, spans)) for spans in POST.votes if spans]
    torch.testing.assert_close(loss_of(model, POST), torch.stack(own).mean())
    unmarked = Example("", TEXT, ())
    assert loss_of(model, replace(unmarked, votes=((), ()))) == loss_of(model, unmarked)


def test_the_other_targets_are_the_share_and_the_majority():
    def targets(name, **settings):
        return getattr(zoo, name)(**settings).raters_targets(POST, split_words(TEXT))

    share = pytest.approx([0, 0.2, 0.2, 0.2, 0.8])
    assert targets("ToxicRoBERTa", vote_target="share")["toxic"].tolist() == share
    assert targets("Moderator")["toxic"].tolist() == share
    assert targets("TPOSD", vote_target="majority")["classes"][:, 1].tolist() == [0, 0, 0, 0, 1]
