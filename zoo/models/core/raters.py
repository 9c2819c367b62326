"""The base of the taggers that can learn from each rater of a post."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from datamodules.examples import Example
from datamodules.text.words import Word
from zoo.features.channels import Arrays
from zoo.models.core.settings import FromCheckpoint, NotInherited
from zoo.models.core.tagger import SpanTagger

VoteTarget = Literal["per_rater", "share", "majority"]


class LearnsFromRaters(SpanTagger):
    """A tagger whose loss is linear in its real-valued `targets`, or in `classes` times `weights`.

    One pass over a post then gives the mean of its raters' own losses.

    Args:
        vote_target: What a post with several raters teaches. per_rater: each who marked a span is
            one example of it. share: the share of all raters who marked each word. majority: the
            spans that most of them marked.
    """

    class Settings(SpanTagger.Settings):
        vote_target: NotInherited[FromCheckpoint[VoteTarget]] = "per_rater"

    settings: Settings

    def raters_targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        if self.settings.vote_target == "share":
            return super().raters_targets(example, words)
        marked = tuple(filter(None, example.votes))
        if self.settings.vote_target == "majority" or not marked:
            return self.targets(example, words)
        means = super().raters_targets(replace(example, votes=marked), words)
        if "weights" not in means:
            return means
        raters = (self.targets(replace(example, spans=spans), words) for spans in marked)
        weighted = np.mean([x["classes"] * x["weights"][:, None] for x in raters], 0)
        return means | {"classes": weighted / means["weights"][:, None]}
