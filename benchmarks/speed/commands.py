"""The command line, with the start of each process counted in."""

import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from benchmarks.speed.timing import DATASET, LONG_POSTS, Plan, Row, seconds_of, texts_of

_ARCHIVE = ("dynahate", "measuring_hate_speech", "edos", "hatexplain", "wikipedia_context")


def detect(plan: Plan) -> Iterator[Row]:
    command = ["detect", "--model", plan.model]
    passes = range(plan.scaled(5))
    yield Row("--text", 1, median(_run(*command, "--text=Hello, you fool") for _ in passes))

    def of_file(work: str, texts: list[str], threads: int, against: Row | None = None) -> Row:
        path = plan.scratch / "posts.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
        return Row(work, len(texts), _run(*command, path, f"--threads={threads}"), against)

    archive = (text for corpus in _ARCHIVE for text in texts_of(corpus, "train"))
    texts = list(islice(cycle(archive), plan.scaled(100_000)))
    yield (alone := of_file("a file, --threads 1", texts, 1))
    yield of_file(f"a file, --threads {plan.threads}", texts, plan.threads, alone)
    yield of_file(LONG_POSTS, plan.long_posts(), plan.threads)


def runs(plan: Plan) -> Iterator[Row]:
    """With a small model, so that the time is mostly that of the commands themselves."""
    run, page = plan.scratch / "run", f"--output={plan.scratch / 'page.html'}"
    train, test = texts_of(DATASET, "train")[: plan.scaled(7939)], texts_of(DATASET, "test")
    fit = ["--model=zoo.CharCNN", "--model.copies=0", "--trainer.max_epochs=1", "--run_dir", run]
    steps = f"--trainer.limit_train_batches={-(-len(train) // 64)}"
    yield Row("fit CharCNN for an epoch", len(train), _run("fit", *fit, steps))
    for command in (
        ["test", "--ckpt_path", run],
        ["ensemble", run, "tposd", "student", "--method=mean", "--run_dir", plan.scratch / "mean"],
        ["leaderboard", run, page],
        ["analyze", DATASET, run, page],
    ):
        yield Row(str(command[0]), len(test), _run(*command))


def _run(*words: object) -> float:
    command = [sys.executable, "-m", "cli", *map(str, words)]
    try:
        return seconds_of(subprocess.run, command, capture_output=True, text=True, check=True)
    except subprocess.CalledProcessError as error:
        raise SystemExit(error.stderr) from error
