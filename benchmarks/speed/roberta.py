"""ToxicRoBERTa against transformers' Trainer, which tunes all of the same encoder."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import transformers

import zoo
from benchmarks.speed.epochs import Fit, sample_posts, spread
from benchmarks.speed.timing import DATASET, Plan, Row, posts_of
from datamodules.examples import Example
from zoo.runs.record import peak_memory_gb

_BACKBONE, _BATCH_SIZE = "FacebookAI/roberta-base", 8  # as in the paper
_OURS: dict[str, dict[str, Any]] = {
    "adapters": {"adapter_rank": 16},
    "adapters, no dropout in the encoder": {"adapter_rank": 16, "encoder_dropout": False},
    "all weights tuned": {},
}


def epochs(plan: Plan) -> Iterator[Row]:
    train = posts_of(DATASET, "train")

    def measured(work: str, epoch: Callable[..., float], against: Row | None = None) -> Row:
        """In a process of its own, so that its peak memory is its own too."""
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            seconds = process.submit(epoch, train, plan.scaled(8), plan.scratch).result()
            notes = f"{process.submit(peak_memory_gb).result()} GB at its peak"
        return Row(work, len(train), seconds, against, notes)

    yield (peer := measured("Trainer, grouping by length", _trainer_epoch))
    for name, settings in _OURS.items():
        yield measured(name, partial(_our_epoch, **settings), peer)


def _our_epoch(train: Sequence[Example], steps: int, scratch: Path, **settings: Any) -> float:
    tokenizer = transformers.AutoTokenizer.from_pretrained(_BACKBONE)
    posts = sample_posts(train, tokenizer.tokenize, _BATCH_SIZE, steps)
    fit = Fit(posts, _BATCH_SIZE, scratch)
    fit.run(zoo.ToxicRoBERTa(backbone=_BACKBONE, **settings))
    return fit.seconds * len(train) / len(posts)


def _trainer_epoch(train: Sequence[Example], steps: int, scratch: Path) -> float:
    tokenizer = transformers.AutoTokenizer.from_pretrained(_BACKBONE)
    model = transformers.AutoModelForTokenClassification.from_pretrained(_BACKBONE)
    arguments = transformers.TrainingArguments(
        scratch / "trainer",
        per_device_train_batch_size=_BATCH_SIZE,
        group_by_length=True,
        num_train_epochs=1,
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
        use_cpu=True,
    )
    rows = [_row(tokenizer, post) for post in train]
    trainer = transformers.Trainer(
        model, arguments, transformers.DataCollatorForTokenClassification(tokenizer), rows
    )
    # Let its own sampler make an epoch's batches, and then give it only some of them.
    order = list(trainer._get_train_sampler())
    size: int = arguments.train_batch_size
    batches = [order[n : n + size] for n in range(0, len(order) - size + 1, size)]
    timed = spread(batches, steps, lambda batch: max(len(rows[n]["input_ids"]) for n in batch))
    trainer._get_train_sampler = lambda *_: [n for batch in timed for n in batch]
    with redirect_stdout(None):
        seconds: float = trainer.train().metrics["train_runtime"]
    return seconds * len(train) / (size * len(timed))


def _row(tokenizer: Any, post: Example) -> dict[str, list[int]]:
    row = dict(tokenizer(post.text, truncation=True, return_offsets_mapping=True))
    toxic = post.offsets or frozenset()
    return {"labels": [int(x in toxic) for x, _ in row.pop("offset_mapping")], **row}
