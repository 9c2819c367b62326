"""What every model shares: how it is built, saved, restored and optimised."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
import torch
from lightning.pytorch import LightningModule
from lightning.pytorch.cli import LRSchedulerCallable, OptimizerCallable
from torch import Tensor, nn
from torch.optim import Optimizer

from datamodules.batching import LengthBuckets
from datamodules.errors import InputError
from datamodules.examples import Example, Gold
from datamodules.splits import Splits
from datamodules.text.words import Word
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer
from zoo.features.windowed import ReadPost
from zoo.layers.embedding import WordEmbedding
from zoo.layers.encoder import EDITION, WordEncoder
from zoo.layers.language_model import CharacterLanguageModel
from zoo.layers.neighbours import NearestVectors
from zoo.layers.ngrams import NGramVectors
from zoo.layers.vectors import StaticVectors
from zoo.layers.word_list import WordList
from zoo.models.core.batches import Batch, WindowBatches, by_window, with_frozen_features
from zoo.models.core.checkpoint import FORMAT, KEY, model_name, our_part
from zoo.models.core.ranks import at_each_ranks_pace
from zoo.tasks import Task

Post = TypeVar("Post")
MONITOR = "val_score"
_EMBEDDINGS: dict[str, type[WordEmbedding]] = {
    kind.__name__: kind
    for kind in (
        WordEncoder,
        StaticVectors,
        CharacterLanguageModel,
        NearestVectors,
        NGramVectors,
        WordList,
    )
}


class ZooModel(LightningModule, Generic[Post]):
    """A constructor only stores settings; the network is built when data or a checkpoint arrives.

    A new model goes through `load_embeddings`, `build` and `prepare`, a saved one through `build`.
    After `validate`, `test` or `predict`, `predictions` holds every post.
    """

    task: Task
    default_batch_size: int
    default_epochs: ClassVar[int]
    default_patience: ClassVar[int] = 3
    adjustable: ClassVar[frozenset[str]] = frozenset()
    """Settings that may differ from those in a checkpoint."""

    network: nn.Module

    def __init__(self) -> None:
        super().__init__()
        self.embeddings: dict[str, WordEmbedding] = {}
        self.edition = EDITION
        self.extra_data: dict[str, Any] = {}
        self.optimizer_factory: OptimizerCallable | None = None
        self.scheduler_factory: LRSchedulerCallable | None = None
        self.predictions: list[Post] = []
        self._outputs: dict[int, Arrays] = {}

    @property
    def settings(self) -> Any:
        return self.hparams

    @property
    def gold(self) -> Gold:
        return Gold[self.task.upper()]

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        """Fetch the pretrained parts."""
        raise NotImplementedError

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        """Set `network`, and any other modules."""
        raise NotImplementedError

    def prepare(self, data: Splits) -> None:
        """Do what a new model needs before its first step."""

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        return examples

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        """Arrays with one row per word, which training batches will hold."""
        raise NotImplementedError

    def training_targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        """Where raters' votes are known, real-valued targets are the mean of each rater's own."""
        targets = self.targets(example, words)
        soft = [key for key, x in targets.items() if x.dtype.kind == "f" and example.votes]
        if not soft:
            return targets
        own = {x: self.targets(replace(example, spans=x), words) for x in set(example.votes)}
        return targets | {key: np.mean([own[x][key] for x in example.votes], 0) for key in soft}

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """The total under "loss", and any terms of it to log."""
        raise NotImplementedError

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> Optimizer:
        return torch.optim.AdamW(parameters, lr=self.settings.learning_rate, fused=self.may_fuse)

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any] | None:
        """A scheduler, as Lightning's dictionary."""
        return None

    @property
    def may_fuse(self) -> bool:
        """Whether to use a fused optimiser. In mixed precision, Lightning cannot clip for one."""
        return not (self.trainer.gradient_clip_val and "mixed" in self.trainer.precision)

    @property
    def splits(self) -> Splits:
        datamodule = getattr(self.trainer, "datamodule", None)
        if datamodule is None:
            raise InputError("pass the trainer a datamodules.ToxicDataModule")
        splits: Splits = datamodule.splits(self.gold)
        return splits

    @property
    def featurizer(self) -> Featurizer:
        if not self.embeddings:
            raise InputError("this model is untrained; fit it, or pass --ckpt_path")
        return Featurizer({name: layer.channel for name, layer in self.embeddings.items()})

    def setup(self, stage: str) -> None:
        if stage == "fit" and not self.embeddings:
            with at_each_ranks_pace(self.trainer.world_size):
                for split in ("train", "val"):  # bad rows should show before any download
                    self.splits[split]
                self._adopt(self.load_embeddings(self.splits))
                self.prepare(self.splits)

    def featurize(self, examples: Sequence[Example], training: bool) -> WindowBatches:
        with at_each_ranks_pace(self.trainer.world_size):
            examples = self.training_examples(examples) if training else examples
            targets = self.training_targets if training else None
            batches = WindowBatches(examples, self.featurizer, targets, self.embeddings)
            if not batches.lengths and self.trainer.state.fn == "fit":
                split = "training" if training else "validation"
                raise InputError(f"no {split} post has any words")
        return batches

    def on_after_batch_transfer(self, batch: Batch, dataloader_idx: int) -> Batch:
        return with_frozen_features(batch, self.embeddings)

    @torch.no_grad()
    def apply_to(
        self, texts: Iterable[str], read: Callable[[Batch], Batch], cached: bool = False
    ) -> list[ReadPost]:
        """Read texts without a Trainer. `cached` keeps their frozen features on disk."""
        examples = [Example(str(index), text) for index, text in enumerate(texts)]
        batches = WindowBatches(examples, self.featurizer, None, self.embeddings if cached else {})
        outputs: dict[int, Arrays] = {}
        was_training = self.training
        self.eval()
        for indices in LengthBuckets(batches.lengths, batch_size=16):
            batch = {key: x.to(self.device) for key, x in batches[indices].items()}
            outputs |= by_window(batch, read(with_frozen_features(batch, self.embeddings)))
        self.train(was_training)
        return list(batches.stitch(outputs))

    def read_words(self, batch: Batch) -> Batch:
        """The outputs to keep from a validation, test or prediction step, each [B, N]."""
        raise NotImplementedError

    def decode(self, read: Iterable[ReadPost]) -> list[Post]:
        raise NotImplementedError

    def log_scores(self, stage: str) -> None:
        """Log the scores of `predictions`."""
        raise NotImplementedError

    def tag(self, texts: Iterable[str], cached: bool = False) -> list[Post]:
        return self.decode(self.apply_to(texts, self.read_words, cached))

    def predict_step(self, batch: Batch, _index: int) -> None:
        self._outputs |= by_window(batch, self.read_words(batch))

    validation_step = test_step = predict_step

    def on_validation_epoch_end(self) -> None:
        self.predictions = self.decode(self.gather(self.trainer.val_dataloaders))
        self.log_scores("val")

    def on_test_epoch_end(self) -> None:
        self.predictions = self.decode(self.gather(self.trainer.test_dataloaders))
        self.log_scores("test")

    def on_predict_epoch_end(self) -> None:
        self.predictions = self.decode(self.gather(self.trainer.predict_dataloaders))

    def gather(self, loader: Any) -> list[ReadPost]:
        """The posts that all ranks have read from a loader, on every rank, once and in order."""
        parts = [self._outputs] * self.trainer.world_size
        if self.trainer.world_size > 1:
            torch.distributed.all_gather_object(parts, self._outputs)
        self._outputs = {}
        return list(
            loader.dataset.stitch({window: x for part in parts for window, x in part.items()})
        )

    def training_step(self, batch: Batch, _index: int) -> Tensor:
        terms = self.losses(batch)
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

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        for name in self._hub_weights():
            del checkpoint["state_dict"][name]
        checkpoint["hyper_parameters"] = _plain(dict(self.hparams))
        checkpoint[KEY] = {
            "format": FORMAT,
            "model": model_name(type(self)),
            "edition": self.edition,
            "embeddings": self._blueprints(),
            "extra_data": self.extra_data,
        }

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        saved = our_part(checkpoint)
        if saved["model"] != model_name(type(self)):
            raise InputError(f"the checkpoint holds {saved['model']}, not {model_name(type(self))}")
        for name, stored in checkpoint["hyper_parameters"].items():
            if name not in self.adjustable and _plain(self.hparams.get(name)) != stored:
                raise InputError(
                    f"the checkpoint was trained with {name}={stored!r}, which cannot change; "
                    f"leave out --model.{name}"
                )
        self.edition = saved.get("edition", 1)
        if _outline(saved["embeddings"]) != _outline(self._blueprints()):
            parts = saved["embeddings"].items()
            self._adopt({name: _EMBEDDINGS[kind](**blueprint) for name, (kind, blueprint) in parts})
        self.extra_data = saved["extra_data"]
        checkpoint["state_dict"].update(self._hub_weights())

    def merge_adapters(self) -> None:
        for embedding in self.embeddings.values():
            if isinstance(embedding, WordEncoder):
                embedding.merge_adapters()

    def _adopt(self, embeddings: dict[str, WordEmbedding]) -> None:
        self.embeddings = embeddings
        self.build(embeddings)
        self.train(self.training)

    def _blueprints(self) -> dict[str, tuple[str, dict[str, Any]]]:
        return {name: (type(x).__name__, x.blueprint) for name, x in self.embeddings.items()}

    def _hub_weights(self) -> dict[str, Tensor]:
        return {
            f"{prefix}.{name}": weight
            for prefix, module in self.named_modules()
            if isinstance(module, WordEmbedding)
            for name, weight in module.state_dict().items()
            if name in module.on_hub
        }


def _outline(value: Any) -> Any:
    """Blueprints without their tensors, which a label beside them identifies."""
    if isinstance(value, Mapping):
        return {key: _outline(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_outline, value))
    return None if isinstance(value, Tensor) else value


def _plain(value: Any) -> Any:
    """Paths as strings and tuples as lists, as the command line would give them."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
