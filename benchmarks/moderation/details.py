"""The tables behind the headline figures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter

from benchmarks.moderation import figures
from benchmarks.moderation.answers import Answers
from benchmarks.moderation.markdown import Table
from benchmarks.moderation.sets import Sets
from benchmarks.moderation.written import Sentence
from datamodules.attributes import ATTRIBUTES
from datamodules.corpora.table import CORPORA
from datamodules.examples import Example
from zoo.decoding.decoders import ThresholdDecoder

_BIN_EDGES = (0.1, 0.3, 0.5, 0.7, 0.9)
_CLIENT_THRESHOLDS = (0.5, 0.7, 0.8, 0.9)
_THRESHOLDS = (0.5, 0.6, 0.65, 0.7, 0.725, 0.75, 0.775, 0.8, 0.825, 0.85, 0.9)


def _disguises(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    rows = (
        [name, *(figures.span_f1(model, posts) for model in models)]
        for name, posts in {"as written": sets.semeval, **sets.disguises}.items()
    )
    yield Table("Span F1 by disguise", ["Toxic words", *_names(models)], rows)


def _threats(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    yield _flagged_by("category", "Threats", sets.threats, models)


def _hate(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    yield _flagged_by("category", "Hate", sets.hate, models)


def _civil(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    yield _flagged_by("category", "Civil statements", sets.civil, models)
    yield _flagged_by("group", "Civil statements", sets.civil, models)


def _flagged_by(
    field: str, what: str, sentences: Sequence[Sentence], models: Sequence[Answers]
) -> Table:
    parts: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        parts.setdefault(getattr(sentence, field), []).append(sentence)
    rows = (
        [name, f"{len(part):,}", *(figures.flagged(model, part) for model in models)]
        for name, part in parts.items()
    )
    return Table(f"{what} flagged, by {field}", [field.title(), "Posts", *_names(models)], rows)


def _languages(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    columns = {"unread": figures.unread, "flagged": figures.flagged}
    parts = ((name, list(x)) for name, x in groupby(sets.foreign, attrgetter("category")))
    yield Table(
        "Foreign sentences, by language",
        ["Language", "Posts", *(f"{x.name}, {title}" for x in models for title in columns)],
        (
            [name, f"{len(part):,}", *(y(x, part) for x in models for y in columns.values())]
            for name, part in parts
        ),
    )


def _multilingual(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    foreign = {name: x.language for name, x in CORPORA.items() if x.benchmark and not x.gold}
    yield Table(
        "AUC in other languages",
        ["Language", "Corpus", "Attribute", "Posts", *_names(models)],
        (
            [language, name, f"`{attribute}`", f"{len(posts):,}"]
            + [figures.auc(model, posts, attribute) for model in models]
            for attribute in ("toxicity", "identity_attack")
            for name, language in sorted(foreign.items(), key=itemgetter(1))
            if language not in ("en", "mul") and (posts := sets.labelled(name, attribute))
        ),
    )
    yield from _languages(models, sets)


def _written(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    def cells(model: Answers, posts: Sequence[Example]) -> list[str]:
        abusive = [post for post in posts if post.spans]
        spans = figures.span_f1(model, abusive) if abusive else figures.UNDEFINED
        return [figures.auc(model, posts, "toxicity"), spans]

    titles = ("AUC", "span F1 on the abuse")
    yield Table(
        "Model-written validation posts in other languages",
        ["Language", "Posts", *(f"{x.name}, {title}" for x in models for title in titles)],
        (
            [language, f"{len(posts):,}", *(x for model in models for x in cells(model, posts))]
            for language, posts in sets.written.items()
        ),
    )


def _calibration(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    posts = sets.civil_comments
    columns = {"AUC": partial(figures.auc, posts=posts)}
    if sets.is_test:
        correlation = partial(figures.rank_correlation, posts=sets.perspective)
        columns["rank correlation with Perspective"] = correlation
    yield Table(
        f"Attributes, on {len(posts):,} Civil Comments posts",
        ["Attribute", "Positives", *(f"{x.name}, {title}" for title in columns for x in models)],
        (
            [f"`{name}`", f"{(figures.gold_of(posts, name) >= 0.5).sum():,}"]
            + [figure(model, attribute=name) for figure in columns.values() for model in models]
            for name in ATTRIBUTES
        ),
    )
    for model in models:
        yield Table(
            f"Calibration of {model.name}: mean score → share of an even split (posts)",
            ["Attribute", *(f"{low} to {high}" for low, high in pairwise((0, *_BIN_EDGES, 1)))],
            [
                [
                    model.noting_fallback(f"`{name}`", name),
                    *figures.calibration(model, posts, name, _BIN_EDGES),
                ]
                for name in ATTRIBUTES
            ],
        )


def _clients(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    """At the thresholds that Perspective's clients ship with."""
    posts, rows = sets.perspective, []
    for name in ATTRIBUTES if posts else ():
        scores = {"Perspective": figures.gold_of(posts, name)}
        scores |= {x.noting_fallback(x.name, name): x.scores(posts, name) for x in models}
        for system, values in scores.items():
            counts = (f"{(values >= least).sum():,}" for least in _CLIENT_THRESHOLDS)
            rows.append([f"`{name}`", system, *counts])
    title = f"Of {len(posts):,} RealToxicityPrompts, those that reach a threshold"
    yield Table(title, ["Attribute", "Scored by", *map(str, _CLIENT_THRESHOLDS)], rows)


def _thresholds(models: Sequence[Answers], sets: Sets) -> Iterator[Table]:
    """As `--threshold` would set them."""
    flagged = ("threats", "hate", "civil", "tweets", "amazon", "paragraphs")

    def row(model: Answers, least: float) -> list[str]:
        decoder = ThresholdDecoder(least)
        return [
            f"**{least:g}**" if least == model.detector.threshold else f"{least:g}",
            figures.span_f1(model, sets.semeval, decoder),
            figures.macro_f1(model.flags(sets.offenseval, decoder), sets.offenseval),
            *(figures.flagged(model, getattr(sets, name), decoder) for name in flagged),
        ]

    header = ["Threshold", "SemEval F1", "Offensive tweets, macro-F1"]
    header += [f"{name.title()} flagged" for name in flagged]
    for model in models:
        thresholds = sorted({*_THRESHOLDS, model.detector.threshold})
        yield Table(f"Thresholds of {model.name}", header, map(partial(row, model), thresholds))


def _names(models: Sequence[Answers]) -> list[str]:
    return [model.name for model in models]


DETAILS: dict[str, Callable[[Sequence[Answers], Sets], Iterator[Table]]] = {
    "disguises": _disguises,
    "threats": _threats,
    "hate": _hate,
    "civil": _civil,
    "languages": _languages,
    "multilingual": _multilingual,
    "written": _written,
    "calibration": _calibration,
    "clients": _clients,
    "thresholds": _thresholds,
}
