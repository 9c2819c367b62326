"""How a model is built, saved and restored."""

import logging
import os
from collections.abc import Mapping, Sequence, Set
from dataclasses import asdict
from typing import IO, Any, Self

import torch
from lightning.pytorch.strategies.launchers import _MultiProcessingLauncher
from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.examples import Gold
from datamodules.history import History
from zoo.decoding.decoders import ThresholdDecoder
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.encoder import WordEncoder
from zoo.embeddings.language_model import CharacterLanguageModel
from zoo.embeddings.neighbours import NearestVectors
from zoo.embeddings.ngrams import NGramVectors
from zoo.embeddings.vectors import StaticVectors
from zoo.embeddings.word_list import WordList
from zoo.models.core.ancestry import as_stored, stored_history
from zoo.models.core.checkpoint import (
    KEY,
    Checkpoint,
    Source,
    checked,
    is_built_in,
    model_name,
    read_checkpoint,
)
from zoo.models.core.settings import ConfiguredModel, Mark, default_settings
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
_FOR_TRAINING = {
    *("losses", "span_losses", "targets", "training_examples", "training_step", "prepare"),
    *("default_optimizer", "default_scheduler", "configure_optimizers"),
    *("default_batch_size", "default_epochs", "default_patience"),
}


class StoredModel(ConfiguredModel):
    """A constructor only stores settings; the network is built when data or a checkpoint arrives.

    Attributes:
        gold: What the model learns from: spans, labels or both.
        task: Follows from `gold`, and from the kinds and labels that the training data names.
        edition: Rises when a network's design changes. A checkpoint keeps its own.
        extra_data: What the model learned from besides the training set, for the run record.
        trained_on: The settings of the data that it was fitted on, and its files' checksums.
        history: The posts that it and its ancestors have met.
    """

    gold: Gold
    network: nn.Module

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.task = task_for(self.gold)
        self.decoder = ThresholdDecoder()
        self.embeddings: dict[str, WordEmbedding] = {}
        self.edition = _EDITION
        self.extra_data: dict[str, Any] = {}
        self.trained_on: dict[str, Any] = {}
        self.history = History()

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
    def load_from_checkpoint(  # type: ignore[override]
        cls, checkpoint_path: Source | IO[bytes], map_location: Any = None, **settings: Any
    ) -> Self:
        """From a file, a URL, a run folder or a trained model's name.

        Lightning's own would skip our checks, and import whatever the checkpoint names.
        """
        settings = {key: x for key, x in settings.items() if key not in ("strict", "weights_only")}
        model = cls.from_checkpoint(read_checkpoint(checkpoint_path), checkpoint_path, **settings)
        return model.to(map_location) if isinstance(map_location, str | torch.device) else model

    @classmethod
    def from_checkpoint(cls, checkpoint: Checkpoint, name: object, **settings: Any) -> Self:
        stored = checkpoint["hyper_parameters"]
        if checkpoint[KEY]["model"] != model_name(cls):  # a parent or a child may have others
            stored = {key: x for key, x in stored.items() if key in default_settings(cls)}
        try:
            model = cls(**stored | settings)
        except (TypeError, InputError) as error:
            problem = f"holds settings that {model_name(cls)} does not take ({error})"
            raise InputError(f"{name} {problem}") from None
        model.restore(checkpoint, name)
        model.load_state_dict(checkpoint["state_dict"])
        return model

    def stored_entry(self) -> dict[str, Any]:
        """All that rebuilds this model, besides its settings and weights."""
        return {
            "format": versions.CHECKPOINT,
            "model": model_name(type(self)),
            "runs_as": _runs_as(type(self)),
            "edition": self.edition,
            **self.task.as_stored(),
            "decoder": asdict(self.decoder),
            "embeddings": self._blueprints(),
            "extra_data": self.extra_data,
            "data": self.trained_on,
            "history": as_stored(self.history),
        }

    def on_save_checkpoint(self, checkpoint: Checkpoint) -> None:
        for name in self._hub_weights():
            del checkpoint["state_dict"][name]
        checkpoint["hyper_parameters"] = _plain(dict(self.hparams))
        checkpoint[KEY] = self.stored_entry()

    def on_load_checkpoint(self, checkpoint: Checkpoint) -> None:
        """A Trainer has read the file itself, so it is checked here."""
        if path := self._trainer and self.trainer.ckpt_path:
            read_checkpoint(path)
        name = path or "the checkpoint"
        self.restore(checked(checkpoint, name), name)

    def restore(self, checkpoint: Checkpoint, name: object) -> None:
        """Become the checkpoint's model, and complete its `state_dict` with the hub's weights."""
        self._require_related(checkpoint, name)
        adjustable = self.Settings.marked(Mark.ADJUSTABLE)
        self._require_same_settings(checkpoint, self.hparams.keys() - adjustable)
        self.rebuild(checkpoint[KEY], name)
        checkpoint["state_dict"] = weights = self._hub_weights() | checkpoint["state_dict"]
        _require_weights(weights, self.state_dict(), f"{name} is damaged")

    def teardown(self, stage: str) -> None:
        """After a spawned fit Lightning sends only the state_dict back, so that must say it all."""
        if stage == "fit" and isinstance(self.trainer.strategy.launcher, _MultiProcessingLauncher):
            self.register_state_dict_post_hook(_add_entry)  # type: ignore[no-untyped-call]

    def load_state_dict(self, state_dict: Mapping[str, Any], *args: Any, **kwargs: Any) -> Any:
        if KEY in state_dict:
            state_dict = dict(state_dict)
            self.hparams.update(state_dict[KEY]["settings"])
            self.rebuild(state_dict.pop(KEY), "the trained model")
        return super().load_state_dict(state_dict, *args, **kwargs)

    def start_from(self, checkpoint: Checkpoint, task: Task, name: object) -> None:
        """Take a checkpoint's weights, to go on learning a task that may use other names."""
        self._require_related(checkpoint, name)
        stored, defaults = checkpoint["hyper_parameters"], default_settings(type(self))
        shaping = self.hparams.keys() & self.Settings.marked(Mark.SHAPING)
        for setting in shaping & stored.keys():
            if self.hparams[setting] == defaults[setting]:  # the user has not chosen it
                self.hparams[setting] = stored[setting]
        self._require_same_settings(checkpoint, shaping)
        history = self.history
        self.rebuild(checkpoint[KEY], name)
        self.history, trained = history, self._hub_weights() | checkpoint["state_dict"]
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

    def rebuild(self, saved: dict[str, Any], name: object) -> None:
        """Take on a `stored_entry`. The weights are still to be loaded."""
        try:
            task = stored_task({"task": self.task.name} | saved)
            self.decoder = ThresholdDecoder(**saved.get("decoder", {}))
            design = task, saved.get("edition", 1), _without_tensors(saved["embeddings"])
            self.extra_data, blueprints = saved["extra_data"], saved["embeddings"].items()
            self.trained_on, self.history = saved["data"], stored_history(saved["history"])
        except (InputError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{name} is damaged: {error}") from None
        if design != (self.task, self.edition, _without_tensors(self._blueprints())):
            self.task, self.edition, _ = design
            self.assemble({key: _EMBEDDINGS[kind](**fields) for key, (kind, fields) in blueprints})

    def _require_related(self, checkpoint: Checkpoint, name: object) -> None:
        """A model takes the weights of its own class, and a user's subclass those of its parent."""
        saved, own = checkpoint[KEY], model_name(type(self))
        kin = [own] if is_built_in(own) else list(map(model_name, type(self).__mro__))
        if saved["model"] not in kin and saved.get("runs_as") not in kin:
            raise InputError(f"{name} holds {saved['model']}, not {own}")

    def _require_same_settings(self, checkpoint: Checkpoint, fixed: Set[str]) -> None:
        """A setting that is younger than the checkpoint must be at its default."""
        stored = checkpoint["hyper_parameters"]
        if checkpoint[KEY]["model"] == model_name(type(self)):
            stored = _plain(default_settings(type(self))) | stored
        for name, value in _plain(dict(self.hparams)).items():
            if name in fixed and value != stored.get(name, value):
                raise InputError(
                    f"the checkpoint was trained with {name}={stored[name]!r}, which cannot "
                    f"change; leave out --model.{name}"
                )

    def _blueprints(self) -> dict[str, tuple[str, dict[str, Any]]]:
        return {name: (type(x).__name__, x.blueprint) for name, x in self.embeddings.items()}

    def _hub_weights(self) -> dict[str, Tensor]:
        """The weights that the hub has, unless a callback has let them train."""
        return {
            f"{prefix}.{name}": weight
            for prefix, module in self.named_modules()
            if isinstance(module, WordEmbedding)
            for name, weight in module.state_dict(keep_vars=True).items()
            if name in module.on_hub and not weight.requires_grad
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


def _runs_as(model_class: type) -> str | None:
    """The zoo's model that gives the same answers as a subclass, which only trains differently."""
    overridden = set[str]()
    for base in model_class.__mro__:
        if is_built_in(name := model_name(base)):
            inherited = {
                x for x in overridden - _FOR_TRAINING if x[:2] != "__" and hasattr(base, x)
            }
            return None if inherited or base is model_class else name
        overridden |= vars(base).keys()
    return None


def _add_entry(model: StoredModel, state_dict: dict[str, Any], *_: Any) -> None:
    state_dict[KEY] = model.stored_entry() | {"settings": _plain(dict(model.hparams))}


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
