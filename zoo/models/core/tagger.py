"""The base of all span taggers."""

import logging
from collections.abc import Sequence

from torch import Tensor

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema
from datamodules.scored import ScoredPost
from datamodules.text.words import Tag
from losses.tagging import word_cross_entropy
from zoo.decoding.postprocessing import IDENTITY_TERMS, PostProcessor
from zoo.decoding.selection import best_decoder
from zoo.decoding.step import Decoding
from zoo.models.core.base import ZooModel
from zoo.models.core.batches import Batch
from zoo.models.core.checkpoint import KEY, read_checkpoint
from zoo.models.core.settings import Adjustable
from zoo.tasks import stored_task

log = logging.getLogger(__name__)


class SpanTagger(ZooModel):
    """Its network gives logits for each word: the method's own, then one for each kind of span.

    A tagger defines `span_losses` and `read_logits` on the former. One that learns no kinds may
    define `losses` and `read_words` instead.

    Args:
        post_process: Trim punctuation from spans, and drop those that are an identity term.
        identity_terms: The terms to drop, in place of the default list.
        kinds: Also learn the kinds that the training data gives its spans, such as insult.
    """

    gold = Gold.SPANS

    class Settings(ZooModel.Settings):
        post_process: Adjustable[bool] = False
        identity_terms: Adjustable[list[str] | None] = None
        kinds: bool = False

        def check(self) -> None:
            super().check()
            if self.identity_terms is not None and not self.post_process:
                raise InputError("identity_terms need --model.post_process true")

    settings: Settings

    @property
    def decoding(self) -> Decoding:
        s = self.settings
        terms = IDENTITY_TERMS if s.identity_terms is None else s.identity_terms
        return Decoding(self.decoder, PostProcessor(terms) if s.post_process else None)

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        """The total under "loss", and any terms of it to log."""
        raise NotImplementedError

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        """`scores`, each word's probability of being toxic, and `tags`, as its paper decodes."""
        raise NotImplementedError

    @property
    def kind_count(self) -> int:
        return len(self.task.schema.kinds)

    def split_kinds(self, output: Tensor | tuple[Tensor, ...]) -> tuple[Tensor, Tensor | None]:
        """Split the words' logits, the first of a tuple, into the method's and the kinds'."""
        logits = output[0] if isinstance(output, tuple) else output
        if not self.kind_count:
            return logits, None
        return logits[:, :, : -self.kind_count], logits[:, :, -self.kind_count :]

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        logits, kinds = self.split_kinds(self.network(batch))
        return with_kind_loss(self.span_losses(logits, batch), kinds, batch)

    def read_words(self, batch: Batch) -> Batch:
        logits, kinds = self.split_kinds(self.network(batch))
        return self.read_logits(logits, batch) | kind_probabilities(kinds)

    def outputs(self, batch: Batch) -> Batch:
        return self.read_words(batch)

    def schema_of(self, train: Sequence[Example]) -> Schema:
        schema = Schema.of(train)
        if self.settings.kinds and self.init_from is not None:  # it keeps the kinds that it knows
            trained = stored_task(read_checkpoint(self.init_from)[KEY]).schema
            schema = schema._replace(kinds=schema.kinds or trained.kinds)
        if self.settings.kinds and not schema.kinds:
            raise InputError("no training span has a kind; pass --model.kinds false")
        if not self.settings.kinds and len(schema.kinds) > 1 and "kinds" in self.hparams:
            log.info("The spans have %d kinds; --model.kinds true learns them", len(schema.kinds))
        return schema if self.settings.kinds else schema._replace(kinds=())

    def validation_score(self, posts: Sequence[ScoredPost]) -> float:
        return best_decoder(posts)[0] if self.best_by_tuned else super().validation_score(posts)


def with_kind_loss(
    terms: dict[str, Tensor], kinds: Tensor | None, batch: Batch
) -> dict[str, Tensor]:
    """Add cross-entropy over the kinds. A word of no known kind has no target, so no gradient."""
    if kinds is None:
        return terms
    loss = word_cross_entropy(kinds, batch["kinds"], batch["mask"])
    return terms | {"loss": terms["loss"] + loss, "kinds": loss}


def kind_probabilities(kinds: Tensor | None) -> Batch:
    return {} if kinds is None else {"kinds": kinds.float().softmax(2)}


def tagged_from_half(scores: Tensor) -> Batch:
    """What `read_logits` gives for a method that flags a word from a probability of 0.5."""
    return {"scores": scores, "tags": (scores > 0.5) * Tag.INSIDE}
