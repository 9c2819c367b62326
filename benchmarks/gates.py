"""Which words TPOSD's opinion task can pay to mask, and which its gates do mask.

Masking a word costs beta in L_reg, so it pays only if it lowers L_aux by more than beta / alpha.
"""

import argparse
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray

import zoo
from benchmarks.timing import print_table
from datamodules.examples import Example, Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits
from datamodules.text.words import split_words, tag_words
from zoo.features.featurizer import channel_part
from zoo.models.core.batches import Batch
from zoo.models.core.checkpoint import load_model
from zoo.models.tposd import NEUTRAL


def gains(model: zoo.TPOSD, batch: Batch) -> Batch:
    """How far L_aux falls when each word alone is masked."""
    found = torch.zeros(batch["mask"].shape)
    vectors = model.vectors(channel_part(batch, "vectors"), batch["mask"])
    for row, length in enumerate(batch["mask"].sum(1).tolist()):
        gates = torch.cat([torch.ones(1, length), 1 - torch.eye(length)])
        logits = model.sentiment(gates[:, :, None] * vectors[row, :length], gates >= 0)
        losses = -logits.log_softmax(1)[:, NEUTRAL]
        found[row, :length] = losses[0] - losses[1:]
    return {"scores": found}


def rows(model: zoo.TPOSD, posts: Sequence[Example]) -> Iterator[list[str]]:
    tags = (tag_words(split_words(post.text), post.offsets or set()) for post in posts)
    toxic = np.array([bool(tag) for post in tags for tag in post])

    def row(name: str, chosen: NDArray[np.bool_]) -> list[str]:
        share = f"{100 * toxic[chosen].mean():.0f}%" if chosen.any() else ""
        return [name, f"{chosen.sum() / len(posts):.2f}", share]

    yield row("All", np.ones_like(toxic))
    gained = np.hstack([x.scores for x in model.score(posts, outputs=lambda x: gains(model, x))])
    for alpha in (0.1, 0.5):
        yield row(f"Worth masking at alpha {alpha}, beta 0.1", gained > 0.1 / alpha)
    gates = model.score(posts, cached=True, outputs=lambda x: {"scores": model.network(x).gates})
    yield row("Masked by this model's gates", np.hstack([post.scores for post in gates]) < 0.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.gates", description=__doc__)
    parser.add_argument("model", nargs="?", default="tposd", help="a TPOSD run or checkpoint")
    trial = Splits(Gold.SPANS, CorpusStore(), "semeval2021")["val"]
    table = rows(load_model(parser.parse_args().model), trial)
    print_table(["Words of the trial posts", "In a post", "Of them toxic"], table)
