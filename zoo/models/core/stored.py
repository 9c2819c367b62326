"""How a model is built, saved and restored."""

import logging
import os
from collections.abc import Mapping, Set
from dataclasses import asdict
from typing import IO, Any, ClassVar, Self

import torch
from lightning.pytorch.strategies.launchers import _MultiProcessingLauncher
from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.examples import Gold
from datamodules.history import History
from zoo.decoding.decoders import ThresholdDecoder
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.registry import describe_embedding, make_embedding
from zoo.features.scale import Scale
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
from zoo.models.core.weights import carry_over, require_weights
from zoo.runs import versions
from zoo.tasks import Task, stored_task, task_for

log = logging.getLogger(__name__)

_FOR_TRAINING = {
    *("losses", "span_losses", "targets", "training_examples", "training_step", "prepare"),
    *("Settings", "raters_targets"),
    *("default_optimizer", "default_scheduler", "configure_optimizers"),
    *("default_batch_size", "default_epochs", "default_patience"),
}


class StoredModel(ConfiguredModel):
    """A constructor only stores settings; the network is built when data or a checkpoint arrives.

    Attributes:
        gold: What the model learns from: spans, labels or both.
        task: Follows from `gold`, and from the kinds and labels that the training data names.
        schema_heads: The modules whose last layer has a row for each of the `kinds` or `labels`.
        best_by_tuned: Its run ranks epochs by tuned F1, as those of checkpoint format 1 did.
        extra_data: What the model learned from besides the training set, for the run record.
        trained_on: The settings of the data that it was fitted on, and its files' checksums.
        history: The posts that it and its ancestors have met.
        languages: The codes of those that it learned from. Empty if that is not known.
        scale: Calibrates its scores. A model that starts from its weights keeps it.
    """

    gold: Gold
    schema_heads: ClassVar[Mapping[str, str]] = {"kinds": "network", "labels": "network"}
    network: nn.Module

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.task = task_for(self.gold)
        self.decoder = ThresholdDecoder()
        self.embeddings: dict[str, WordEmbedding] = {}
        self.best_by_tuned = False
        self.extra_data: dict[str, Any] = {}
        self.trained_on: dict[str, Any] = {}
        self.history = History()
        self.languages: list[str] = []
        self.scale = Scale()

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        """Set `network`, and any other modules."""
        raise NotImplementedError

    def assemble(self, embeddings: dict[str, WordEmbedding]) -> None:
        self.embeddings = embeddings
        self.build(embeddings)
        self.train(self.training)

    def fold_weights(self) -> None:
        """Rewrite the weights so that they store smaller, with the same shapes and answers."""

    def merge_adapters(self) -> None:
        """Make inference quicker, with the same answers. The model can then no longer be saved."""
        for embedding in self.embeddings.values():
            embedding.merge_adapters()

    @classmethod
    def load_from_checkpoint(  # type: ignore[override]
        cls, checkpoint_path: Source | IO[bytes], map_location: Any = None, **settings: Any
    ) -> Self:
        """Load a model from a file, a URL, a run folder or a trained model's name.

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
        """Give all that rebuilds this model, besides its settings and weights."""
        return {
            "format": versions.CHECKPOINT,
            "model": model_name(type(self)),
            "runs_as": _runs_as(type(self)),
            "best_by_tuned": self.best_by_tuned,
            **self.task.as_stored(),
            "decoder": asdict(self.decoder),
            "embeddings": self._blueprints(),
            "extra_data": self.extra_data,
            "data": self.trained_on,
            "history": as_stored(self.history),
            "languages": self.languages,
            "scale": dict(self.scale.points),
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
        self._adopt_settings(checkpoint, Mark.FROM_CHECKPOINT)
        adjustable = self.Settings.marked(Mark.ADJUSTABLE)
        self._require_same_settings(checkpoint, self.hparams.keys() - adjustable)
        self.rebuild(checkpoint[KEY], name)
        checkpoint["state_dict"] = weights = self._hub_weights() | checkpoint["state_dict"]
        require_weights(weights, self.state_dict(), f"{name} is damaged")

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
        self._adopt_settings(checkpoint, Mark.SHAPING)
        self._require_same_settings(checkpoint, set(self.Settings.marked(Mark.SHAPING)))
        history = self.history
        self.rebuild(checkpoint[KEY], name)
        self.history, self.best_by_tuned = history, False
        trained = self._hub_weights() | checkpoint["state_dict"]
        require_weights(trained, self.state_dict(), f"{name} does not fit these settings")
        before = self.task.schema
        if task != self.task:
            log.info("The data has other kinds or labels than %s; new ones start untrained", name)
            self.task = task
            self.assemble(self.embeddings)
        if task.schema.exclusive:
            self.scale = Scale()
        carry_over(trained, before, self, task.schema, self.schema_heads)

    def rebuild(self, saved: dict[str, Any], name: object) -> None:
        """Take on a `stored_entry`. The weights are still to be loaded."""
        try:
            task = stored_task(saved)
            self.decoder = ThresholdDecoder(**saved.get("decoder", {}))
            self.best_by_tuned = saved["best_by_tuned"]
            design = task, _without_tensors(saved["embeddings"])
            self.extra_data, blueprints = saved["extra_data"], saved["embeddings"].items()
            self.trained_on, self.history = saved["data"], stored_history(saved["history"])
            self.languages = list(saved.get("languages", ()))
            self.scale = Scale(saved.get("scale", {}))
        except (InputError, LookupError, TypeError, AttributeError, ValueError) as error:
            raise InputError(f"{name} is damaged: {error}") from None
        if design != (self.task, _without_tensors(self._blueprints())):
            self.task = task
            self.assemble({key: make_embedding(*described) for key, described in blueprints})

    def _adopt_settings(self, checkpoint: Checkpoint, mark: Mark) -> None:
        """Take the checkpoint's value for each marked setting that the user has not chosen."""
        stored, defaults = checkpoint["hyper_parameters"], default_settings(type(self))
        for name in self.hparams.keys() & stored.keys() & set(self.Settings.marked(mark)):
            if self.hparams[name] == defaults.get(name) != stored[name]:
                self.hparams[name] = stored[name]
                self.embeddings = {}  # so that the network is built again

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
        return {name: describe_embedding(x) for name, x in self.embeddings.items()}

    def _hub_weights(self) -> dict[str, Tensor]:
        """The weights that the hub has, unless a callback has let them train."""
        return {
            f"{prefix}.{name}": weight
            for prefix, module in self.named_modules()
            if isinstance(module, WordEmbedding)
            for name, weight in module.state_dict(keep_vars=True).items()
            if name in module.on_hub and not weight.requires_grad
        }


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
