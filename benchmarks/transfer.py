"""What starting from a trained tagger gains on a few hundred posts of another corpus.

The corpus is HateXplain (Mathew et al. 2021; MIT; a third party's mirror), whose annotators marked
the words that make a post hateful or offensive.
"""

import argparse
import ast
import contextlib
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cli
from benchmarks.timing import print_table
from datamodules.io.downloads import CorpusStore, Source
from datamodules.io.tables import read_table
from zoo.models.core.checkpoint import KEY, read_checkpoint
from zoo.runs.record import read_record

_MIRROR = (
    "https://raw.githubusercontent.com/Sinhala-NLP/SOLD/"
    "ff9f8acdab81772a46162f07a5439baee73bad7f/data/other"
)
_SHA256 = {
    "train": "627e1e463f3563d137ec93d69b8a9063417b71bfca2e7011bd245031f2dde5d2",
    "test": "38fa630743c843a4b7f8e595771c544f3e5beb5189d875ea71b748bf4561d3e5",
}
_TRAIN, _VALIDATION, _TEST = 300, 100, 600


def marked_posts(split: str) -> list[dict[str, object]]:
    """The posts that have marked words, in a fixed shuffle."""
    name = f"hatexplain_{split}.csv"
    store = CorpusStore(sources={f"hatexplain/{name}": Source(f"{_MIRROR}/{name}", _SHA256[split])})
    columns = {"words": ["post_tokens"], "marks": ["toxic_tokens"]}
    posts: list[dict[str, object]] = []
    for row in read_table(store.fetch_folder("hatexplain") / name, columns):
        words, marks = ast.literal_eval(row["words"]), ast.literal_eval(row["marks"])
        if any(marks) and len(marks) == len(words):
            posts.append({"tokens": words, "tags": ["I-toxic" if x else "O" for x in marks]})
    return random.Random(0).sample(posts, len(posts))


def rows(source: str, folder: Path) -> Iterator[list[str]]:
    train, test = marked_posts("train"), marked_posts("test")
    parts = {"train": train[:_TRAIN], "val": train[-_VALIDATION:], "test": test[:_TEST]}
    for split, posts in parts.items():
        (folder / f"{split}.jsonl").write_text("\n".join(map(json.dumps, posts)))
    data = [f"--data.{split}={folder / split}.jsonl" for split in parts]
    checkpoint = read_checkpoint(source)
    model = {"class_path": checkpoint[KEY]["model"], "init_args": checkpoint["hyper_parameters"]}
    starts = {
        f"{source} as it is": [],
        "Trained afresh, with the same settings": [f"--model={json.dumps(model)}"],
        f"--init_from {source}": [f"--init_from={source}"],
    }
    for number, (name, start) in enumerate(starts.items()):
        run = folder / str(number)
        if start:
            _command("fit", *start, *data, "--data.batch_size=16", f"--run_dir={run}")
        _command("test", f"--ckpt_path={run if start else source}", *data, f"--run_dir={run}")
        scores = (read_record(run) or {})["scores"]["test"]
        yield [name, *(f"{100 * scores[x]['f1']:.2f}" for x in ("tuned", "native"))]


def _command(*args: str) -> None:
    with contextlib.redirect_stdout(sys.stderr):
        if code := cli.main(args):
            raise SystemExit(code)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.transfer", description=__doc__)
    parser.add_argument("model", nargs="?", default="tposd", help="a trained tagger")
    with tempfile.TemporaryDirectory() as scratch:
        table = rows(parser.parse_args().model, Path(scratch))
        print_table(["Model", "F1, tuned", "F1, native"], table)
