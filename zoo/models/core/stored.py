"""How a model is built, saved and restored."""

import inspect
import logging
import os
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar, Self

from lightning.pytorch import LightningModule
from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.examples import Gold
from zoo.decoding.decoders import ThresholdDecoder
from zoo.layers.embedding import WordEmbedding
from zoo.layers.encoder import WordEncoder
from zoo.layers.language_model import CharacterLanguageModel
from zoo.layers.neighbours import NearestVectors
from zoo.layers.ngrams import NGramVectors
from zoo.layers.vectors import StaticVectors
from zoo.layers.word_list import WordList
from zoo.models.core.checkpoint import (
    KEY,
    Checkpoint,
    find_checkpoint,
    model_name,
    require_intact,
    zoo_entry,
)
from zoo.runs import versions
from zoo.tasks import Task, stored_task, task_for

log = logging.getLogger(__name__)

_EDITION = 2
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
# These decide the network's parts, so a run that starts from trained weights cannot change them.
_SHAPING = {
    *("backbone", "layers", "frozen_layers", "adapter_rank", "question"),
    *("vectors", "byte_pairs", "language_models", "neighbours", "grams", "width"),
    *("hidden_size", "heads", "cell", "pooling", "capsules", "capsule_size", "dense_size"),
}


class StoredModel(LightningModule):
    """A constructor only stores settings; the network is built when data or a checkpoint arrives.

    Attributes:
        gold: What the model learns from: spans, labels or both.
        adjustable: The settings that may differ from those in a checkpoint.
        task: Follows from `gold`, and from the kinds and labels that the training data names.
        edition: Rises when a network's design changes. A checkpoint keeps its own.
        extra_data: What the model learned from besides the training set, for the run record.
    """

    gold: ClassVar[Gold]
    adjustable: ClassVar[frozenset[str]] = frozenset()
    network: nn.Module

    def __init__(self) -> None:
        super().__init__()
        self.task = task_for(self.gold)
        self.decoder = ThresholdDecoder()
        self.embeddings: dict[str, WordEmbedding] = {}
        self.edition = _EDITION
        self.extra_data: dict[str, Any] = {}

    @property
    def settings(self) -> Any:
        return self.hparams

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        """Set `network`, and any other modules."""
        raise NotImplementedError

    def assemble(self, embeddings: dict[str, WordEmbedding]) -> None:
        self.embeddings = embeddings
        self.build(embeddings)
        self.train(self.training)

    def merge_adapters(self) -> None:
        for embedding in self.embeddings.values():
            if isinstance(embedding, WordEncoder):
                embedding.merge_adapters()

    @classmethod
    def load_from_checkpoint(cls, checkpoint_path: Any, *args: Any, **kwargs: Any) -> Self:
        """Lightning's, which here also takes a run folder or a trained model's name."""
        if isinstance(checkpoint_path, str | os.PathLike) and "://" not in str(checkpoint_path):
            require_intact(checkpoint_path := find_checkpoint(checkpoint_path))
        return super().load_from_checkpoint(checkpoint_path, *args, **kwargs)

    def on_save_checkpoint(self, checkpoint: Checkpoint) -> None:
        for name in self._hub_weights():
            del checkpoint["state_dict"][name]
        checkpoint["hyper_parameters"] = _plain(dict(self.hparams))
        checkpoint[KEY] = {
            "format": versions.CHECKPOINT,
            "model": model_name(type(self)),
            "edition": self.edition,
            **self.task.as_stored(),
            "decoder": asdict(self.decoder),
            "embeddings": self._blueprints(),
            "extra_data": self.extra_data,
        }

    def on_load_checkpoint(self, checkpoint: Checkpoint) -> None:
        path = None
        with suppress(RuntimeError):  # there is no trainer
            path = self.trainer.ckpt_path
        if path and Path(path).is_file():
            require_intact(Path(path))
        self.restore(checkpoint, path or "the checkpoint")

    def restore(self, checkpoint: Checkpoint, name: object) -> None:
        """Become the checkpoint's model, and complete its `state_dict` with the hub's weights."""
        self._require_same_model(checkpoint, name)
        self._require_same_settings(
            checkpoint["hyper_parameters"], self.hparams.keys() - self.adjustable
        )
        self._rebuild(checkpoint[KEY], name)
        checkpoint["state_dict"].update(self._hub_weights())
        _require_weights(checkpoint["state_dict"], self.state_dict(), f"{name} is damaged")

    def start_from(self, checkpoint: Checkpoint, task: Task, name: object) -> None:
        """Take a checkpoint's weights, to go on learning a task that may use other names."""
        self._require_same_model(checkpoint, name)
        self._require_same_settings(checkpoint["hyper_parameters"], self.hparams.keys() & _SHAPING)
        self._rebuild(checkpoint[KEY], name)
        trained = checkpoint["state_dict"] | self._hub_weights()
        _require_weights(trained, self.state_dict(), f"{name} does not fit these settings")
        before, by_name = self.task.schema, {}
        if task != self.task:
            log.info("The data has other kinds or labels than %s; new ones start untrained", name)
            by_name = {key: part for part in ("kinds", "labels") for key in self._named_rows(part)}
            self.task = task
            self.assemble(self.embeddings)
        for key, weight in self.state_dict().items():
            if part := by_name.get(key):
                _copy_rows(trained[key], getattr(before, part), weight, getattr(task.schema, part))
            else:
                weight.copy_(trained[key])

    def _named_rows(self, part: str) -> list[str]:
        """The weights with a row for each of the "kinds" or "labels", found by adding one."""
        task, shapes = self.task, []
        longer: dict[str, Any] = {part: (*getattr(task.schema, part), "one more")}
        for variant in (task_for(self.gold, task.schema._replace(**longer)), task):
            self.task = variant
            self.assemble(self.embeddings)
            shapes.append({key: weight.shape for key, weight in self.state_dict().items()})
        return [key for key, shape in shapes[0].items() if shape != shapes[1][key]]

    def _rebuild(self, saved: dict[str, Any], name: object) -> None:
        try:
            task = stored_task({"task": self.task.name} | saved)
            self.decoder = ThresholdDecoder(**saved.get("decoder", {}))
            design = task, saved.get("edition", 1), _without_tensors(saved["embeddings"])
            self.extra_data, blueprints = saved["extra_data"], saved["embeddings"].items()
        except (InputError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{name} is damaged: {error}") from None
        if design != (self.task, self.edition, _without_tensors(self._blueprints())):
            self.task, self.edition, _ = design
            self.assemble({key: _EMBEDDINGS[kind](**fields) for key, (kind, fields) in blueprints})

    def _require_same_model(self, checkpoint: Checkpoint, name: object) -> None:
        if (saved := zoo_entry(checkpoint, name)["model"]) != model_name(type(self)):
            raise InputError(f"{name} holds {saved}, not {model_name(type(self))}")

    def _require_same_settings(self, stored: Mapping[str, Any], fixed: Set[str]) -> None:
        """A setting that is younger than the checkpoint must be at its default."""
        for name, value in _plain(dict(self.hparams)).items():
            trained = stored[name] if name in stored else _plain(default_setting(type(self), name))
            if name in fixed and value != trained:
                raise InputError(
                    f"the checkpoint was trained with {name}={trained!r}, which cannot change; "
                    f"leave out --model.{name}"
                )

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


def _copy_rows(source: Tensor, theirs: Sequence[str], target: Tensor, ours: Sequence[str]) -> None:
    """The named rows come last, after any of a tagger's own."""
    own = len(source) - len(theirs)
    target[:own] = source[:own]
    for name in set(theirs) & set(ours):
        target[own + ours.index(name)] = source[own + theirs.index(name)]


def _require_weights(found: Mapping[str, Any], wanted: Mapping[str, Tensor], verdict: str) -> None:
    for key in sorted(found.keys() | wanted.keys()):
        if key not in found or key not in wanted:
            problem = "is missing" if key in wanted else "has no place in the model"
        elif not isinstance(found[key], Tensor) or found[key].shape != wanted[key].shape:
            problem = "has the wrong shape"
        elif found[key].data_ptr() != wanted[key].data_ptr() and not found[key].isfinite().all():
            problem = "is not finite"
        else:
            continue
        raise InputError(f"{verdict}: the weight {key} {problem}")


def default_setting(model_class: type, setting: str) -> Any:
    """From the class's constructor, or from that of the base to which it passes the setting on."""
    constructors = (inspect.signature(base.__init__).parameters for base in model_class.__mro__)  # type: ignore[misc]
    return next((x[setting].default for x in constructors if setting in x), None)


def _without_tensors(value: Any) -> Any:
    """For comparing blueprints. A label beside their tensors identifies those."""
    if isinstance(value, Mapping):
        return {key: _without_tensors(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_without_tensors, value))
    return None if isinstance(value, Tensor) else value


def _plain(value: Any) -> Any:
    """Paths as strings and tuples as lists, as the command line would give them."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
