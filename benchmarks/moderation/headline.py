"""The first table: a row for each measure, and a column for each model."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from benchmarks.moderation import figures
from benchmarks.moderation.answers import Answers
from benchmarks.moderation.markdown import Table
from benchmarks.moderation.sets import Sets


class Row(NamedTuple):
    """`name` is for `--only`. A row whose set is empty is left out."""

    name: str
    title: str
    posts: Callable[[], Sequence[Any]]
    figure: Callable[[Answers, Sequence[Any]], str]


def headline(models: Sequence[Answers], sets: Sets, names: Collection[str]) -> Iterator[Table]:
    every = (*_span_rows(sets), *_post_rows(sets), *_language_rows(sets))
    if rows := [row for row in every if row.name in names]:
        cells = (
            [row.title, f"{len(posts):,}", *(row.figure(model, posts) for model in models)]
            for row in rows
            if (posts := row.posts())
        )
        header = ["Measure", "Posts", *(model.name for model in models)]
        yield Table(f"Scores on the {sets.part} sets", header, cells)


def _span_rows(sets: Sets) -> Iterator[Row]:
    semeval = "SemEval test" if sets.is_test else "SemEval trial"
    yield Row("semeval", f"{semeval} F1", lambda: sets.semeval, figures.span_f1)
    yield Row("semeval", "F1 on trial's test-like posts", lambda: sets.test_like, figures.span_f1)
    yield Row(
        "disguises",
        f"{semeval} F1 under the seven disguises",
        lambda: sets.disguised,
        lambda model, posts: figures.span_f1(model, posts, minus=sets.semeval),
    )
    yield Row("hatexplain", "HateXplain's rationales, F1", lambda: sets.hatexplain, figures.span_f1)


def _post_rows(sets: Sets) -> Iterator[Row]:
    tweets = "OffensEval-2020 English" if sets.is_test else "A tenth of OLID's training tweets"
    yield Row(
        "offenseval",
        f"{tweets}, macro-F1",
        lambda: sets.offenseval,
        lambda model, posts: figures.macro_f1(model.flags(posts), posts),
    )
    hate = partial(figures.auc, attribute="identity_attack")
    yield Row("dynahate", "DynaHate, AUC of `identity_attack`", lambda: sets.dynahate, hate)
    yield Row("gab", "Gab, AUC of `identity_attack`", lambda: sets.gab, hate)
    toxic = partial(figures.auc, attribute="toxicity")
    yield Row("surge", "Surge, AUC of `toxicity`", lambda: sets.surge, toxic)
    yield Row(
        "perspective",
        "Rank correlation with Perspective's `toxicity`",
        lambda: sets.perspective,
        partial(figures.rank_correlation, attribute="toxicity"),
    )
    yield Row(
        "threats",
        "Jigsaw's threats, with a `threat` of 0.7 or more",
        lambda: sets.real_threats,
        lambda model, posts: figures.percent(model.scores(posts, "threat") >= 0.7),
    )
    title = "Abuse that is flagged alone, still flagged between two real civil paragraphs"
    yield Row("surrounded", title, lambda: sets.surrounded, figures.still_flagged)
    for name, what in {
        "threats": "Model-written threats",
        "hate": "Model-written hate in plain words",
        "civil": "Model-written civil statements about groups",
        "identities": "Model-written neutral sentences about identities",
        "tweets": "Neutral and positive tweets",
        "amazon": "Amazon reviews",
        "paragraphs": "Real civil paragraphs",
    }.items():
        yield Row(name, f"{what}, flagged", partial(getattr, sets, name), figures.flagged)


def _language_rows(sets: Sets) -> Iterator[Row]:
    row = partial(Row, "languages")
    foreign = "Tatoeba's foreign sentences" if sets.is_test else "XED's foreign subtitles"
    yield row(f"{foreign}, unread", lambda: sets.foreign, figures.unread)
    yield row(f"{foreign}, flagged", lambda: sets.foreign, figures.flagged)
    yield row("English posts, understood", lambda: sets.english, figures.understood)
    yield row("Model-written game chat, understood", lambda: sets.chat, figures.understood)
    for where, joint in {"after a full stop": ". ", "in the same sentence": " "}.items():
        title = f"Abuse that is flagged alone, still flagged with a foreign tail {where}"
        yield row(title, partial(sets.with_foreign_tail, joint), figures.still_flagged)
