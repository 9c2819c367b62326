"""A site's own policy: the attributes that flag a post, and the words that each of them blames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from datamodules.attributes import attribute_named
from datamodules.errors import InputError
from datamodules.scored import ScoredPost, Scores
from zoo.decoding.decoders import ThresholdDecoder, around_links, spans_from_flags

FlagOn = Mapping[str, float | None]
"""Attributes with their thresholds. None stands for the model's own."""

_NEAR_BEST = 0.5  # a kind's words are those with this share of its best word's blame


@dataclass(frozen=True)
class Policy:
    """Flags a post by these attributes alone, each from its own threshold."""

    thresholds: Mapping[str, float]

    @classmethod
    def checked(cls, flag_on: FlagOn, attributes: Sequence[str], default: float) -> Self:
        """Names may be in any case, and may be an attribute's other names, such as obscene."""
        if not isinstance(flag_on, Mapping) or not flag_on:
            raise InputError('flag_on takes attributes with thresholds, such as {"threat": 0.6}')
        if not attributes:
            raise InputError("this model has no attributes to flag on; give it a threshold instead")
        own = {attribute_named(name) or name: name for name in attributes}
        thresholds: dict[str, float] = {}
        for given, threshold in flag_on.items():
            name = given if given in attributes else own.get(attribute_named(str(given)) or "")
            if name is None:
                listing = f"{', '.join(attributes):.200}"
                raise InputError(f"cannot flag on {given!r:.40}; the model scores {listing}")
            if name in thresholds:
                raise InputError(f"flag_on names {name} twice")
            decoder = ThresholdDecoder(default if threshold is None else threshold)
            thresholds[name] = float(decoder.threshold)
        return cls(dict(sorted(thresholds.items())))

    def reached(self, scores: Mapping[str, float]) -> list[str]:
        """The attributes that reach their thresholds, the highest first."""
        # In single precision, as a word's score is compared.
        names = [x for x, bar in self.thresholds.items() if scores[x] >= np.float32(bar)]
        return sorted(names, key=scores.__getitem__, reverse=True)

    def apply(self, post: ScoredPost, before: ScoredPost, listed: NDArray[np.bool_]) -> None:
        """Replace the post's answers. Its `listed` words are flagged whatever they score.

        `before` is the post as it was before the word lists.
        """
        if post is not before:
            self._discount_allowed_words(post, before, listed)
        post.labels, flagged = frozenset(self.reached(post.label_scores)), listed.copy()
        for name in post.labels:
            flagged |= self._blamed_words(post, name, listed)
        post.spans = around_links(post, spans_from_flags(post.words, flagged))
        if post.labels and post.labels <= post.kind_scores.keys():  # so a span's kind says why
            post.kind_scores = {x: y for x, y in post.kind_scores.items() if x in post.labels}

    def _discount_allowed_words(
        self, post: ScoredPost, before: ScoredPost, listed: NDArray[np.bool_]
    ) -> None:
        """Else a site that allows "kill" would have the next rude word flagged as the threat."""
        scores = dict(post.label_scores)
        for name in self.thresholds.keys() & post.kind_scores.keys():
            if whole := _blame(before, name).max(initial=0):
                left = np.where(listed, 0, _blame(post, name)).max(initial=0) / whole
                scores[name] = min(scores[name], float(left * before.label_scores[name]))
        post.label_scores = scores

    def _blamed_words(
        self, post: ScoredPost, name: str, listed: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """The best word is always among them. For toxicity they are those of a plain threshold."""
        blame = _blame(post, name)
        if name in post.kind_scores:
            blame, share = np.where(listed, 0, blame), _NEAR_BEST
        else:
            share = min(1, self.thresholds[name] / (post.label_scores[name] or 1))
        blamed: NDArray[np.bool_] = (blame > 0) & (blame >= share * blame.max(initial=0))
        return blamed


def _blame(post: ScoredPost, name: str) -> Scores:
    """How far each word is toxic, and where an attribute is a kind of span, of that kind."""
    return post.scores * post.kind_scores[name] if name in post.kind_scores else post.scores
