"""The table of corpora that the moderation models learn from. Each states an open licence."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from datamodules.corpora import attributes
from datamodules.corpora.civil_comments import joined_posts
from datamodules.corpora.raters import read_rated
from datamodules.corpora.sentiment import read_sentiment
from datamodules.corpora.templates import generate_moderation_posts
from datamodules.examples import ATTRIBUTES, Example, Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.formats.archives import Member
from datamodules.io.rows import Row
from datamodules.io.tables import read_records, read_table
from datamodules.io.textfiles import TextFile

Reader = Callable[[CorpusStore], Iterator[Example] | list[Example]]
_HELD_OUT_SHARE = 0.1
_GENERATED = 100_000


@dataclass(frozen=True)
class Table:
    """Reads files of a corpus. `ZIP!NAME` is a file inside a zip."""

    folder: str
    files: tuple[str, ...]
    example: Callable[[Row], Example]
    text_column: str = "text"

    def __call__(self, store: CorpusStore) -> Iterator[Example]:
        for name in self.files:
            outer, _, member = name.partition("!")
            file = TextFile(store.fetch_folder(self.folder) / outer)
            rows = read_table(
                Member(file, member) if member else file, {"text": [self.text_column]}
            )
            yield from map(self.example, rows)


@dataclass(frozen=True)
class Corpus:
    """`readers` has its own splits. Each split in `drawn` is a seeded tenth of its train."""

    readers: Mapping[Split, Reader]
    drawn: tuple[Split, ...] = ()


def read_corpus(store: CorpusStore, name: str, split: Split) -> list[Example]:
    """No leak is filtered out here. A split that the corpus lacks is empty."""
    corpus = CORPORA[name]
    source = "train" if split in corpus.drawn else split
    posts = list(corpus.readers[source](store)) if source in corpus.readers else []
    if source == "train" and corpus.drawn:
        posts = [post for post in posts if _split_of(post.text, corpus.drawn) == split]
    return [replace(post, id=f"{name}-{index}") for index, post in enumerate(posts)]


def _split_of(text: str, drawn: tuple[Split, ...]) -> Split:
    """The text is the seed, so equal texts fall on one side."""
    tenth = int(random.Random(text).random() / _HELD_OUT_SHARE)
    return drawn[tenth] if tenth < len(drawn) else "train"


def _tables(
    folder: str, example: Callable[[Row], Example], text_column: str = "text", **files: str
) -> dict[Split, Reader]:
    splits: tuple[Split, ...] = ("train", "val", "test")
    return {
        split: Table(folder, tuple(files[split].split()), example, text_column)
        for split in splits
        if split in files
    }


def _raters(store: CorpusStore) -> Iterator[Example]:
    return (replace(post, labels=attributes.rated(post)) for post in read_rated(store))


def _civil_comments_scored(store: CorpusStore) -> Iterator[Example]:
    return (post for post in joined_posts(store) if len(post.labels) > 1)


def _civil_comments_verdicts(store: CorpusStore) -> Iterator[Example]:
    """Its toxic posts are those that half of the raters or more called so."""
    for post in joined_posts(store):
        if len(post.labels) == 1:
            yield replace(post, labels={"toxicity": 0.12 + 0.55 * post.labels["toxicity"]})


def _jigsaw_wikipedia(store: CorpusStore) -> Iterator[Example]:
    """Two tables have all six labels. Five more list every comment that has one of them."""
    folder, text = store.fetch_folder("jigsaw_wikipedia"), {"text": ["comment_text"]}
    listed = ("severe_toxic", "obscene", "threat", "insult", "identity_hate")
    answers: dict[str, dict[str, int]] = {}
    for label in listed:
        for row in read_table(folder / f"{label}_comments.csv", text):
            answers.setdefault(row["text"], dict.fromkeys(listed, 0) | {"toxic": 1})[label] = 1
    for name in ("toxic_comments_head.csv", "validation.parquet"):
        for row in read_table(folder / name, text):
            answers[row["text"]] = {x: int(row.as_dict()[x]) for x in ("toxic", *listed)}
    return (Example("", post, labels=attributes.wikipedia(x)) for post, x in answers.items())


def _jigsaw_wikipedia_balanced(store: CorpusStore) -> Iterator[Example]:
    """The file has no header: a comment, then whether it is toxic."""
    file = TextFile(store.fetch_folder("jigsaw_wikipedia_balanced") / "test.csv")
    for _, (text, toxic) in read_records(file, ","):
        yield Example("", text, labels=attributes.wikipedia({"toxic": int(toxic)}))


def _edos(split: str) -> Reader:
    def read(store: CorpusStore) -> Iterator[Example]:
        path = store.fetch_folder("edos") / "edos_labelled_aggregated.csv"
        rows = read_table(path, {"text": ["text"], "split": ["split"]})
        return (attributes.edos(row) for row in rows if row["split"] == split)

    return read


def _paradetox(store: CorpusStore) -> Iterator[Example]:
    """A rewrite drops the rude words, but is often still unkind."""
    path = store.fetch_folder("paradetox") / "paradetox.tsv"
    for row in read_table(path, {"toxic": ["toxic"], "civil": ["neutral1"]}):
        yield Example("", row["toxic"], labels={"toxicity": 0.88})
        yield Example("", row["civil"], labels={"toxicity": 0.15})


def _dynasent(store: CorpusStore) -> Iterator[Example]:
    """Sentences of reviews, which we take for civil."""
    civil = dict.fromkeys(ATTRIBUTES, 0.0) | {"toxicity": 0.03}
    return (Example("", text, (), civil) for text, _ in read_sentiment(store, "dynasent"))


_DYNAHATE = "dynabench.zip!dynabench/db_{}.csv"
CORPORA = {
    "toxic_spans_raters": Corpus({"train": _raters}),
    "civil_comments_scored": Corpus({"train": _civil_comments_scored}, ("val", "test")),
    "civil_comments_verdicts": Corpus({"train": _civil_comments_verdicts}),
    "jigsaw_wikipedia": Corpus({"train": _jigsaw_wikipedia}, ("val", "test")),
    "jigsaw_wikipedia_balanced": Corpus({"train": _jigsaw_wikipedia_balanced}),
    "wikipedia_context": Corpus(
        _tables("wikipedia_context", attributes.wikipedia_context, train="gc.csv gn.csv"),
        ("val", "test"),
    ),
    "dynahate": Corpus(
        _tables(
            "dynahate",
            attributes.dynahate,
            train=_DYNAHATE.format("train"),
            val=_DYNAHATE.format("dev"),
            test=_DYNAHATE.format("test"),
        )
    ),
    "hatemoji": Corpus(
        _tables(
            "hatemoji",
            attributes.hatemoji,
            train="train.csv",
            val="validation.csv",
            test="test.csv",
        )
    ),
    "measuring_hate_speech": Corpus(
        _tables(
            "measuring_hate_speech",
            attributes.measuring_hate_speech,
            train="train_20692.csv",
            val="dev_500.csv",
            test="test_2000.csv",
        )
    ),
    "edos": Corpus({"train": _edos("train"), "val": _edos("dev"), "test": _edos("test")}),
    "hatexplain": Corpus(
        _tables(
            "hatexplain",
            attributes.hatexplain,
            "post_tokens",
            train="hatexplain_train.csv",
            test="hatexplain_test.csv",
        ),
        ("val",),
    ),
    "gab_hate_corpus": Corpus(
        _tables("gab_hate_corpus", attributes.gab, val="dev.jsonl", test="test.jsonl")
    ),
    "sbic": Corpus(
        _tables("sbic", attributes.sbic, "post", train="SBIC.v2.agg.dev.csv SBIC.v2.agg.tst.csv")
    ),
    "convabuse": Corpus(
        _tables(
            "convabuse",
            attributes.convabuse,
            "user",
            train="ConvAbuseEMNLPtrain.csv",
            val="ConvAbuseEMNLPvalid.csv",
            test="ConvAbuseEMNLPtest.csv",
        )
    ),
    "paradetox": Corpus({"train": _paradetox}),
    "dynasent": Corpus({"train": _dynasent}),
    "templates": Corpus({"train": lambda _store: generate_moderation_posts(_GENERATED)}),
}
