"""The one step from a post's scores to its answers: for training, tests and detectors alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from datamodules.attributes import TOXIC_ATTRIBUTES, TOXICITY
from datamodules.scored import ScoredPost
from datamodules.text.spans import Range
from ensembles.alignment import finest_words, on_words
from zoo.decoding.decoders import ThresholdDecoder, around_links, spans_from_flags
from zoo.decoding.policy import Policy
from zoo.decoding.postprocessing import PostProcessor
from zoo.decoding.word_lists import WordLists

if TYPE_CHECKING:
    from zoo.tasks import Task


@dataclass(frozen=True)
class Decoding:
    """The decoder's answers, post-processed, and then overruled by each word list in turn.

    Without a decoder, the post has its answers already, as after a vote. A site's `policy` comes
    last, and replaces all but the word lists' answers.
    """

    decoder: ThresholdDecoder | None
    post_processor: PostProcessor | None = None
    word_lists: tuple[WordLists, ...] = ()
    policy: Policy | None = None

    def apply(self, post: ScoredPost, task: "Task", sees_disguises: bool = False) -> ScoredPost:
        """With `sees_disguises` the lists match disguised words too, as the model reads them."""
        self._decode(post, task)
        before, always = post, []
        for number, lists in enumerate(self.word_lists):
            if matches := lists.find(post.example.text, sees_disguises):
                post = self._overrule(post, matches, None if number else task)
                always += [place for place, is_always in matches if is_always]
        if self.policy is not None:
            self.policy.apply(post, before, _still_listed(post, always))
        return post

    def _decode(self, post: ScoredPost, task: "Task") -> None:
        if self.decoder is not None:
            task.decode(post, self.decoder)
        if self.post_processor is not None:
            self.post_processor.apply(post)

    def _overrule(
        self, post: ScoredPost, matches: Sequence[tuple[Range, bool]], task: "Task | None"
    ) -> ScoredPost:
        """Words that are always flagged score 1, and those never flagged 0.

        With a `task` the other words are decoded again, since a never word may have outshone them.
        """
        models_score = post.score
        post = _with_words_at(post, [place for place, always in matches if always])
        listed, flagged = np.zeros((2, len(post.words)), dtype=np.bool_)
        for place, always in matches:
            if always or _is_whole_words(post, place):
                words = post.words_in(place)
                listed[words], flagged[words] = True, always
        post = replace(post, scores=post.scores * (flagged | ~listed))
        if task is not None:
            self._decode(post, task)
        post.scores[flagged] = 1
        for span in post.spans:
            flagged[post.words_in(span)] |= ~listed[post.words_in(span)]
        post.spans = around_links(post, spans_from_flags(post.words, flagged))
        if TOXICITY in post.label_scores and post.score != models_score:
            post.label_scores = _with_toxicity(post.label_scores, post.score)
        return post


def _still_listed(post: ScoredPost, places: Sequence[Range]) -> NDArray[np.bool_]:
    """The words that one list always flags, and that no later list allows."""
    listed = np.zeros(len(post.words), dtype=np.bool_)
    for words in map(post.words_in, places):
        listed[words] = post.scores[words] == 1
    return listed


def _with_toxicity(labels: Mapping[str, float], toxicity: float) -> dict[str, float]:
    """Perspective's clients see only attributes, so the word lists must show in them."""
    capped = {name: min(x, toxicity) for name, x in labels.items() if name in TOXIC_ATTRIBUTES}
    return {**labels, **capped, TOXICITY: toxicity}


def _with_words_at(post: ScoredPost, places: Sequence[Range]) -> ScoredPost:
    """A model may read nothing where an entry stands, such as a banned site's name in a link."""
    unread = [place for place in places if not post.scores[post.words_in(place)].size]
    return on_words(post, finest_words([post.words, unread])) if unread else post


def _is_whole_words(post: ScoredPost, place: Range) -> bool:
    """Otherwise to allow "ass" would allow "ass-hole", which a model may read as one word."""
    words = post.words_in(place)
    edges = [edge for index in range(len(post.words))[words] for edge in post.words[index]]
    return all(place[0] <= edge <= place[1] for edge in edges)
