"""Unlabelled text, for pseudo-labels, language models and vectors."""

import logging
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from datamodules.corpora.civil_comments import joined_posts
from datamodules.corpora.raters import rated_texts
from datamodules.corpora.sample import sample_extra_texts
from datamodules.corpora.sentiment import read_sentiment
from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import fingerprint
from datamodules.io.tables import TEXT_HEADERS, is_named_as_table, read_table
from datamodules.io.textfiles import TextFile
from datamodules.sampling import sample_stream
from datamodules.text.leaks import LeakFilter, normal_form

log = logging.getLogger(__name__)


@dataclass
class Unlabelled:
    """The texts that were kept, and how many went for each reason."""

    sources: list[str]
    texts: list[str]
    leaked: int
    repeated: int

    def describe(self) -> dict[str, object]:
        return {
            "source": ", ".join(self.sources),
            "texts": len(self.texts),
            "removed_by_leak_filter": self.leaked,
            "removed_as_known_or_repeated": self.repeated,
            "sha256": fingerprint(self.texts),
        }


def read_unlabelled(
    store: CorpusStore,
    sources: Sequence[str],
    leak_filter: LeakFilter,
    known: Iterable[str] = (),
    min_toxicity: float = 0.5,
    limit: int | None = None,
    seed: int = 0,
    max_toxicity: float = 1,
    encoding: str | None = None,
) -> Unlabelled:
    """Stream the sources, drop leaks, `known` texts and repeats, and sample at most `limit`."""
    seen = {hash(normal_form(text, leak_filter.folding)) for text in known}
    result = Unlabelled(list(sources), [], 0, 0)

    def new_texts() -> Iterator[str]:
        for source in sources:
            for text in _stream(store, source, min_toxicity, max_toxicity, encoding):
                form = hash(normal_form(text, leak_filter.folding))
                if leak_filter.leaks(text):
                    result.leaked += 1
                elif form in seen or not text.strip():
                    result.repeated += 1
                else:
                    seen.add(form)
                    yield text

    result.texts, candidates = sample_stream(new_texts(), limit, random.Random(seed))
    report = (
        f"{', '.join(sources)}: the leak filter removed {result.leaked} texts, and "
        f"{result.repeated} were training posts, repeats or empty; "
        f"using {len(result.texts)} of the other {candidates}"
    )
    if not result.texts:
        raise InputError(f"no unlabelled text is left. {report}")
    log.info(report)
    return result


def _stream(
    store: CorpusStore, source: str, least: float, most: float, encoding: str | None
) -> Iterable[str]:
    if source in _SCORED_CORPORA:
        posts = _SCORED_CORPORA[source](store)
        return (post.text for post in posts if least <= post.labels["toxicity"] <= most)
    if source in _CORPORA:
        return _CORPORA[source](store)
    if not Path(source).expanduser().is_file():
        names = [*_SCORED_CORPORA, *_CORPORA]
        raise InputError(f"the text corpus {source!r} is no file, nor one of {names}")
    file = TextFile(source, encoding)
    return _table_texts(file, least, most) if is_named_as_table(file) else _lines(file)


def _table_texts(file: TextFile, least: float, most: float) -> Iterator[str]:
    # Civil Comments calls its toxicity column "target" in train.csv.
    columns = {"text": TEXT_HEADERS, "toxicity": ("toxicity", "target")}
    for row in read_table(file, columns, optional=["toxicity"]):
        cell = str(least) if row.value("toxicity") is None else row["toxicity"]
        try:
            toxicity = float(cell.replace(",", "."))
        except ValueError:
            toxicity = -1
        if not 0 <= toxicity <= 1:
            raise row.error(f"the toxicity {cell[:40]!r} is no number from 0 to 1")
        if least <= toxicity <= most:
            yield row["text"]


def _lines(file: TextFile) -> Iterator[str]:
    return (line for _, line in file.numbered())


def _jigsaw(store: CorpusStore) -> Iterator[str]:
    folder = store.fetch_folder("jigsaw_sentences")
    for name in ("dev_toxic", "test_10k_toxic", "dev_normal"):
        yield from _lines(TextFile(folder / name))


_SCORED_CORPORA = {"civil_comments": joined_posts}
_CORPORA: dict[str, Callable[[CorpusStore], Iterable[str]]] = {
    "toxic_spans_raters": lambda store: rated_texts(store).values(),
    "jigsaw_sentences": _jigsaw,
    "dynasent": lambda store: (text for text, _ in read_sentiment(store, "dynasent")),
    "sample": lambda _store: sample_extra_texts(),
}
