"""Civil Comments, joined from the parts of it that can be downloaded.

Some parts give the share of raters who chose each attribute. The others say only whether a post
is toxic. The parts overlap, and they hold SemEval's trial and test posts.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from datamodules.attributes import ALIASES
from datamodules.corpora.semeval import without_semeval_leaks
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile
from datamodules.text.leaks import normal_form


def without_leaks(store: CorpusStore) -> list[Example]:
    return without_semeval_leaks(store, joined_posts(store))


def with_scores(store: CorpusStore) -> Iterator[Example]:
    return (post for post in joined_posts(store) if len(post.labels) > 1)


def with_verdicts(store: CorpusStore) -> Iterator[Example]:
    """The other posts. The toxic ones are those that half of the raters or more called so."""
    for post in joined_posts(store):
        if len(post.labels) == 1:
            yield replace(post, labels={"toxicity": 0.12 + 0.55 * post.labels["toxicity"]})


def joined_posts(store: CorpusStore) -> list[Example]:
    """Each post once, leaks included. Scores win over a plain yes or no.

    A post that is toxic in one part and civil in another has a toxicity of one half.
    """
    texts: dict[str, str] = {}
    scores: dict[str, dict[str, float]] = {}
    verdicts: dict[str, set[float]] = defaultdict(set)
    for text, labels in _scored(store):
        texts.setdefault(form := normal_form(text), text)
        scores.setdefault(form, labels)
    for text, toxicity in _toxic_or_not(store):
        texts.setdefault(form := normal_form(text), text)
        verdicts[form].add(toxicity)
    return [
        Example("", text, labels=scores.get(form) or {"toxicity": fmean(verdicts[form])})
        for form, text in texts.items()
    ]


def _scored(store: CorpusStore) -> Iterator[tuple[str, dict[str, float]]]:
    columns = {"text": ["text"]} | {name: [name, *others] for name, others in ALIASES.items()}
    for path in sorted(store.fetch_folder("civil_comments_scored").glob("*.csv")):
        for row in read_table(path, columns):
            # One part was saved from single precision, as 0.20000000298023224.
            yield row["text"], {name: round(float(row[name]), 6) for name in ALIASES}


def _toxic_or_not(store: CorpusStore) -> Iterator[tuple[str, float]]:
    for path in sorted(store.fetch_folder("civil_comments_scored").glob("*.json")):
        for post in json.loads(path.read_bytes())["examples"]:
            yield post["comment_text"], float(post["toxicity"])
    toxic = store.fetch_folder("civil_comments_toxic") / "test_toxic.csv"
    for row in read_table(toxic, {"text": ["comment_text"]}):
        yield row["text"], 1.0
    for path in sorted(store.fetch_folder("civil_comments_identities").glob("*.txt")):
        for _, line in TextFile(path).numbered():
            yield line, float(path.stem.endswith("_toxic"))
