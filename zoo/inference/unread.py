"""Scoring a post in a language that the model does not know, by the parts that it can read.

The rest is hidden from the network, which would find English abuse in "die Kinder". Word lists
still see all of it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from datamodules.examples import Example
from datamodules.scored import ScoredPost
from datamodules.text.words import split_words
from ensembles.alignment import finest_words, on_words
from zoo.inference.backends.base import Backend
from zoo.text.languages import foreign_language, readable_parts


@dataclass(frozen=True, slots=True)
class UnreadPost(Example):
    """`readable` is as long as the text, with line breaks for all that cannot be read."""

    readable: str = ""


def as_read(text: str, languages: Collection[str]) -> Example:
    """The post for a model of these languages: an `UnreadPost` if it is clearly in another."""
    if (language := foreign_language(text, languages)) is None:
        return Example("", text)
    readable = ["\n"] * len(text)
    for start, end in readable_parts(text, languages, language):
        readable[start:end] = text[start:end]
    return UnreadPost("", text, readable="".join(readable))


def score_readable(network: Backend, examples: Sequence[Example], cached: bool) -> list[ScoredPost]:
    """A model of classes must name one whatever it is given, so it still sees the whole post."""
    if network.task.schema.exclusive:
        return network.score(examples, cached)
    shown = [Example(x.id, x.readable) if isinstance(x, UnreadPost) else x for x in examples]
    pairs = zip(network.score(shown, cached), examples, strict=True)
    return [_in_place(post, x) if isinstance(x, UnreadPost) else post for post, x in pairs]


def _in_place(post: ScoredPost, example: UnreadPost) -> ScoredPost:
    """The hidden words score 0, so that no span runs across them."""
    if post.words:
        hidden = [(a, b) for _, a, b in split_words(example.text) if example.readable[a] == "\n"]
        post = on_words(post, finest_words([post.words, hidden]))
    return replace(post, example=example)
