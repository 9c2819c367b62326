"""ToxicRoBERTa against transformers' Trainer, which tunes all of the same encoder."""

from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import transformers

import zoo
from benchmarks.timing import in_a_new_process, now
from benchmarks.training.sampling import Epoch, Pair, our_epoch, sample_posts, spread
from datamodules.examples import Example

_BACKBONE, _BATCH_SIZE = "FacebookAI/roberta-base", 8  # as in the paper
_OURS: dict[str, dict[str, Any]] = {
    "adapters": {"adapter_rank": 16},
    "adapters, no dropout in the encoder": {"adapter_rank": 16, "encoder_dropout": False},
    "all weights tuned": {},
}


def compare(train: Sequence[Example], effort: int, scratch: Path) -> list[Pair]:
    """Each side runs in a process of its own, so that its peak memory is its own too."""

    def measured(epoch: partial[Epoch]) -> Epoch:
        result, peak = in_a_new_process(epoch)
        return result._replace(peak_gb=peak)

    steps = 8 * effort
    peer = measured(partial(_trainer_epoch, train, steps, scratch))
    return [
        Pair(
            f"ToxicRoBERTa, {name}",
            measured(partial(_our_epoch, settings, train, steps, scratch)),
            "Trainer, grouping by length",
            peer,
        )
        for name, settings in _OURS.items()
    ]


def _our_epoch(
    settings: dict[str, Any], train: Sequence[Example], steps: int, scratch: Path
) -> Epoch:
    posts = sample_posts(train, _BATCH_SIZE, steps)
    return our_epoch(
        zoo.ToxicRoBERTa(backbone=_BACKBONE, **settings), posts, len(train), _BATCH_SIZE, scratch
    )


def _trainer_epoch(train: Sequence[Example], steps: int, scratch: Path) -> Epoch:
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
    order, size = list(trainer._get_train_sampler()), arguments.train_batch_size
    batches = [order[n : n + size] for n in range(0, len(order) - size + 1, size)]
    timed = spread(batches, steps, lambda batch: max(len(rows[n]["input_ids"]) for n in batch))
    trainer._get_train_sampler = lambda *_: [n for batch in timed for n in batch]
    timer = _EpochTimer()
    trainer.add_callback(timer)
    with redirect_stdout(None):
        trainer.train()
    return Epoch(timer.seconds * len(train) / (size * len(timed)))


def _row(tokenizer: Any, post: Example) -> dict[str, list[int]]:
    row = dict(tokenizer(post.text, truncation=True, return_offsets_mapping=True))
    toxic = post.offsets or frozenset()
    return {"labels": [int(x in toxic) for x, _ in row.pop("offset_mapping")], **row}


class _EpochTimer(transformers.TrainerCallback):  # type: ignore[misc]
    def on_epoch_begin(self, *_: Any, **__: Any) -> None:
        self._started = now()

    def on_epoch_end(self, *_: Any, **__: Any) -> None:
        self.seconds = now() - self._started
