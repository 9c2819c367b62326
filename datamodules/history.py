"""Which posts a model has met, so that no later split scores it on what it learned from."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.text.folding import Folding
from datamodules.text.leaks import normal_form

_ANY_LANGUAGE = Folding(accents=False)


class UnknownHistoryError(InputError):
    """No split can be drawn for a run that does not say which posts it has learned."""


def copy_key(post: Example) -> int:
    """A hash that a post shares with its copies, which differ in case, spacing or punctuation."""
    form = normal_form(post.text, _ANY_LANGUAGE).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(form, digest_size=8).digest(), signed=True)


def copy_keys(posts: Iterable[Example]) -> frozenset[int]:
    return frozenset(map(copy_key, posts))


@dataclass(frozen=True)
class History:
    """The posts that a model and its ancestors have met, each as its `copy_key`.

    Attributes:
        learned: Those that the weights learned from.
        validated: Those that were held out of a training set for validation, or as a fold.
        tested: Those that were held out of a training set for test.
        first_draw: Only for a run that stored no history: the `describe_posts` of its training
            set, or {} if that is unknown too. Such a run drew its splits with no regard for
            copies, and keeps them for as long as its file gives that training set.
    """

    learned: frozenset[int] = frozenset()
    validated: frozenset[int] = frozenset()
    tested: frozenset[int] = frozenset()
    first_draw: Mapping[str, object] | None = field(default=None, hash=False)

    def __or__(self, other: "History") -> "History":
        return History(
            self.learned | other.learned,
            self.validated | other.validated,
            self.tested | other.tested,
            self.first_draw,
        )

    def learned_among(self, posts: Sequence[Example]) -> set[str]:
        """The ids of those posts that the weights have learned, or whose copies they have."""
        return {post.id for post in posts if self.learned and copy_key(post) in self.learned}
