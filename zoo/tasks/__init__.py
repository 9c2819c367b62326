"""Tasks: what a model is asked for. Each owns its targets, decoding, metric and file names."""

from collections.abc import Mapping, Sequence
from typing import Any

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Gold, Schema
from zoo.tasks.base import Task
from zoo.tasks.classes import Classes
from zoo.tasks.labels import Labels
from zoo.tasks.offensive import Offensive
from zoo.tasks.spans import Spans
from zoo.tasks.spans_and_labels import SpansAndLabels

__all__ = ["Task", "require_votable", "shared_task", "stored_task", "task_for"]

_GOLD = {Spans.name: Gold.SPANS, Labels.name: Gold.LABELS}


def task_for(gold: Gold, schema: Schema = Schema()) -> Task:  # noqa: B008
    """The task that learns this gold, from posts that use these names."""
    if gold == Gold.SPANS:
        return Spans(Schema(schema.kinds))
    labels: Labels
    if schema.labels in ((), (OFFENSIVE,)):
        labels = Offensive(Schema((), (OFFENSIVE,)))
    else:
        labels = (Classes if schema.exclusive else Labels)(schema._replace(kinds=()))
    if gold == Gold.LABELS:
        return labels
    return SpansAndLabels(labels.schema._replace(kinds=schema.kinds), labels)


def shared_task(tasks: Sequence[Task]) -> Task:
    """That of an ensemble. It has every member's kinds, and the labels of those that have any."""
    if len({task.marks_words for task in tasks}) != 1:
        raise InputError("taggers and classifiers cannot be in one ensemble")
    labelled = {task.schema._replace(kinds=()) for task in tasks if task.schema.labels}
    if len(labelled) > 1:
        raise InputError("the members of an ensemble must know the same labels")
    kinds = tuple(sorted({kind for task in tasks for kind in task.schema.kinds}))
    gold = tasks[0].gold | (Gold.LABELS if labelled else Gold.NONE)
    return task_for(gold, next(iter(labelled), Schema())._replace(kinds=kinds))


def require_votable(task: Task) -> None:
    if task.schema.exclusive:
        raise InputError("a vote could leave a post with no class; use the method mean")


def stored_task(stored: Mapping[str, Any]) -> Task:
    """The task that a checkpoint, run record or manifest describes. Its schema is optional."""
    names = stored.get("schema", {})
    kinds, labels = (tuple(map(str, names.get(key, ()))) for key in ("kinds", "labels"))
    gold = _GOLD[stored["task"]] | (Gold.LABELS if labels else Gold.NONE)
    return task_for(gold, Schema(kinds, labels, bool(names.get("exclusive"))))
