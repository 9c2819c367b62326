"""ToxicRoBERTa against transformers' Trainer, with the same encoder, batch and tuned layers."""

from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import transformers

import zoo
from benchmarks.timing import now
from benchmarks.training.sampling import Epoch, Pair, our_epoch, sample_posts, spread
from datamodules.examples import Example

_BACKBONE = "FacebookAI/roberta-base"
# The name, frozen layers and batch size of the cpu recipe, and of the paper.
_SETTINGS = [("top two layers tuned", 10, 16), ("all layers tuned", 0, 8)]


def compare(train: Sequence[Example], effort: int, scratch: Path) -> Iterator[Pair]:
    for name, frozen_layers, batch_size in _SETTINGS:
        model, steps = zoo.ToxicRoBERTa(_BACKBONE, frozen_layers=frozen_layers), 8 * effort
        posts = sample_posts(train, batch_size, steps)
        ours = our_epoch(model, posts, len(train), batch_size, scratch)
        for grouped, peer in ((False, "Trainer"), (True, "Trainer, grouping by length")):
            arguments = transformers.TrainingArguments(
                scratch / "trainer",
                per_device_train_batch_size=batch_size,
                group_by_length=grouped,
                num_train_epochs=1,
                save_strategy="no",
                report_to="none",
                disable_tqdm=True,
                use_cpu=True,
            )
            epoch = _trainer_epoch(train, frozen_layers, arguments, steps)
            yield Pair(f"ToxicRoBERTa, {name}", ours, peer, epoch)


def _trainer_epoch(
    train: Sequence[Example], frozen_layers: int, arguments: Any, steps: int
) -> Epoch:
    tokenizer = transformers.AutoTokenizer.from_pretrained(_BACKBONE)
    model = transformers.AutoModelForTokenClassification.from_pretrained(_BACKBONE)
    if frozen_layers:
        model.roberta.embeddings.requires_grad_(False)
        model.roberta.encoder.layer[:frozen_layers].requires_grad_(False)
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
    return {"labels": [int(x in (post.offsets or ())) for x, _ in row.pop("offset_mapping")], **row}


class _EpochTimer(transformers.TrainerCallback):  # type: ignore[misc]
    def on_epoch_begin(self, *_: Any, **__: Any) -> None:
        self._started = now()

    def on_epoch_end(self, *_: Any, **__: Any) -> None:
        self.seconds = now() - self._started
