"""What a detector says about one post."""

from dataclasses import dataclass, field

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE
from zoo.inference.redaction import redact


@dataclass(frozen=True, slots=True)
class Span:
    """`post[start:end]`, counted in code points. Its score is that of its highest word.

    Its `kind`, such as insult, is None unless the model learned kinds.
    """

    start: int
    end: int
    text: str
    score: float
    kind: str | None = None


@dataclass(frozen=True, slots=True)
class Prediction:
    """A tagger gives ordered `spans` that do not overlap. A classifier gives a `label`.

    `attributes` has a score for each label or class that the model knows, unless that is only OFF.
    `flagged_by` names those of them that flag the post, the highest first.

    `understood` is False if the post is clearly in a language that the model does not know. Its
    scores are then those of the parts that could be read, so a low one does not mean civil.
    """

    text: str
    score: float
    spans: tuple[Span, ...] = ()
    label: str | None = None
    attributes: dict[str, float] = field(default_factory=dict, hash=False)
    flagged_by: tuple[str, ...] = ()
    understood: bool = True

    @property
    def flagged(self) -> bool:
        """Whether the post has a span, or a classifier calls it OFF or gives it any label."""
        return bool(self.spans or self.flagged_by) or self.label == OFFENSIVE

    def redact(self, mask: str | None = None) -> str:
        """The text with its flagged words masked whole. Line breaks and Markdown marks are kept.

        The mask is *, or a look-alike of it in a post that uses * for emphasis.
        """
        if self.label is not None:
            raise InputError("a classifier marks no words; redact with a tagger")
        if mask is not None and len(mask) != 1:
            raise InputError(f"the mask must be one character, not {mask!r}")
        return redact(self.text, [(span.start, span.end) for span in self.spans], mask)
