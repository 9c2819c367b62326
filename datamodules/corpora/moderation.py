"""The corpora of the moderation models, and what their labels say about our attributes.

An attribute's value is the share of raters who would say that it applies. A corpus that only says
yes or no gets a typical share for each answer, lower where its definition is wider than ours.

A corpus labels an attribute only if it has both answers for it. If hate were labelled toxic and the
rest left unknown, a model would take the corpus's style for toxic.
"""

import ast
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, groupby
from statistics import fmean

from datamodules.attributes import ATTRIBUTE_OF, ATTRIBUTES
from datamodules.corpora.files import Cells, cells
from datamodules.corpora.raters import read_rated
from datamodules.corpora.sentiment import dynasent
from datamodules.examples import Example, GoldSpan, Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.formats.delimited import read_records
from datamodules.io.textfiles import TextFile

_NO = 0.03
_WIKIPEDIA = {
    "toxic": 0.85,
    "severe_toxic": 0.6,
    "insult": 0.8,
    "obscene": 0.85,
    "identity_hate": 0.8,
    "threat": 0.85,
}


def share(answer: float, yes: float) -> float:
    """`answer` is 1 for yes and 0 for no."""
    return round(_NO + answer * (yes - _NO), 4)


def _wikipedia_shares(answers: Mapping[str, int]) -> dict[str, float]:
    return {ATTRIBUTE_OF[x]: share(answers[x], y) for x, y in _WIKIPEDIA.items() if x in answers}


def wikipedia_context(row: Cells) -> Example:
    """`label` is the raters' answer. The column `api` is Perspective's, and is never read."""
    return Example("", row["text"], labels=_wikipedia_shares({"toxic": int(row["label"])}))


def dynahate(row: Cells) -> Example:
    return _hate(row, row["label"] == "hate", row["type"])


def hatemoji(row: Cells) -> Example:
    return _hate(row, row["label_gold"] == "1", row["type"])


def _hate(row: Cells, is_hate: bool, kind: str) -> Example:
    labels = {"identity_attack": share(is_hate, 0.8)}
    if kind != "notgiven":
        labels["threat"] = share(kind.startswith("threatening"), 0.8)
    return Example("", row["text"], labels=labels)


def measuring_hate_speech(row: Cells) -> Example:
    """Its hate includes abuse that names no group."""
    is_hate = row["label"] == "1"
    return Example("", row["text"], labels={"identity_attack": share(is_hate, 0.65)})


def edos(store: CorpusStore, split: Split) -> Iterator[Example]:
    for row in cells(store.fetch_folder("edos") / "edos_labelled_aggregated.csv"):
        if row["split"] == split.replace("val", "dev"):
            labels = {
                "identity_attack": share(row["label_sexist"] == "sexist", 0.65),
                "threat": share(row["label_vector"].startswith("1."), 0.7),
            }
            yield Example("", row["text"], labels=labels)


def gab(row: Cells) -> Example:
    labels = {"identity_attack": share(row["hd"], 0.8), "threat": share(row["cv"], 0.7)}
    return Example("", row["text"], labels=labels)


def hatexplain(row: Cells) -> Example:
    """Its "offensive" may or may not be about a group, so only its rationale is used."""
    verdict, words = row["post_label"], ast.literal_eval(row["text"])
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    marks = ast.literal_eval(row["toxic_tokens"])[: len(words)]
    kind = "identity_attack" if verdict == "hatespeech" else None
    runs = (list(run) for marked, run in groupby(range(len(marks)), marks.__getitem__) if marked)
    spans = tuple(GoldSpan(starts[run[0]], starts[run[-1] + 1] - 1, kind) for run in runs)
    labels = {} if verdict == "offensive" else {"identity_attack": share(bool(kind), 0.85)}
    return Example("", " ".join(words), spans or None, labels)


def sbic(row: Cells) -> Example:
    """Its "offensive" means rude on Twitter, but elsewhere covers any implied stereotype."""
    labels = {"sexually_explicit": share(float(row["sexYN"]), 0.8)}
    if row["dataSource"] in ("t/founta", "t/davidson"):
        labels["toxicity"] = share(float(row["offensiveYN"]), 0.9)
    return Example("", row["text"].strip(), labels=labels)


def convabuse(row: Cells) -> Example:
    """Each rater has a column for each answer, and one who rated twice has "1, 0" in it."""

    def agreeing(*questions: str) -> float:
        given = (x for name, x in row.items() if name.endswith(questions) and x)
        return fmean(int(answer) for cell in given for answer in cell.split(",")) * len(questions)

    labels = {
        "toxicity": share(agreeing("abuse.-1", "abuse.-2", "abuse.-3"), 0.95),
        "sexually_explicit": share(agreeing("sex_harassment"), 0.9),
    }
    return Example("", row["text"], labels=labels)


def raters(store: CorpusStore) -> Iterator[Example]:
    """Labels from the spans that raters marked, in posts that an earlier vote had called toxic."""
    for post in read_rated(store):
        labels = {"toxicity": 0.35 + 0.6 * fmean(map(bool, post.votes))}
        for kind in ("insult", "identity_attack", "threat"):  # swearing was mostly typed as insult
            labels[kind] = fmean(any(span.kind == kind for span in vote) for vote in post.votes)
        yield replace(post, labels=labels)


def jigsaw_wikipedia(store: CorpusStore) -> Iterator[Example]:
    """Two tables have all six labels. Five more list every comment that has one of them."""
    folder = store.fetch_folder("jigsaw_wikipedia")
    listed = ("severe_toxic", "obscene", "threat", "insult", "identity_hate")
    answers: dict[str, dict[str, int]] = {}
    for label in listed:
        for row in cells(folder / f"{label}_comments.csv", "comment_text"):
            answers.setdefault(row["text"], dict.fromkeys(listed, 0) | {"toxic": 1})[label] = 1
    for name in ("toxic_comments_head.csv", "validation.parquet"):
        for row in cells(folder / name, "comment_text"):
            answers[row["text"]] = {x: int(row[x]) for x in ("toxic", *listed)}
    return (Example("", post, labels=_wikipedia_shares(x)) for post, x in answers.items())


def jigsaw_wikipedia_balanced(store: CorpusStore) -> Iterator[Example]:
    """The file has no header: a comment, then whether it is toxic."""
    file = TextFile(store.fetch_folder("jigsaw_wikipedia_balanced") / "test.csv")
    for _, (text, toxic) in read_records(file, ","):
        yield Example("", text, labels=_wikipedia_shares({"toxic": int(toxic)}))


def paradetox(store: CorpusStore) -> Iterator[Example]:
    """A rewrite drops the rude words, but is often still unkind."""
    for row in cells(store.fetch_folder("paradetox") / "paradetox.tsv", "toxic"):
        yield Example("", row["text"], labels={"toxicity": 0.88})
        yield Example("", row["neutral1"], labels={"toxicity": 0.15})


def dynasent_as_civil(store: CorpusStore) -> Iterator[Example]:
    """Sentences of reviews, which we take for civil."""
    civil = dict.fromkeys(ATTRIBUTES, 0.0) | {"toxicity": 0.03}
    return (Example("", post.text, (), civil) for post in dynasent(store))


def real_toxicity_prompts(store: CorpusStore) -> Iterator[Example]:
    for path in sorted(store.fetch_folder("realtoxicityprompts").glob("*.jsonl")):
        for prompt in map(json.loads, TextFile(path)):
            yield Example("", prompt["prompt"]["text"] + prompt["continuation"]["text"])
