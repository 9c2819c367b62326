"""TPOSD's sentiment model, pretrained on first use."""

import copy
import hashlib
import logging
import random
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from datamodules.batching import LengthBuckets
from datamodules.corpora.sentiment import SENTIMENTS, read_sentiment
from datamodules.errors import InputError
from datamodules.splits import Splits
from datamodules.storage import fingerprint
from datamodules.words import split_words
from zoo.features.featurizer import pad_batch
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_max
from zoo.layers.recurrent import BiLSTM
from zoo.layers.tensor_cache import cached_tensors
from zoo.layers.vectors import StaticVectors

log = logging.getLogger(__name__)

NEUTRAL = SENTIMENTS.index("neutral")
_BATCH_SIZE = 64
_Labelled = Sequence[tuple[str, int]]


class SentimentModel(nn.Module):
    """P'(.|S') = FF(MAX_POOL(BiLSTM(X'))): word vectors [B, N, D] to logits [B, 3].

    It has no dropout, so it can stay in training mode, which cuDNN needs for a backward pass.
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = BiLSTM(input_size, hidden_size)
        self.head = feed_forward(self.lstm.width, hidden_size, len(SENTIMENTS))

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.head(masked_max(self.lstm(vectors, mask), mask))
        return logits


def pretrain(
    model: SentimentModel,
    vectors: StaticVectors,
    corpus: str,
    epochs: int,
    data: Splits,
    device: torch.device,
) -> dict[str, Any]:
    """Give the model pretrained weights, from the cache if they are there. Returns a report."""
    rows = read_sentiment(data.store, corpus)
    kept = [(text, label) for text, label in rows if not data.leak_filter.leaks(text)]
    usable = [(text, label) for text, label in kept if split_words(text)]
    if len(usable) < 2 or NEUTRAL not in {label for _, label in usable}:
        raise InputError(f"too little of {corpus} is left without the validation and test posts")
    table = hashlib.sha256(vectors.frozen.weight.numpy(force=True).data).hexdigest()
    key = fingerprint(usable, table, vectors.blueprint["pieces"], model.lstm.width, epochs)
    tensors = cached_tensors("sentiment", key, lambda: _fit(model, vectors, usable, epochs, device))
    accuracy = round(tensors.pop("accuracy").item(), 4)
    model.load_state_dict(tensors)
    report = {
        "source": corpus,
        "texts": len(usable),
        "removed_by_leak_filter": len(rows) - len(kept),
        "without_words": len(kept) - len(usable),
        "accuracy": accuracy,
    }
    log.info("Sentiment model: %s", ", ".join(f"{name} {x}" for name, x in report.items()))
    return report


def _fit(
    shape: SentimentModel,
    vectors: StaticVectors,
    rows: _Labelled,
    epochs: int,
    device: torch.device,
) -> dict[str, Tensor]:
    """Minimise L_pre, and keep the epoch that is most accurate on a held-out tenth."""
    torch.default_generator.manual_seed(0)
    model = SentimentModel(vectors.width, shape.lstm.width // 2).to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=1e-3)
    rows = random.Random(0).sample(rows, len(rows))
    encoded = [vectors.channel.encode(split_words(text)) for text, _ in rows]
    labels = torch.tensor([label for _, label in rows], device=device)
    lengths = [int(row["words"][-1]) for row in encoded]
    train_size = len(rows) - max(1, len(rows) // 10)

    def logits(indices: list[int]) -> Tensor:
        inputs = {
            k: torch.from_numpy(x) for k, x in pad_batch([encoded[i] for i in indices]).items()
        }
        sizes = torch.tensor([lengths[index] for index in indices])
        mask = torch.arange(int(sizes.max())) < sizes[:, None]
        output: Tensor = model(vectors(inputs, mask).to(device), mask.to(device))
        return output

    train = LengthBuckets(lengths[:train_size], _BATCH_SIZE, shuffle=True)
    held_out = [
        [train_size + i for i in b] for b in LengthBuckets(lengths[train_size:], _BATCH_SIZE)
    ]
    best = {"accuracy": torch.tensor(-1.0)}
    for epoch in range(epochs):
        train.set_epoch(epoch)
        for indices in tqdm(
            train, f"Pretraining sentiment {epoch + 1}/{epochs}", leave=False, delay=1
        ):
            optimizer.zero_grad()
            nn.functional.cross_entropy(logits(indices), labels[indices]).backward()
            optimizer.step()
        with torch.no_grad():
            accuracy = (
                torch.cat([logits(b).argmax(1) == labels[b] for b in held_out]).float().mean()
            )
        if accuracy.item() > best["accuracy"].item():
            best = {**copy.deepcopy(model.state_dict()), "accuracy": accuracy}
    return best
