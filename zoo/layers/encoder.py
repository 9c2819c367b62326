"""Word vectors from a transformer that is frozen, tuned, or tuned from some layer up."""

import copy
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Self

import torch
from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.io.storage import fingerprint
from zoo.features.channels import Pieces
from zoo.layers.backbone import Backbone
from zoo.layers.embedding import Inputs, Pooling, WordEmbedding, pool_pieces


class WordEncoder(WordEmbedding):
    """The chosen hidden layers side by side, pooled over each word's subwords.

    Args:
        backbone: A `Backbone`, as a dictionary.
        layers: Which to read. 1 is the first transformer layer and -1 the last.
        frozen_layers: How many stay fixed, with the embeddings below them. None is all.
        pooling: How subwords become a word.
        fresh: Start from the published weights, where a checkpoint will not supply them.
    """

    def __init__(
        self,
        backbone: dict[str, Any],
        layers: Sequence[int],
        frozen_layers: int | None,
        pooling: Pooling,
        fresh: bool = False,
    ) -> None:
        origin = Backbone(**backbone)
        blueprint = {"layers": list(layers), "frozen_layers": frozen_layers, "pooling": pooling}
        super().__init__({"backbone": backbone, **blueprint}, origin.label)
        self.frozen_on_hub = origin.on_hub and frozen_layers != 0
        model = origin.pretrained() if fresh or self.frozen_on_hub else origin.skeleton()
        depth = model.config.num_hidden_layers
        self.split = depth if frozen_layers is None else frozen_layers
        self.layers = [layer + depth + 1 if layer < 0 else layer for layer in layers]
        if not layers or not all(1 <= layer <= depth for layer in self.layers):
            raise InputError(f"{origin.name} has layers 1 to {depth}, not {list(layers)}")
        if not 0 <= self.split <= max(self.layers) and frozen_layers is not None:
            raise InputError(f"frozen_layers must lie between 0 and {max(self.layers)} here")

        self.frozen, self.tuned = _split_model(model, self.split, max(self.layers))
        self.channel = Pieces(**origin.pieces)
        self.pooling = pooling
        self.width = len(layers) * model.config.hidden_size
        if self.frozen is not None:
            self.frozen.requires_grad_(False)
            self.cached_layers = {min(layer, self.split) for layer in self.layers}
            self.cacheable = {
                f"layer{layer}": fingerprint("encoder", origin.revision, layer)
                for layer in self.cached_layers
            }
        self.train()

    @classmethod
    def load(
        cls,
        name: str,
        layers: Sequence[int],
        frozen_layers: int | None,
        pooling: Pooling,
        question: str = "",
    ) -> Self:
        """A `question` is read before every window."""
        backbone = Backbone.find(name)
        backbone.pieces = asdict(Pieces(**backbone.pieces).after(question))
        return cls(asdict(backbone), layers, frozen_layers, pooling, fresh=True)

    def run_frozen(self, inputs: Inputs) -> dict[str, Tensor]:
        states = _hidden_states(self.frozen, inputs["mask"], input_ids=inputs["ids"])
        return {f"layer{layer}": states[layer] for layer in self.cached_layers}

    def forward(self, inputs: Inputs, mask: Tensor) -> Tensor:
        states = dict(self.frozen_outputs(inputs))
        if self.tuned is not None:
            below = states.get(f"layer{self.split}")
            entry = {"input_ids": inputs["ids"]} if below is None else {"inputs_embeds": below}
            upper = _hidden_states(self.tuned, inputs["mask"], **entry)
            states |= {f"layer{n}": state for n, state in enumerate(upper[1:], self.split + 1)}
        chosen = [states[f"layer{layer}"] for layer in self.layers]
        return torch.cat([pool_pieces(x, inputs["words"], mask, self.pooling) for x in chosen], 2)


class _PassThrough(nn.Module):
    """Stands where the embeddings were, so that upper layers start from lower ones' states."""

    def forward(self, input_ids: None = None, inputs_embeds: Any = None, **_: Any) -> Any:
        return inputs_embeds


def _hidden_states(model: Any, mask: Tensor, **entry: Tensor) -> Sequence[Tensor]:
    return tuple(model(**entry, attention_mask=mask, output_hidden_states=True).hidden_states)


def _split_model(model: Any, split: int, top: int) -> tuple[nn.Module | None, nn.Module | None]:
    """Frozen layers up to `split`, and tuned ones from there to `top`."""
    if split >= top:
        return model, None
    if split == 0:
        return None, model if top == model.config.num_hidden_layers else _slice(model, 0, top)
    try:
        lower, upper = _slice(model, 0, split), _slice(model, split, top)
        upper.embeddings = _PassThrough()
        same = _halves_agree(model, lower, upper, top)
    except (StopIteration, AttributeError, TypeError, RuntimeError):
        same = False
    if not same:
        raise InputError(
            f"a {model.config.model_type} encoder cannot be cut between layers; "
            "pass --model.frozen_layers 0 to tune all of it"
        )
    return lower, upper


def _slice(model: Any, start: int, end: int) -> Any:
    """A copy of the model that shares its weights and keeps layers `start:end`."""
    part = copy.deepcopy(model, {id(weight): weight for weight in model.parameters()})
    name, stack = next(
        (name, module)
        for name, module in part.named_modules()
        if isinstance(module, nn.ModuleList) and len(module) == model.config.num_hidden_layers
    )
    part.set_submodule(name, stack[start:end])
    return part


@torch.no_grad()
def _halves_agree(model: Any, lower: Any, upper: Any, top: int) -> bool:
    ids = torch.arange(4, 12)[None]
    mask = torch.ones_like(ids)
    middle = _hidden_states(lower, mask, input_ids=ids)[-1]
    joined = _hidden_states(upper, mask, inputs_embeds=middle)[-1]
    shared = set(map(id, lower.parameters())) & set(map(id, upper.parameters()))
    whole = _hidden_states(model, mask, input_ids=ids)[top]
    return not shared and torch.allclose(joined, whole, atol=1e-4)
