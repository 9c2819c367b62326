"""A teacher: any detector, with its scores cached."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import nullcontext

import numpy as np
import torch
from torch import Tensor

from datamodules.errors import InputError
from datamodules.examples import Example, GoldSpan, GoldSpans, Schema
from datamodules.io.storage import file_sha256, fingerprint
from datamodules.scored import ScoredPost, Scores
from datamodules.text.words import Word, split_words
from ensembles.alignment import on_words
from zoo import __version__
from zoo.embeddings.tensor_cache import cached_tensors
from zoo.inference.detector import Detector
from zoo.inference.loading import load
from zoo.runs.trained import find_trained, is_trained
from zoo.text.disguises import plain_words

log = logging.getLogger(__name__)

_PART = 10_000  # texts in one entry of the cache, so that a stopped run loses little


class Teacher:
    """From a trained model's name, a checkpoint, a bundle, or the folder of any run."""

    def __init__(self, source: str) -> None:
        if not is_trained(source):
            raise InputError(f"there is no trained teacher at {source}; check --model.teacher")
        self.trained = find_trained(source)
        self.path, self.files = self.trained.path, self.trained.files

    @property
    def sha256(self) -> str:
        hashes = list(map(file_sha256, self.files))
        combining = self.trained.record["config"] if self.trained.kind == "ensemble" else None
        return fingerprint(hashes, combining) if combining or hashes[1:] else hashes[0]

    def scores(
        self, texts: Sequence[str], device: torch.device, bfloat16: bool = False
    ) -> list[Scores]:
        """For each text, a score for each of `split_words`, however the teacher reads it."""

        def label() -> dict[str, Tensor]:
            detector = self._detector(device)
            with torch.autocast(device.type, torch.bfloat16) if bfloat16 else nullcontext():
                posts = self._scored_posts(detector, texts)
            return _word_scores([_on_own_words(post, split_words) for post in posts])

        key = fingerprint(self.sha256, texts, bfloat16, __version__)
        return _by_post(cached_tensors("soft-labels", key, label))

    def annotate(self, texts: Sequence[str], schema: Schema, device: torch.device) -> list[Example]:
        """The texts with the teacher's word scores, spans and labels as their gold."""
        parts = (texts[start : start + _PART] for start in range(0, len(texts), _PART))
        return [post for part in parts for post in self._annotate(part, schema, device)]

    def _annotate(
        self, texts: Sequence[str], schema: Schema, device: torch.device
    ) -> list[Example]:
        def label() -> dict[str, Tensor]:
            # Spans only teach kinds, so even a cautious teacher should give them from one half.
            detector = self._detector(device).with_options(threshold=0.5)
            if (
                missing := set(schema.labels)
                - next(detector.scored_posts(["a"])).label_scores.keys()
            ):
                raise InputError(
                    f"the teacher {self.path} does not score {', '.join(sorted(missing))}; "
                    "pass a zoo.Moderator that learned the labels of your data"
                )
            posts = [_on_own_words(x, plain_words) for x in self._scored_posts(detector, texts)]
            labels = [[post.label_scores[name] for name in schema.labels] for post in posts]
            spans = [
                (index, *span, schema.kinds.index(kind))
                for index, post in enumerate(posts)
                for span in post.spans
                if (kind := post.kind_of(span)) in schema.kinds
            ]
            return _word_scores(posts) | {
                "labels": torch.tensor(labels),
                "spans": torch.tensor(spans),
            }

        words = [len(plain_words(text)) for text in texts]  # a later release may read others
        key = fingerprint(self.sha256, texts, schema, words, __version__)
        stored = cached_tensors("soft-labels", key, label)
        spans: dict[int, GoldSpans] = defaultdict(tuple)
        for index, start, end, kind in stored["spans"].tolist():
            spans[index] += (GoldSpan(start, end, schema.kinds[kind]),)
        labels = (dict(zip(schema.labels, x, strict=True)) for x in stored["labels"].tolist())
        return [
            Example("", text, spans[index], next(labels), soft_scores=scores)
            for index, (text, scores) in enumerate(zip(texts, _by_post(stored), strict=True))
        ]

    def _detector(self, device: torch.device) -> Detector:
        only_torch = all(path.suffix == ".ckpt" for path in self.files)
        detector = load(self.path, device=str(device) if only_torch else "cpu")
        if not detector.marks_words:
            raise InputError(f"{self.path} holds a classifier; the teacher must be a tagger")
        return detector

    def _scored_posts(self, detector: Detector, texts: Sequence[str]) -> list[ScoredPost]:
        log.info("Labelling %d texts with %s", len(texts), self.path)
        return list(detector.scored_posts(texts, cached=True))


def _on_own_words(post: ScoredPost, read: Callable[[str], list[Word]]) -> ScoredPost:
    """A teacher's scores on the student's words, which may be others."""
    words = [(word.start, word.end) for word in read(post.example.text)]
    return post if words == list(post.words) else on_words(post, words)


def _word_scores(posts: Sequence[ScoredPost]) -> dict[str, Tensor]:
    return {
        "scores": torch.from_numpy(np.concatenate([post.scores for post in posts])),
        "lengths": torch.tensor([len(post.scores) for post in posts]),
    }


def _by_post(stored: dict[str, Tensor]) -> list[Scores]:
    return np.split(stored["scores"].numpy(), stored["lengths"].cumsum(0)[:-1].tolist())
