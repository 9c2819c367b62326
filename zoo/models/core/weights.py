"""Checking a checkpoint's weights, and carrying them over to other kinds and labels."""

from collections.abc import Mapping, Sequence
from typing import Any

from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.examples import Schema


def require_weights(found: Mapping[str, Any], wanted: Mapping[str, Tensor], verdict: str) -> None:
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


def carry_over(
    trained: Mapping[str, Tensor],
    before: Schema,
    model: nn.Module,
    now: Schema,
    heads: Mapping[str, str],
) -> None:
    """Copy trained weights into a model. A kind or label keeps its rows, wherever they now are."""
    weights, names = model.state_dict(), {}
    changed = [part for part in heads if getattr(before, part) != getattr(now, part)]
    resized = [key for key, weight in weights.items() if weight.shape != trained[key].shape]
    for part in changed:
        theirs, ours = getattr(before, part), getattr(now, part)
        shapes_tell = resized and len(changed) == 1
        for key in resized if shapes_tell else _output_weights(model, heads[part], len(ours)):
            names[key] = theirs, ours
    for key, weight in weights.items():
        if key in names:
            _copy_rows(trained[key], weight, *names[key])
        else:
            weight.copy_(trained[key])


def _output_weights(model: nn.Module, head: str, rows: int) -> list[str]:
    """Name the weights of the last layer within `head` that has `rows` outputs or more."""
    found: list[str] = []
    for name, layer in model.get_submodule(head).named_modules(prefix=head):
        if isinstance(layer, nn.Linear | nn.Conv1d) and len(layer.weight) >= rows:
            found = [f"{name}.{key}" for key in layer.state_dict()]
    return found


def _copy_rows(source: Tensor, target: Tensor, theirs: Sequence[str], ours: Sequence[str]) -> None:
    """Copy the rows whose names both have. Named rows come last, after any of a tagger's own."""
    own = len(source) - len(theirs)
    target[:own] = source[:own]
    for name in set(theirs) & set(ours):
        target[own + ours.index(name)] = source[own + theirs.index(name)]
