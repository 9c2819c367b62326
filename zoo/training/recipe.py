"""A recipe is every setting that decides what a run learns. This finds where two of them differ.

Where a run happens and what it logs are no part of it.
"""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any, NamedTuple

from datamodules.datamodule import ToxicDataModule
from zoo.models.core.base import ZooModel
from zoo.models.core.settings import default_settings
from zoo.runs.record import Record

TRAINER_SETTINGS = (
    "precision",
    "min_epochs",
    "min_steps",
    "limit_train_batches",
    "limit_val_batches",
    "overfit_batches",
    "fast_dev_run",
    "val_check_interval",
    "check_val_every_n_epoch",
    "accumulate_grad_batches",
    "gradient_clip_val",
    "gradient_clip_algorithm",
    "sync_batchnorm",
    "enable_checkpointing",
)
LENGTH_SETTINGS = ("max_epochs", "max_steps")
BATCH_SIZES = {"data.batch_size", "data.global_batch_size"}
_ONLOOKERS = ("ProgressBar", "Monitor", "ModelSummary")  # how such callbacks' names end


class Change(NamedTuple):
    setting: str
    before: Any
    now: Any

    def __str__(self) -> str:
        before, now = (_brief(value) for value in (self.before, self.now))
        return f"another --{self.setting} ({before}, not {now})"


def model_changes(before: Record, now: Record, model_class: type) -> Iterator[Change]:
    """A setting that the model has gained since counts as its default."""
    before = default_settings(model_class) | before
    for name, value in now.items():
        stored = before.get(name)
        if _as_list(stored) != _as_list(value):
            yield Change(f"model.{name}", stored, value)


def data_changes(before: Record, now: Record) -> Iterator[Change]:
    """A setting that the DataModule has gained since counts as its default."""
    before, now = (ToxicDataModule().settings | x for x in (before, now))
    for name in before | now:
        if before.get(name) != now.get(name):
            yield Change(f"data.{name}", before.get(name), now.get(name))


def training_changes(before: Record, now: Record) -> Iterator[Change]:
    """Between two whole configs, apart from their model, data and length."""
    for name in ("seed_everything", "optimizer", "lr_scheduler"):
        yield from _nested_changes(name, before.get(name), now.get(name))
    intervals = (x.get("lr_scheduler_interval", "epoch") for x in (before, now))
    yield from _nested_changes("lr_scheduler_interval", *intervals)
    for name in TRAINER_SETTINGS:
        stored, given = before["trainer"].get(name), now["trainer"].get(name)
        # A limit of 1 is one batch, and 1.0 is all of them.
        if stored != given or (stored == 1 and type(stored) is not type(given)):
            yield Change(f"trainer.{name}", stored, given)
    yield from _nested_changes("trainer.callbacks", _callbacks(before), _callbacks(now))


def length_limits(config: Record, model: ZooModel) -> dict[str, float]:
    """The most epochs and steps that a config allows."""
    epochs, steps = (config["trainer"].get(name) for name in LENGTH_SETTINGS)
    if epochs is None and steps == -1:
        epochs = model.default_epochs
    limits = zip(LENGTH_SETTINGS, (epochs, steps), strict=True)
    return {name: inf if limit in (None, -1) else limit for name, limit in limits}


def listed(given: Any) -> list[Any]:
    """Lightning takes one callback or plugin, a list of them, or None."""
    return given if isinstance(given, list) else [given] if given else []


def _callbacks(config: Record) -> list[Record]:
    callbacks = listed(config["trainer"].get("callbacks"))
    return [x for x in callbacks if not x["class_path"].endswith(_ONLOOKERS)]


def _nested_changes(name: str, before: Any, now: Any) -> Iterator[Change]:
    """An argument that only one side has comes from another version of its library."""
    if _brief(before) != _brief(now):
        yield Change(name, before, now)
    elif isinstance(before, list):
        for stored, given in zip(before, now, strict=True):
            yield from _nested_changes(name, stored, given)
    elif isinstance(before, dict):
        stored, given = (x.get("init_args", x) | x.get("dict_kwargs", {}) for x in (before, now))
        for key in sorted(stored.keys() & given.keys() - {"class_path"}):
            yield from _nested_changes(f"{name}.{key}", stored[key], given[key])


def _brief(value: Any) -> str:
    """A value as a message shows it: a class by its name alone."""
    if isinstance(value, Mapping) and "class_path" in value:
        return str(value["class_path"]).rpartition(".")[2]
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_brief, value))}]"
    return "null" if value is None else str(value)


def _as_list(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
