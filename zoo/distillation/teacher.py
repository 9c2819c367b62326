"""A teacher: any detector, with its scores cached."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial

import numpy as np
import torch
from torch import Tensor

from datamodules.errors import InputError
from datamodules.examples import Example, GoldSpan, GoldSpans, Schema
from datamodules.io.storage import file_sha256, fingerprint
from datamodules.text.spans import Range
from ensembles.alignment import on_words
from zoo import __version__
from zoo.embeddings.tensor_cache import cached_tensors
from zoo.features.featurizer import Featurizer
from zoo.inference.detector import Detector
from zoo.inference.loading import load
from zoo.runs.trained import find_trained, is_trained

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

    def annotate(
        self,
        texts: Sequence[str],
        student: Featurizer,
        schema: Schema,
        device: torch.device,
        bfloat16: bool = False,
    ) -> list[Example]:
        """The texts with a soft score for each of the `student`'s words, whatever the teacher's.

        If the `schema` has labels, the posts also get those, and spans of its kinds.
        """
        sha256, posts = self.sha256, list[Example]()
        for start in range(0, len(texts), _PART):
            part = texts[start : start + _PART]
            words = [[(x.start, x.end) for x in student.words(text)] for text in part]
            lengths = list(map(len, words))
            key = fingerprint(sha256, part, schema, lengths, bfloat16, __version__)
            answer = partial(self._answers, part, words, schema, device, bfloat16)
            posts += _examples(part, lengths, schema, cached_tensors("soft-labels", key, answer))
        return posts

    def _answers(
        self,
        texts: Sequence[str],
        words: Sequence[list[Range]],
        schema: Schema,
        device: torch.device,
        bfloat16: bool,
    ) -> dict[str, Tensor]:
        detector = self._detector(schema, device)
        log.info("Labelling %d texts with %s", len(texts), self.path)
        with torch.autocast(device.type, torch.bfloat16) if bfloat16 else nullcontext():
            posts = list(detector.scored_posts(texts, cached=True))
        scores = [
            (post if own == list(post.words) else on_words(post, own)).scores
            for post, own in zip(posts, words, strict=True)
        ]
        labels = [[post.label_scores[name] for name in schema.labels] for post in posts]
        spans = [
            (index, *span, schema.kinds.index(kind))
            for index, post in enumerate(posts)
            for span in post.spans
            if (kind := post.kind_of(span)) in schema.kinds
        ]
        return {
            "scores": torch.from_numpy(np.concatenate(scores)),
            "labels": torch.tensor(labels),
            "spans": torch.tensor(spans),
        }

    def _detector(self, schema: Schema, device: torch.device) -> Detector:
        only_torch = all(path.suffix == ".ckpt" for path in self.files)
        detector = load(self.path, device=str(device) if only_torch else "cpu")
        if not detector.marks_words:
            raise InputError(f"{self.path} holds a classifier; the teacher must be a tagger")
        if not schema.labels:
            return detector
        if missing := set(schema.labels) - next(detector.scored_posts(["a"])).label_scores.keys():
            raise InputError(
                f"the teacher {self.path} does not score {', '.join(sorted(missing))}; "
                "pass a zoo.Moderator that learned the labels of your data"
            )
        # Spans only teach kinds, so even a cautious teacher should give them from one half.
        return detector.with_options(threshold=0.5)


def _examples(
    texts: Sequence[str], lengths: list[int], schema: Schema, answers: dict[str, Tensor]
) -> Iterator[Example]:
    spans: dict[int, GoldSpans] = defaultdict(tuple)
    for index, start, end, kind in answers["spans"].tolist():
        spans[index] += (GoldSpan(start, end, schema.kinds[kind]),)
    scores = np.split(answers["scores"].numpy(), np.cumsum(lengths)[:-1])
    for index, values in enumerate(answers["labels"].tolist()):
        labels = dict(zip(schema.labels, values, strict=True))
        marked = spans[index] if labels else None
        yield Example("", texts[index], marked, labels, soft_scores=scores[index])
