import json

import pytest

from datamodules.examples import Example, describe_posts, gold_spans
from datamodules.io.span_predictions import format_span_predictions
from datamodules.io.storage import write_text
from tests.helpers import run, write_posts
from zoo.metrics import score_spans

GOLD = [Example(str(n), f"idiot number {n}", gold_spans(range(5))) for n in range(100)]


def boards(*args):
    return json.loads(run("leaderboard", "--format=json", "--no_published", *args).out)["boards"]


def rows(*args):
    (board,) = boards(*args)
    return {row["name"].removeprefix("runs/"): row for row in board["rows"]}


def shown(*args):
    """The cells of a board's Markdown table, by each row's name and each column's title."""
    printed = run("leaderboard", "--format=markdown", *args).out.replace("\\", "")
    lines = [line[2:-2].split(" | ") for line in printed.splitlines() if line.startswith("|")]
    header, _, *body = lines
    return {row[1].split()[0]: dict(zip(header, row, strict=False)) for row in body}


@pytest.fixture
def make_run(tmp_path):
    """A run folder whose model finds the spans of the first `right` posts, and no others."""

    def make(name, right, seed=0, recipe="a", gold=GOLD, **changes):
        folder = tmp_path / "runs" / name
        answers = {e.id: e.offsets if n < right else set() for n, e in enumerate(gold)}
        write_text(folder / "spans-pred.txt", format_span_predictions(answers))
        score = score_spans(list(answers.values()), [e.offsets for e in gold])._asdict()
        posts = str(write_posts(tmp_path / f"gold-{len(gold)}.csv", gold))
        record = {
            "format": 1,
            "run_id": name,
            "task": "spans",
            "dataset": "custom",
            "seed": seed,
            "config": {"seed_everything": seed, "model": recipe},
            "data": {"settings": {"train": posts, "test": posts}, "test": describe_posts(gold)},
            "scores": {"test": {"tuned": score}},
        }
        (folder / "run.json").write_text(json.dumps(record | changes))
        return folder

    return make
