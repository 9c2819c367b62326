"""Text that a model learns from beside its dataset: unlabelled, or with sentiment or opinions."""

import logging
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from datamodules.corpora.corpus import Use
from datamodules.corpora.opinions import read_opinion_files
from datamodules.corpora.sentiment import SENTIMENTS, read_sentiment_file
from datamodules.corpora.table import CORPORA
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.io.label_cells import share_of
from datamodules.io.rows import TEXT_HEADERS
from datamodules.io.storage import fingerprint
from datamodules.io.tables import is_named_as_table, read_table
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
            for text in _unlabelled_texts(store, source, min_toxicity, max_toxicity, encoding):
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


def read_sentiment(store: CorpusStore, source: str) -> list[tuple[str, int]]:
    """Texts with an index into `SENTIMENTS`, from a named corpus or a file."""
    posts = _read(store, source, "sentiment", read_sentiment_file)
    texts = [(post.text, SENTIMENTS.index(label)) for post in posts for label in post.labels]
    found = {SENTIMENTS[label] for _, label in texts}
    if missing := [name for name in ("neutral", "negative") if name not in found]:
        raise InputError(
            f"{source} has no {missing[0]} examples, which the opinion task needs; "
            "use a three-class corpus such as tweeteval_sentiment"
        )
    return texts


def read_opinions(store: CorpusStore, source: str) -> list[Example]:
    """Sentences with their opinion words as spans, from a named corpus or a file like TOWE's."""
    return list(_read(store, source, "opinion", read_opinion_files))


def _read(
    store: CorpusStore, source: str, use: Use, read_file: Callable[[Path], Iterable[Example]]
) -> Iterable[Example]:
    names = [name for name, corpus in CORPORA.items() if use in corpus.auxiliary]
    if source in names:
        return CORPORA[source].auxiliary[use](store)
    if not Path(source).expanduser().is_file():
        raise InputError(f"the {use} corpus {source!r} is no file, nor one of {', '.join(names)}")
    return read_file(Path(source))


def _unlabelled_texts(
    store: CorpusStore, source: str, least: float, most: float, encoding: str | None
) -> Iterator[str]:
    """The texts whose toxicity is in this range, or unknown."""
    posts = _read(store, source, "text", lambda path: _file_posts(TextFile(path, encoding)))
    return (post.text for post in posts if least <= post.labels.get("toxicity", least) <= most)


def _file_posts(file: TextFile) -> Iterator[Example]:
    if not is_named_as_table(file):
        yield from (Example("", line) for _, line in file.numbered())
        return
    # Civil Comments calls its toxicity column "target" in train.csv.
    columns = {"text": TEXT_HEADERS, "toxicity": ("toxicity", "target")}
    for row in read_table(file, columns, optional=["toxicity"]):
        labels = {} if row.value("toxicity") is None else {"toxicity": share_of(row, "toxicity")}
        yield Example("", row["text"], labels=labels)
