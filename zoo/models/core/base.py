"""The base of every model: what a model defines, and how it trains and is evaluated."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, ClassVar

import numpy as np
import torch
from lightning.pytorch.cli import LRSchedulerCallable, OptimizerCallable
from torch import Tensor, nn
from torch.optim import Optimizer

from datamodules.batching import LOSS_WEIGHT, Posts
from datamodules.errors import InputError
from datamodules.examples import Example, Schema
from datamodules.history import History, UnknownHistoryError
from datamodules.io.storage import file_sha256
from datamodules.scored import ScoredPost
from datamodules.splits import Splits
from datamodules.text.words import Word
from zoo.embeddings.embedding import WordEmbedding
from zoo.features.channels import Arrays
from zoo.models.core.ancestry import inherited, recovered
from zoo.models.core.batches import Batch, WindowBatches, with_frozen_features
from zoo.models.core.checkpoint import find_checkpoint, read_checkpoint
from zoo.models.core.evaluation import Tally, current_stage
from zoo.models.core.languages import warn_of_english_parts, warn_of_lost_accents
from zoo.models.core.ranks import at_each_ranks_pace
from zoo.models.core.schedules import MONITOR, Interval, stepped_every
from zoo.models.core.scoring import ScoringModel
from zoo.runs.own_files import describe_data
from zoo.runs.record import Record
from zoo.tasks import task_for
from zoo.text.languages import languages_of

log = logging.getLogger(__name__)


class ZooModel(ScoringModel):
    """Trains and evaluates a model. A new one is made by `load_embeddings`, `build` and `prepare`.

    Args:
        learning_rate: AdamW's.

    Attributes:
        predictions: Every post of the latest `validate`, `test` or `predict`.
        init_from: A checkpoint, run or trained model's name whose weights `fit` starts from.
        default_batch_size: Posts in a batch, on all devices together.
        trains: Whether it has a loss. A model that was trained elsewhere has none.
    """

    default_batch_size: int
    default_epochs: ClassVar[int]
    default_patience: ClassVar[int] = 3
    trains: ClassVar[bool] = True

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.optimizer_factory: OptimizerCallable | None = None
        self.scheduler_factory: LRSchedulerCallable | None = None
        self.scheduler_interval: Interval = "epoch"
        self.init_from: str | os.PathLike[str] | None = None
        self.predictions: list[ScoredPost] = []
        self._tally = Tally()
        self._histories: dict[History, History] = {}

    # What a model defines

    def schema_of(self, train: Sequence[Example]) -> Schema:
        """The kinds and labels to learn."""
        return Schema.of(train)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        """Fetch the pretrained parts."""
        raise NotImplementedError

    def prepare(self, data: Splits) -> None:
        """Do what a new model needs before its first step."""

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        return examples

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        """Arrays with one row per word, which training batches will hold."""
        return self.task.word_targets(example, words)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """The total under "loss", as a mean over the batch, and any terms of it to log."""
        raise NotImplementedError

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> Optimizer:
        return torch.optim.AdamW(parameters, lr=self.settings.learning_rate, fused=self.may_fuse)

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any] | None:
        """A scheduler, as Lightning's dictionary."""
        return None

    def describe(self) -> Record:
        """What a run's record says of it. One that was trained elsewhere also says who it is."""
        sources = {name: layer.source for name, layer in self.embeddings.items()}
        trainable = sum(x.numel() for x in self.parameters() if x.requires_grad and self.trains)
        sizes = {"total": sum(x.numel() for x in self.parameters()), "trainable": trainable}
        return {"backbone": sources.get("encoder"), "embeddings": sources, "parameters": sizes}

    # How it is validated

    def choose_decoder(self, posts: Sequence[ScoredPost]) -> None:
        self.decoder = self.task.choose_decoder(posts)

    def validation_score(self, posts: Sequence[ScoredPost]) -> float:
        return self.task.validation_score(posts)

    # Training data

    @property
    def splits(self) -> Splits:
        datamodule = getattr(self.trainer, "datamodule", None)
        if datamodule is None:
            raise InputError("pass the trainer a datamodules.ToxicDataModule")
        splits: Splits = datamodule.splits(self.gold)
        if self.history not in self._histories:  # recovering one reads its training set
            found = recovered(self.history, self.task, self.trained_on, splits.store)
            self._histories = {self.history: found}
        splits.history = self._histories[self.history]
        splits.trained_schema = self.task.schema if self.embeddings or not self.trains else None
        return splits

    def featurize(self, examples: Sequence[Example]) -> WindowBatches:
        """Turn the training set into batches, for the DataModule."""
        with at_each_ranks_pace(self.trainer.world_size):
            batches = self.training_batches(self.training_examples(examples))
            if not batches.lengths:
                raise InputError("no training post has any words")
        return batches

    def training_batches(self, examples: Sequence[Example]) -> WindowBatches:
        """A post about which the task knows nothing is left out, so it gives no gradient."""
        known = list(filter(self.task.is_known, examples))
        if unknown := len(examples) - len(known):
            log.warning("%d training posts are not annotated, and are left out", unknown)

        def targets(example: Example, words: Sequence[Word]) -> tuple[Arrays, Arrays]:
            return self.raters_targets(example, words), self.task.post_targets(example)

        return WindowBatches(known, self.featurizer, targets, self.embeddings)

    def raters_targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        """`targets`, in which real numbers are the mean over the raters, where votes are known."""
        targets = self.targets(example, words)
        if not example.votes:
            return targets
        own = {x: self.targets(replace(example, spans=x), words) for x in set(example.votes)}
        soft = [key for key, x in targets.items() if x.dtype.kind == "f"]
        return targets | {key: np.mean([own[x][key] for x in example.votes], 0) for key in soft}

    # Lightning's hooks

    def get_ready_to_fit(self) -> None:
        """Build a new model's network, and note which posts it is about to learn."""
        with at_each_ranks_pace(self.trainer.world_size):
            if not self.embeddings:
                sources = [self.init_from, self.hparams.get("backbone")]
                self.history = inherited(sources, self.splits.store)
                if self.splits.fold is not None:  # the folds divide the old validation posts too
                    self.history = replace(self.history, validated=frozenset())
                self._start(self.splits)
            try:
                self.history = self.splits.history_after_training()
            except UnknownHistoryError:  # it goes on with other posts, so it has no split to keep
                self.history = History()
                self.history = self.splits.history_after_training()
            self.trained_on = describe_data(self.trainer.datamodule.settings)  # type: ignore[attr-defined]

    def _start(self, data: Splits) -> None:
        task = task_for(self.gold, self.schema_of(data["train"]))
        known = list(filter(task.is_known, data["val"]))  # bad data should show before a download
        if data.fold is not None and not data.parts.val:
            raise InputError("no post is left for this fold that the weights have not learned")
        if not known:
            raise InputError("no validation post is annotated; pass others with --data.val")
        if not any(post.text.strip() for post in known):
            raise InputError("no validation post has any words")
        if self.init_from is None:
            self.task = task
            self.assemble(self.load_embeddings(data))
            self.prepare(data)
        else:
            self.start_from(read_checkpoint(self.init_from), task, self.init_from)
            digest = file_sha256(find_checkpoint(self.init_from))
            self.extra_data["init_from"] = {"source": str(self.init_from), "sha256": digest}
        language = self.hparams.get("language") or data.language
        warn_of_english_parts(language, self.embeddings)
        if not data.folding.accents:
            warn_of_lost_accents(self.embeddings, self.init_from)
        learned = languages_of([post.text for post in data["train"]], language)
        self.languages = list(dict.fromkeys([*learned, *self.languages]))

    def setup(self, stage: str) -> None:
        if stage == "fit" and not self.embeddings:  # the DataModule's own `setup` was replaced
            self.get_ready_to_fit()

    def training_step(self, batch: Batch, _index: int) -> Tensor:
        terms = self.losses(with_frozen_features(batch, self.embeddings))
        # In half precision Lightning skips a step that overflows, and carries on.
        if self.trainer.precision != "16-mixed" and not terms["loss"].isfinite():
            raise InputError(
                f"training diverged at step {self.global_step}; lower --model.learning_rate"
            )
        for name, value in terms.items():
            self.log(
                f"train_{name}",
                value,
                on_epoch=True,
                prog_bar=name == "loss",
                batch_size=len(batch["mask"]),
            )
        return terms["loss"] * batch[LOSS_WEIGHT][0] if LOSS_WEIGHT in batch else terms["loss"]

    def on_train_start(self) -> None:
        self._epochs_between_validations = self.trainer.check_val_every_n_epoch

    def on_train_batch_end(self, *_: Any) -> None:
        """Have the last step validated, wherever it falls, so that it can be the best."""
        trainer = self.trainer
        is_the_last = trainer.is_last_batch and self.current_epoch + 1 == trainer.max_epochs
        trainer.should_stop |= is_the_last or self.global_step == trainer.max_steps
        if trainer.should_stop and trainer.check_val_every_n_epoch:
            trainer.check_val_every_n_epoch = 1

    def on_train_end(self) -> None:
        """Undo that, since a Trainer may train again."""
        self.trainer.should_stop = False
        self.trainer.check_val_every_n_epoch = self._epochs_between_validations

    def validation_step(
        self, batch: Posts[Example], batch_idx: int, dataloader_idx: int = 0
    ) -> Any:
        """Gives the batch's decoded posts. So do the steps of test and predict.

        A loader is summed up in its last step, since callbacks' hooks run before a model's.
        """
        if batch_idx == 0:
            self._tally, self.predictions = Tally(), self.predictions if dataloader_idx else []
        self._tally.add(posts := self.forward(batch))
        stage, batch_counts = current_stage(self.trainer)
        if stage == "val" and self.trains and len(batch):
            self._tally.losses += self._window_losses(batch)
        if batch_idx + 1 == batch_counts[dataloader_idx]:
            self._sum_up(stage, dataloader_idx)
        return posts

    test_step = predict_step = validation_step

    def configure_optimizers(self) -> Any:
        trainable = [weight for weight in self.parameters() if weight.requires_grad]
        optimizer = (self.optimizer_factory or self.default_optimizer)(trainable)
        if self.scheduler_factory is None:
            schedule = self.default_scheduler(optimizer)
        else:
            schedule = stepped_every(self.scheduler_interval, self.scheduler_factory(optimizer))
        if schedule is None:
            return optimizer
        # Not strict, so that a plateau scheduler waits in an epoch without validation.
        return {"optimizer": optimizer, "lr_scheduler": schedule | {"strict": False}}

    @property
    def may_fuse(self) -> bool:
        """Whether to use a fused optimiser. In mixed precision, Lightning cannot clip for one."""
        return not (self.trainer.gradient_clip_val and "mixed" in self.trainer.precision)

    def _window_losses(self, posts: Posts[Example]) -> Iterator[float]:
        batches = self.training_batches(list(filter(self.task.is_known, posts)))
        for start in range(0, len(batches), len(posts)):
            windows = list(range(len(batches))[start : start + len(posts)])
            yield from [float(self.losses(self._on_device(batches[windows]))["loss"])] * len(
                windows
            )

    def _sum_up(self, stage: str, loader: int) -> None:
        posts, losses = self._tally.of_all_ranks(self.trainer.world_size)
        if self.trainer.state.fn == "fit" and not self.trainer.sanity_checking and not loader:
            self.choose_decoder(posts)
            self.decode(posts)
        self.predictions += posts
        if stage == "predict":
            return
        self.task.require_fitting_gold([post.example for post in posts])
        write = partial(self.log, batch_size=1)
        if losses:
            write("val_loss", fmean(losses))
        if scores := self.task.score_posts(posts):
            main = scores.pop(next(iter(scores)))
            for name in main.keys() & {"f1", "precision", "recall", "accuracy"}:
                write(f"{stage}_{name}", main[name], prog_bar=name == "f1")
            for name, score in scores.items():
                write(f"{stage}_f1_{name}", score["f1"])
            if stage == "val" and self.trains and not loader:
                write(MONITOR, self.validation_score(posts), add_dataloader_idx=False)
