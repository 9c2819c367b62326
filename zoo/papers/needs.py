"""What a paper reads. All of it is found before the first step, so that none fails hours later."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from datamodules.corpora.solid import is_scored
from datamodules.errors import InputError, first_line
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.io.options import FileOptions
from datamodules.io.rows import TEXT_HEADERS
from datamodules.io.storage import write_text
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile
from zoo.embeddings.backbone import Backbone
from zoo.embeddings.language_model import load_flair_embeddings
from zoo.embeddings.vector_files import read_byte_pairs, read_word_vectors
from zoo.papers.stages import RUNS


class OwnFile(NamedTuple):
    """A file that the user brings. `fits` looks at its first lines."""

    path: str
    what: str
    where: str
    fits: Callable[[TextFile], object]

    def check(self) -> None:
        if not Path(self.path).is_file():
            problem = "is missing"
        elif self.fits(TextFile(self.path)):
            return
        else:
            problem = "holds something else"
        raise InputError(f"{self.path} {problem}. Put or link {self.what} there: {self.where}")


def _has_toxicities(file: TextFile) -> bool:
    return any(True for _ in read_table(file, {"text": TEXT_HEADERS, "x": ("target", "toxicity")}))


def _has_a_header_of_sizes(file: TextFile) -> bool:
    return [x.isdecimal() for x in file.head.partition("\n")[0].split()] == [True, True]


CIVIL_COMMENTS = OwnFile(
    "civil_comments/train.csv",
    "Civil Comments' train.csv",
    "it is at https://www.kaggle.com/c/jigsaw-unintended-bias-in-toxicity-classification/data",
    _has_toxicities,
)
SOLID = OwnFile(
    "solid/task_a_distant.tsv",
    "SOLID's level A, with the tweets' text,",
    "ask its authors, at https://sites.google.com/site/offensevalsharedtask/solid",
    partial(is_scored, options=FileOptions()),
)
FASTTEXT = OwnFile(
    "fasttext/crawl-300d-2M.vec",
    "fastText's two million vectors",
    "unpack https://dl.fbaipublicfiles.com/fasttext/vectors-english/crawl-300d-2M.vec.zip",
    _has_a_header_of_sizes,
)


@dataclass(frozen=True)
class Needs:
    """The user's `files`, and by name all that is downloaded."""

    files: Sequence[OwnFile]
    corpora: Sequence[str]
    encoders: Sequence[str] = ()
    word_vectors: Sequence[str] = ()
    byte_pairs: Sequence[str] = ()
    language_models: Sequence[str] = ()

    def gather(self, store: CorpusStore) -> None:
        """Check the files, and then download the rest. An error names all that is lacking."""
        _require_all([file.check for file in self.files])
        fetchers: list[tuple[Callable[[str], object], Sequence[str]]] = [
            (store.fetch_folder, self.corpora),
            (_fetch_encoder, self.encoders),
            (read_word_vectors, self.word_vectors),
            (read_byte_pairs, self.byte_pairs),
            (load_flair_embeddings, self.language_models),
        ]
        _require_all([partial(fetch, name) for fetch, names in fetchers for name in names])


def save_solid_validation(posts: Sequence[Example]) -> None:
    """Write the posts on which the recipes that train on OLID are validated."""
    rows = ({"id": x.id, "text": x.text, "label": "OFF" if x.offensive else "NOT"} for x in posts)
    write_text(RUNS / "solid-validation.jsonl", "".join(f"{json.dumps(row)}\n" for row in rows))


def _fetch_encoder(name: str) -> None:
    try:
        Backbone.find(name).pretrained()
    except InputError as error:
        way_out = f"Download https://huggingface.co/{name} into the folder {name}"
        raise InputError(f"{first_line(error)}\n{way_out}") from error


def _require_all(checks: Sequence[Callable[[], object]]) -> None:
    problems = []
    for check in checks:
        try:
            check()
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n".join(dict.fromkeys(problems)))
