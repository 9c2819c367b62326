"""Taking a transformer apart: its hidden states, and its lower and upper layers."""

import copy
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from datamodules.errors import InputError
from zoo.embeddings.bfloat16 import call_rounded

CUTTABLE = frozenset({"bert", "roberta", "xlm-roberta", "distilbert"})
"""The families whose halves are tested to give the whole model's states."""


def hidden_states(
    model: Any,
    mask: Tensor,
    final_norm: bool,
    rounded: dict[str, Tensor] | None = None,
    **entry: Tensor,
) -> Sequence[Tensor]:
    """The embeddings' output, then each layer's. `rounded` weights stand in for the model's own.

    Some families end with a norm, which only `last_hidden_state` has in every transformers version.
    """
    if any(getattr(module, "is_causal", False) for module in model.modules()):
        mask = _causal_mask(mask, model.dtype)
    call = model if rounded is None else partial(call_rounded, model, rounded)
    output = call(**entry, attention_mask=mask, output_hidden_states=True)
    *lower, last = output.hidden_states
    return [*lower, output.last_hidden_state if final_norm else last]


def cut(model: Any, start: int, end: int) -> Any:
    """Layers `start:end` as a model that shares their weights.

    One that starts above the embeddings takes the lower layers' states as `inputs_embeds`.
    """
    part = copy.deepcopy(model, {id(weight): weight for weight in model.parameters()})
    name, layers = _layer_list(part)
    part.set_submodule(name, layers[start:end])
    if start:
        part.embeddings = _PassThrough()
    return part


def train_only(model: Any, start: int, end: int) -> None:
    """Freeze all but layers `start:end` of a whole model, and with layer 0 its token vectors.

    Where all layers share one set of weights, as in ALBERT, that set trains.
    """
    _, layers = _layer_list(model)
    model.requires_grad_(False)
    shared = len(layers) != model.config.num_hidden_layers
    (layers if shared else layers[start:end]).requires_grad_(True)
    model.get_input_embeddings().requires_grad_(start == 0)


class _PassThrough(nn.Module):
    """Stands where the embeddings were. Versions of transformers pass it different arguments."""

    def forward(self, input_ids: None = None, inputs_embeds: Any = None, *_: Any, **__: Any) -> Any:
        return inputs_embeds


def _causal_mask(mask: Tensor, dtype: torch.dtype) -> Tensor:
    """[B, 1, T, T], to be added to attention scores. The one transformers makes does not export."""
    place = torch.ones_like(mask).cumsum(1)
    later = place[:, None, None, :] > place[:, None, :, None]
    return later.to(dtype) * torch.finfo(dtype).min


def _layer_list(model: Any) -> tuple[str, nn.ModuleList]:
    config = model.config
    length = getattr(config, "num_hidden_groups", config.num_hidden_layers)
    for name, module in model.named_modules():
        if isinstance(module, nn.ModuleList) and len(module) == length:
            return name, module
    raise InputError(
        f"the layers of a {config.model_type} encoder cannot be told apart; "
        "tune all of it with --model.frozen_layers 0, and read its last layer"
    )
