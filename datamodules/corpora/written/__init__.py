"""Model-written, model-labelled whole posts, for kinds and languages that the corpora lack.

Each file is a language. A line has its tags, a tab, and a post whose spans are marked as in the
templates. The tags are "civil", or the attributes that apply, and the first is the spans' kind.
They hold slurs and threats, because a detector has to know them.
"""

from collections.abc import Iterator
from importlib import resources

from datamodules.attributes import ATTRIBUTES, KINDS, TOXICITY
from datamodules.corpora.moderation import share
from datamodules.corpora.templates import unmark
from datamodules.examples import Example

OTHER_LANGUAGES = "ar de es fr hi it ja ko nl pl pt ru tr zh".split()  # noqa: SIM905


def written_posts(*languages: str) -> Iterator[Example]:
    for language in languages:
        lines = (resources.files(__package__) / f"{language}.tsv").read_text("utf-8").splitlines()
        for listed, marked in (line.split("\t") for line in lines):
            tags = [] if listed == "civil" else listed.split()
            text, spans = unmark(marked, next((x for x in tags if x in KINDS), "other"))
            labels = {name: share(name in tags, 0.85) for name in ATTRIBUTES}
            labels |= {TOXICITY: share(bool(tags), 0.9), "severe_toxicity": 0.15 * len(tags)}
            yield Example("", text, spans, labels)
