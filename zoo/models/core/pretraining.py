"""Training a small helper model on static vectors, on first use."""

import copy
import logging
import random
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from datamodules.batching import LengthBuckets, run_seed
from datamodules.errors import InputError
from datamodules.io.storage import fingerprint
from datamodules.text.leaks import LeakFilter
from datamodules.text.words import split_words
from zoo.embeddings.tensor_cache import cached_tensors
from zoo.embeddings.vectors import StaticVectors
from zoo.features.featurizer import pad_batch
from zoo.layers.heads import feed_forward
from zoo.layers.recurrent import BiLSTM

log = logging.getLogger(__name__)

FEWEST_ROWS = 200
"""Enough for a sample to hold every class."""
_BATCH_SIZE = 64
Labelled = Sequence[tuple[str, list[int]]]
"""Texts with one class each, or one for each word."""


class Helper(nn.Module):
    """A BiLSTM and a head: word vectors [B, N, D] and a mask to logits [B, C] or [B, N, C].

    It has no dropout, so it can stay in training mode, which cuDNN needs for a backward pass.
    """

    subject: str
    classes: int

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = BiLSTM(input_size, hidden_size)
        self.head = feed_forward(self.lstm.width, hidden_size, self.classes)

    def pretrain(
        self,
        vectors: StaticVectors,
        source: str,
        rows: Labelled,
        epochs: int,
        leak_filter: LeakFilter,
        device: torch.device,
        limit: int | None = None,
    ) -> dict[str, Any]:
        """Take pretrained weights, from the cache if they are there. Returns a report.

        They follow the run's seed. With a `limit`, it learns from a sample of that many rows.
        """
        seed = run_seed()
        if limit is not None and limit < len(rows):
            rows = random.Random(seed).sample(rows, limit)
        kept = [(text, labels) for text, labels in rows if not leak_filter.leaks(text)]
        usable = [(text, labels) for text, labels in kept if split_words(text)]
        if len(usable) < 2 or _classes(usable) != _classes(rows):
            raise InputError(
                f"too little of {source} is left without the validation and test posts"
            )
        key = fingerprint(
            usable, vectors.table_hash(), asdict(vectors.channel), self.lstm.width, epochs, seed
        )
        tensors = cached_tensors(
            self.subject, key, lambda: self._fit(vectors, usable, epochs, seed, device)
        )
        accuracy = round(tensors.pop("accuracy").item(), 4)
        self.load_state_dict(tensors)
        report = {
            "source": source,
            "texts": len(usable),
            "removed_by_leak_filter": len(rows) - len(kept),
            "without_words": len(kept) - len(usable),
            "accuracy": accuracy,
        }
        facts = ", ".join(f"{name} {x}" for name, x in report.items())
        log.info("%s model: %s", self.subject.capitalize(), facts)
        return report

    def _fit(
        self, vectors: StaticVectors, rows: Labelled, epochs: int, seed: int, device: torch.device
    ) -> dict[str, Tensor]:
        """The weights of the epoch that is most accurate on a held-out tenth."""
        torch.default_generator.manual_seed(seed)
        model = type(self)(vectors.width, self.lstm.width // 2).to(device)
        optimizer = torch.optim.Adam(model.parameters(), lr=1e-3)
        rows = random.Random(seed).sample(rows, len(rows))
        encoded = [vectors.channel.encode(split_words(text)) for text, _ in rows]
        lengths = [int(row["words"][-1]) for row in encoded]
        train_size = len(rows) - max(1, len(rows) // 10)

        def logits_and_labels(indices: list[int]) -> tuple[Tensor, Tensor]:
            arrays = pad_batch([encoded[index] for index in indices])
            sizes = torch.tensor([lengths[index] for index in indices])
            mask = torch.arange(int(sizes.max())) < sizes[:, None]
            words = vectors({key: torch.from_numpy(x) for key, x in arrays.items()}, mask)
            logits = model(words.to(device), mask.to(device))
            labels = torch.tensor([x for index in indices for x in rows[index][1]], device=device)
            return logits[mask] if logits.dim() == 3 else logits, labels

        train = LengthBuckets(lengths[:train_size], _BATCH_SIZE, shuffle=True, seed=seed)
        held_out = [
            [train_size + i for i in b] for b in LengthBuckets(lengths[train_size:], _BATCH_SIZE)
        ]
        best = {"accuracy": torch.tensor(-1.0)}
        for epoch in range(epochs):
            train.set_epoch(epoch)
            title = f"Pretraining {self.subject} {epoch + 1}/{epochs}"
            for indices in tqdm(train, title, leave=False, delay=1):
                optimizer.zero_grad()
                nn.functional.cross_entropy(*logits_and_labels(indices)).backward()
                optimizer.step()
            with torch.no_grad():
                right = [x.argmax(1) == labels for x, labels in map(logits_and_labels, held_out)]
            if (accuracy := torch.cat(right).float().mean()).item() > best["accuracy"].item():
                best = {**copy.deepcopy(model.state_dict()), "accuracy": accuracy}
        return best


def _classes(rows: Labelled) -> set[int]:
    return {label for _, labels in rows for label in labels}
