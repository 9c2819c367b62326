"""What each corpus's own labels say about our seven attributes.

An attribute's value is the share of raters who would say that it applies. A corpus that only says
yes or no gets a typical share for each answer, lower where its definition is wider than ours.

A corpus labels an attribute only if it has both answers for it. If hate were labelled toxic and the
rest left unknown, a model would take the corpus's style for toxic.
"""

import ast
from collections.abc import Mapping
from itertools import accumulate, groupby
from statistics import fmean

from datamodules.examples import Example, GoldSpan
from datamodules.io.rows import Row

Shares = dict[str, float]
_NO = 0.03
_WIKIPEDIA = {
    "toxicity": ("toxic", 0.85),
    "severe_toxicity": ("severe_toxic", 0.6),
    "insult": ("insult", 0.8),
    "profanity": ("obscene", 0.85),
    "identity_attack": ("identity_hate", 0.8),
    "threat": ("threat", 0.85),
}


def share(answer: float, yes: float) -> float:
    """`answer` is 1 for yes and 0 for no."""
    return round(_NO + answer * (yes - _NO), 4)


def wikipedia(answers: Mapping[str, int]) -> Shares:
    return {
        name: share(answers[own], yes) for name, (own, yes) in _WIKIPEDIA.items() if own in answers
    }


def wikipedia_context(row: Row) -> Example:
    """`label` is the raters' answer. The column `api` is Perspective's, and is never read."""
    return Example("", row["text"], labels=wikipedia({"toxic": int(row.as_dict()["label"])}))


def dynahate(row: Row) -> Example:
    cells = row.as_dict()
    return _hate(row, cells["label"] == "hate", cells["type"])


def hatemoji(row: Row) -> Example:
    cells = row.as_dict()
    return _hate(row, cells["label_gold"] == "1", cells["type"])


def _hate(row: Row, is_hate: bool, kind: str) -> Example:
    labels = {"identity_attack": share(is_hate, 0.8)}
    if kind != "notgiven":
        labels["threat"] = share(kind.startswith("threatening"), 0.8)
    return Example("", row["text"], labels=labels)


def measuring_hate_speech(row: Row) -> Example:
    """Its hate includes abuse that names no group."""
    is_hate = row.as_dict()["label"] == "1"
    return Example("", row["text"], labels={"identity_attack": share(is_hate, 0.65)})


def edos(row: Row) -> Example:
    cells = row.as_dict()
    labels = {
        "identity_attack": share(cells["label_sexist"] == "sexist", 0.65),
        "threat": share(cells["label_vector"].startswith("1."), 0.7),
    }
    return Example("", row["text"], labels=labels)


def gab(row: Row) -> Example:
    cells = row.as_dict()
    labels = {"identity_attack": share(cells["hd"], 0.8), "threat": share(cells["cv"], 0.7)}
    return Example("", row["text"], labels=labels)


def hatexplain(row: Row) -> Example:
    """Its "offensive" may or may not be about a group, so only its rationale is used."""
    verdict, words = row.as_dict()["post_label"], ast.literal_eval(row["text"])
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    marks = ast.literal_eval(row.as_dict()["toxic_tokens"])[: len(words)]
    kind = "identity_attack" if verdict == "hatespeech" else None
    runs = (list(run) for marked, run in groupby(range(len(marks)), marks.__getitem__) if marked)
    spans = tuple(GoldSpan(starts[run[0]], starts[run[-1] + 1] - 1, kind) for run in runs)
    labels = {} if verdict == "offensive" else {"identity_attack": share(bool(kind), 0.85)}
    return Example("", " ".join(words), spans or None, labels)


def sbic(row: Row) -> Example:
    """Its "offensive" means rude on Twitter, but elsewhere covers any implied stereotype."""
    cells = row.as_dict()
    labels = {"sexually_explicit": share(float(cells["sexYN"]), 0.8)}
    if cells["dataSource"] in ("t/founta", "t/davidson"):
        labels["toxicity"] = share(float(cells["offensiveYN"]), 0.9)
    return Example("", row["text"].strip(), labels=labels)


def convabuse(row: Row) -> Example:
    """Each rater has a column for each answer, and one who rated twice has "1, 0" in it."""

    def agreeing(*questions: str) -> float:
        cells = (x for name, x in row.as_dict().items() if name.endswith(questions) and x)
        return fmean(int(answer) for cell in cells for answer in cell.split(",")) * len(questions)

    labels = {
        "toxicity": share(agreeing("abuse.-1", "abuse.-2", "abuse.-3"), 0.95),
        "sexually_explicit": share(agreeing("sex_harassment"), 0.9),
    }
    return Example("", row["text"], labels=labels)


def rated(post: Example) -> Shares:
    """From the spans that raters marked, in posts that an earlier vote had called toxic."""
    labels = {"toxicity": 0.35 + 0.6 * fmean(map(bool, post.votes))}
    for kind in ("insult", "identity_attack", "threat"):  # swearing was mostly typed as insult
        labels[kind] = fmean(any(span.kind == kind for span in vote) for vote in post.votes)
    return labels
