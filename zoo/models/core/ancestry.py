"""Finding out which posts a trained model, and those that it came from, have met."""

import logging
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import torch

from datamodules.errors import InputError
from datamodules.examples import describe_posts
from datamodules.history import History
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits
from zoo.models.core.checkpoint import KEY, read_checkpoint
from zoo.runs.trained import find_trained, is_trained
from zoo.tasks import Task, stored_task

log = logging.getLogger(__name__)

_ROLES = ("learned", "validated", "tested")


def as_stored(history: History) -> dict[str, Any]:
    keys = {x: torch.tensor(sorted(getattr(history, x)), dtype=torch.int64) for x in _ROLES}
    return keys | {"first_draw": history.first_draw}


def stored_history(stored: Mapping[str, Any]) -> History:
    keys = {role: frozenset(stored[role].tolist()) for role in _ROLES if role in stored}
    return History(**keys, first_draw=stored["first_draw"])


def recovered(history: History, task: Task, data: Mapping[str, Any], store: CorpusStore) -> History:
    """Fill in the history of a run that stored none, if its training set is still on disk."""
    if history.learned or not history.first_draw:
        return history
    with suppress(InputError):
        on_disk = CorpusStore(store.root, download=False)
        splits = Splits.from_settings(task.gold, on_disk, data["settings"])
        splits.history, splits.trained_schema = history, task.schema
        if not splits.is_pooled and describe_posts(splits["train"]) == history.first_draw:
            return splits.history_after_training()
    return history


def inherited(sources: Iterable[str | os.PathLike[str] | None], store: CorpusStore) -> History:
    """The joint history of those sources that are trained models of ours."""
    joint = History()
    trained = [find_trained(source) for source in sources if source and is_trained(source)]
    for path in (path for system in trained for path in system.checkpoints):
        entry = read_checkpoint(path)[KEY]
        history, data = stored_history(entry["history"]), entry["data"]
        history = recovered(history, stored_task(entry), data, store)
        if not history.learned and (file := data.get("settings", {}).get("train")):
            log.warning(
                "Warning: %s is too old to say what it learned from, and %s has changed or is "
                "gone. Keep those posts out of validation and test",
                path,
                file,
            )
        joint |= history
    return joint
