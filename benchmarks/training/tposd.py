"""TPOSD against the same model trained as its paper reads."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from geomloss import SamplesLoss
from torch import Tensor

import zoo
from benchmarks.timing import seconds_of
from benchmarks.training.sampling import Epoch, Pair, longest, our_epoch, sample_posts, spread
from datamodules.examples import Example
from datamodules.text.words import Tag
from zoo.models.core.batches import WindowBatches

_BATCH_SIZE = 64
_PAIRS_AT_ONCE = 32  # all 2,016 would not fit in memory


def compare(train: Sequence[Example], effort: int, scratch: Path) -> Iterator[Pair]:
    # The sentiment model costs the same per step whatever it has learned.
    model = zoo.TPOSD(sentiment_corpus="sample")
    posts = sample_posts(train, _BATCH_SIZE, 8 * effort)
    ours = our_epoch(model, posts, len(train), _BATCH_SIZE, scratch)
    yield Pair("TPOSD", ours, "the paper taken literally", _literal_epoch(model, train, effort))


def _literal_epoch(model: zoo.TPOSD, train: Sequence[Example], steps: int) -> Epoch:
    """Random batches, BERT at every step, and geomloss as it comes on every pair of posts."""
    shuffled = random.Random(0).sample(train, len(train))
    batches = [shuffled[n : n + _BATCH_SIZE] for n in range(0, len(train), _BATCH_SIZE)]
    optimizer = model.default_optimizer(x for x in model.parameters() if x.requires_grad)
    gamma, model.settings.gamma = model.settings.gamma, 0
    readings = []
    model.train().network.register_forward_hook(lambda _, __, output: readings.append(output))

    def step(posts: Sequence[Example]) -> None:
        windows = WindowBatches(posts, model.featurizer, lambda *x: (model.targets(*x), {}))
        batch = windows[list(range(len(windows)))]
        loss = model.losses(batch)["loss"]
        logits, states, _ = readings.pop()
        outside = logits.softmax(2)[:, :, Tag.OUTSIDE].masked_fill(~batch["mask"], -torch.inf)
        optimizer.zero_grad()
        (loss + gamma * _consistency(outside.softmax(1), states)).backward()
        optimizer.step()

    timed = spread(batches, steps, longest)
    return Epoch(seconds_of(lambda: list(map(step, timed))) * len(batches) / len(timed))


def _consistency(weights: Tensor, states: Tensor) -> Tensor:
    """Only the nearest pairs are differentiated, which is generous to the literal reading."""
    sinkhorn, size = SamplesLoss("sinkhorn", p=1, debias=False, backend="tensorized"), len(states)
    a, x, costs = weights.detach(), states.detach(), torch.full((size, size), torch.inf)
    for i, j in torch.triu_indices(size, size, 1).split(_PAIRS_AT_ONCE, dim=1):
        costs[i, j] = costs[j, i] = sinkhorn(a[i], x[i], a[j], x[j])
    nearest = costs.argmin(1)
    distances: Tensor = sinkhorn(weights, states, weights[nearest], states[nearest])
    return distances.mean()
