"""The base of all span taggers: from a score per word to spans, the same way at every stage."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from torch import Tensor

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.text.words import Tag, Word, tag_words
from zoo.decoding.decoders import ThresholdDecoder, spans_from_tags
from zoo.decoding.postprocessing import IDENTITY_TERMS, PostProcessor
from zoo.decoding.selection import tune_decoder
from zoo.decoding.tagged import TaggedPost, score_posts
from zoo.features.channels import Arrays
from zoo.features.windowed import ReadPost
from zoo.models.core.base import MONITOR, ZooModel
from zoo.models.core.batches import Batch
from zoo.models.core.checkpoint import KEY

_NOTHING = np.zeros(0, dtype=np.float32)


class SpanTagger(ZooModel[TaggedPost]):
    """Its `read_words` gives `scores`, each word's probability of being toxic, and `tags`, as its
    paper decodes them.
    """

    task = "spans"
    adjustable = frozenset({"post_process", "identity_terms"})

    def __init__(self, post_process: bool, identity_terms: Sequence[str] | None) -> None:
        super().__init__()
        if identity_terms is not None and not post_process:
            raise InputError("identity_terms need --model.post_process true")
        terms = IDENTITY_TERMS if identity_terms is None else identity_terms
        self.post_processor = PostProcessor(terms) if post_process else None
        self.decoder = ThresholdDecoder()

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        return {"tags": np.array(tag_words(words, example.offsets or set()), dtype=np.int64)}

    def best_decoder(self, read: Iterable[ReadPost]) -> tuple[ThresholdDecoder, float]:
        posts = self.decode(read)
        words, scores = [post.words for post in posts], [post.scores for post in posts]
        return tune_decoder([post.example for post in posts], words, scores)

    def on_validation_epoch_end(self) -> None:
        read = self.gather(self.trainer.val_dataloaders)
        decoder, _ = self.best_decoder(read)
        if self.trainer.state.fn == "fit" and not self.trainer.sanity_checking:
            self.decoder = decoder
        self.predictions = self.decode(read)
        self.log_scores("val")
        self.log(MONITOR, score_posts(self.predictions)["native"].f1)

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_save_checkpoint(checkpoint)
        checkpoint[KEY]["decoder"] = asdict(self.decoder)

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_load_checkpoint(checkpoint)
        self.decoder = ThresholdDecoder(**checkpoint[KEY]["decoder"])

    def decode(self, read: Iterable[ReadPost]) -> list[TaggedPost]:
        posts = []
        for example, words, output in read:
            ranges = [(word.start, word.end) for word in words]
            scores, tags = output.get("scores", _NOTHING), output.get("tags", _NOTHING)
            tuned, native = self.decoder(ranges, scores), spans_from_tags(ranges, tags)
            if self.post_processor is not None:
                tuned, native = (self.post_processor(example.text, x) for x in (tuned, native))
            posts.append(TaggedPost(example, ranges, scores, tuned, native))
        return posts

    def log_scores(self, stage: str) -> None:
        scores = score_posts(self.predictions)
        tuned = scores.pop("tuned")
        self.log(f"{stage}_f1", tuned.f1, prog_bar=True)
        self.log_dict({f"{stage}_precision": tuned.precision, f"{stage}_recall": tuned.recall})
        self.log_dict({f"{stage}_f1_{name}": score.f1 for name, score in scores.items()})


def read_binary(logits: Tensor) -> Batch:
    """`read_words` for logits [B, N, 2] of not toxic and toxic."""
    scores = logits.float().softmax(2)[:, :, 1]
    return {"scores": scores, "tags": (scores > 0.5) * Tag.INSIDE}
