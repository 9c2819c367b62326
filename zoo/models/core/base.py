"""What every model shares: how it trains, and how it turns posts into scored posts."""

import logging
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import torch
from lightning.pytorch.cli import LRSchedulerCallable, OptimizerCallable
from torch import Tensor, nn
from torch.optim import Optimizer

from datamodules.errors import InputError
from datamodules.examples import Example, Schema
from datamodules.io.storage import file_sha256
from datamodules.scored import ScoredPost
from datamodules.splits import Splits
from datamodules.text.words import Word
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer
from zoo.features.windowed import by_window
from zoo.layers.embedding import WordEmbedding
from zoo.models.core.batches import Batch, WindowBatches, as_arrays, with_frozen_features
from zoo.models.core.checkpoint import find_checkpoint, read_checkpoint
from zoo.models.core.languages import warn_of_english_parts
from zoo.models.core.ranks import at_each_ranks_pace, from_all_ranks
from zoo.models.core.stored import StoredModel
from zoo.tasks import task_for

log = logging.getLogger(__name__)

MONITOR = "val_score"


class ZooModel(StoredModel):
    """A new model goes through `load_embeddings`, `build` and `prepare`.

    Attributes:
        predictions: Every post of the latest `validate`, `test` or `predict`.
        init_from: A checkpoint, run or trained model's name whose weights `fit` starts from.
    """

    default_batch_size: int
    default_epochs: ClassVar[int]
    default_patience: ClassVar[int] = 3

    def __init__(self) -> None:
        super().__init__()
        self.optimizer_factory: OptimizerCallable | None = None
        self.scheduler_factory: LRSchedulerCallable | None = None
        self.init_from: str | os.PathLike[str] | None = None
        self.predictions: list[ScoredPost] = []
        self._outputs: dict[int, Arrays] = {}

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
        """The total under "loss", and any terms of it to log."""
        raise NotImplementedError

    def outputs(self, batch: Batch) -> Batch:
        """Any of `scores` and `tags` [B, N], `kinds` [B, N, K] and `labels` [B, L]."""
        raise NotImplementedError

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> Optimizer:
        return torch.optim.AdamW(parameters, lr=self.settings.learning_rate, fused=self.may_fuse)

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any] | None:
        """A scheduler, as Lightning's dictionary."""
        return None

    # From posts to scored posts

    @property
    def featurizer(self) -> Featurizer:
        if not self.embeddings:
            raise InputError("this model is untrained; fit it, or pass --ckpt_path")
        return Featurizer({name: layer.channel for name, layer in self.embeddings.items()})

    def tag(self, texts: Iterable[str], cached: bool = False) -> list[ScoredPost]:
        """Score and decode texts without a Trainer."""
        examples = [Example(str(index), text) for index, text in enumerate(texts)]
        return self.decode(self.score(examples, cached))

    @torch.no_grad()
    def score(
        self,
        examples: Sequence[Example],
        cached: bool = False,
        outputs: Callable[[Batch], Batch] | None = None,
    ) -> list[ScoredPost]:
        """`cached` keeps the frozen features on disk. `outputs` replaces the model's own."""
        batches = WindowBatches(examples, self.featurizer, None, self.embeddings if cached else {})

        def run(windows: list[int]) -> Arrays:
            batch = {key: x.to(self.device) for key, x in batches[windows].items()}
            return as_arrays(
                (outputs or self.outputs)(with_frozen_features(batch, self.embeddings))
            )

        was_training = self.training
        self.eval()
        posts = batches.score(run, self.task.schema, on_cpu=self.device.type == "cpu")
        self.train(was_training)
        return posts

    def decode(self, posts: list[ScoredPost]) -> list[ScoredPost]:
        for post in posts:
            self.task.decode(post, self.decoder)
        return posts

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
        return splits

    def featurize(self, examples: Sequence[Example], training: bool) -> WindowBatches:
        """The DataModule calls this for each split."""
        with at_each_ranks_pace(self.trainer.world_size):
            if training:
                batches = self.training_batches(self.training_examples(examples))
            else:
                self.task.require_fitting_gold([] if self.trainer.predicting else examples)
                batches = WindowBatches(examples, self.featurizer, None, self.embeddings)
            if not batches.lengths and self.trainer.state.fn == "fit":
                split = "training" if training else "validation"
                raise InputError(f"no {split} post has any words")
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

    def setup(self, stage: str) -> None:
        if stage != "fit" or self.embeddings:
            return
        with at_each_ranks_pace(self.trainer.world_size):
            data = self.splits
            task = task_for(self.gold, self.schema_of(data["train"]))
            if not any(map(task.is_known, data["val"])):  # bad data should show before a download
                raise InputError("no validation post is annotated; pass others with --data.val")
            if self.init_from is None:
                self.task = task
                self.assemble(self.load_embeddings(data))
                self.prepare(data)
            else:
                self.start_from(read_checkpoint(self.init_from), task, self.init_from)
                digest = file_sha256(find_checkpoint(self.init_from))
                self.extra_data["init_from"] = {"source": str(self.init_from), "sha256": digest}
            warn_of_english_parts(self.settings.get("language") or data.language, self.embeddings)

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
        return terms["loss"]

    def on_train_batch_end(self, *_: Any) -> None:
        if self.global_step == self.trainer.max_steps:
            self.trainer.should_stop = True  # or Lightning would not validate the last steps

    def on_train_end(self) -> None:
        self.trainer.should_stop = False  # the batch size finder trains again and again

    def predict_step(self, batch: Batch, _index: int) -> None:
        outputs = self.outputs(with_frozen_features(batch, self.embeddings))
        self._outputs |= by_window(batch["window"].tolist(), as_arrays(outputs))

    validation_step = test_step = predict_step

    def on_validation_epoch_end(self) -> None:
        posts = self._gather(self.trainer.val_dataloaders)
        if self.trainer.state.fn == "fit" and not self.trainer.sanity_checking:
            self.choose_decoder(posts)
        self.predictions = self.decode(posts)
        if self._log_scores("val"):
            self.log(MONITOR, self.validation_score(posts))

    def on_test_epoch_end(self) -> None:
        self.predictions = self.decode(self._gather(self.trainer.test_dataloaders))
        self._log_scores("test")

    def on_predict_epoch_end(self) -> None:
        self.predictions = self.decode(self._gather(self.trainer.predict_dataloaders))

    def configure_optimizers(self) -> Any:
        trainable = [weight for weight in self.parameters() if weight.requires_grad]
        optimizer = (self.optimizer_factory or self.default_optimizer)(trainable)
        if self.scheduler_factory is None:
            schedule = self.default_scheduler(optimizer)
        else:
            scheduler = self.scheduler_factory(optimizer)
            schedule = {"scheduler": scheduler, "monitor": getattr(scheduler, "monitor", MONITOR)}
        if schedule is None:
            return optimizer
        # Not strict, so that a plateau scheduler waits in an epoch without validation.
        return {"optimizer": optimizer, "lr_scheduler": schedule | {"strict": False}}

    @property
    def may_fuse(self) -> bool:
        """Whether to use a fused optimiser. In mixed precision, Lightning cannot clip for one."""
        return not (self.trainer.gradient_clip_val and "mixed" in self.trainer.precision)

    def _gather(self, loader: Any) -> list[ScoredPost]:
        """The posts that all ranks have scored from a loader, on every rank, once and in order."""
        parts, self._outputs = from_all_ranks(self._outputs, self.trainer.world_size), {}
        outputs = {window: x for part in parts for window, x in part.items()}
        batches: WindowBatches = loader.dataset
        return batches.scored_posts(outputs, self.task.schema)

    def _log_scores(self, stage: str) -> bool:
        """Returns whether any post could be scored."""
        if not (scores := self.task.score_posts(self.predictions)):
            return False
        main = scores.pop(next(iter(scores)))
        self.log(f"{stage}_f1", main["f1"], prog_bar=True)
        self.log_dict(
            {f"{stage}_{x}": main[x] for x in ("precision", "recall", "accuracy") if x in main}
        )
        self.log_dict({f"{stage}_f1_{name}": score["f1"] for name, score in scores.items()})
        return True
