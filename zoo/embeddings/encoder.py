"""Word vectors from a transformer that is frozen, fine-tuned, or fine-tuned from some layer up."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Self

import torch
import transformers
from torch import Tensor

from datamodules.errors import InputError
from datamodules.io.storage import fingerprint
from zoo.embeddings import encoder_parts as parts
from zoo.embeddings.backbone import Backbone
from zoo.embeddings.bfloat16 import rounded_weights, runs_in_bfloat16
from zoo.embeddings.embedding import Inputs, Pooling, WordEmbedding, pool_pieces
from zoo.embeddings.onednn import score_through_onednn
from zoo.features.channels import Pieces
from zoo.features.tokens import Tokens


class WordEncoder(WordEmbedding):
    """The chosen hidden layers side by side, pooled over each word's tokens.

    Where its family allows, the transformer is cut into `frozen` lower layers, whose states are
    cached, and `tuned` upper ones. Any other runs whole at every step, which is only slower.

    Args:
        backbone: A `Backbone`, as a dictionary.
        layers: Which to read. 1 is the first transformer layer and -1 the last.
        frozen_layers: How many stay fixed, with the embeddings below them. None is all.
        pooling: How tokens become a word.
        adapter_rank: Train low-rank adapters in the tuned layers, and leave their weights fixed.
        parent: An encoder that another run trained, to start from: its `blueprint`, its own
            `weights`, and a `label` that identifies them.
        words_alone: Tokenise each word alone, and not the running text.
        final_norm: Apply the transformer's own norm, if it has one, to its last layer.
        always_cut: Cut the transformer whatever its family.
        stored_whole: A checkpoint holds even the weights that the hub has.
        fresh: Start from the published weights, where a checkpoint will not supply them.
    """

    def __init__(
        self,
        backbone: dict[str, Any],
        layers: Sequence[int],
        frozen_layers: int | None,
        pooling: Pooling,
        adapter_rank: int | None = None,
        parent: dict[str, Any] | None = None,
        words_alone: bool = False,
        final_norm: bool = True,
        always_cut: bool = False,
        stored_whole: bool = False,
        fresh: bool = False,
    ) -> None:
        self.backbone = origin = Backbone(**backbone)
        blueprint = {
            "backbone": backbone,
            "layers": list(layers),
            "frozen_layers": frozen_layers,
            "pooling": pooling,
            "adapter_rank": adapter_rank,
            "parent": parent,
            "words_alone": words_alone,
            "final_norm": final_norm,
            "always_cut": always_cut,
            "stored_whole": stored_whole,
        }
        super().__init__(blueprint, parent["label"] if parent else origin.label)
        self.pooling, self.adapter_rank, self._final_norm = pooling, adapter_rank, final_norm
        self.channel = (Pieces if words_alone else Tokens)(**origin.pieces)

        from_hub = origin.on_hub and not stored_whole
        if parent:
            model = _restore(parent)
        else:
            model = origin.pretrained() if fresh or from_hub else origin.skeleton()
        score_through_onednn(model)
        self.width = len(layers) * model.config.hidden_size
        self._whole = [model]  # in a list, so that its weights are not registered twice
        self._rounded: dict[str, Tensor] | None = None
        self._divide(model, layers, frozen_layers)
        if adapter_rank is not None:
            if self.tuned is None:
                raise InputError("adapters need layers to tune; lower --model.frozen_layers")
            from zoo.embeddings.adapters import add_adapters

            add_adapters(self.tuned, adapter_rank)
        if from_hub or parent:
            trained = {name for name, x in self.named_parameters() if x.requires_grad}
            self.on_hub = frozenset(self.state_dict().keys() - trained)
        layout = 2 if final_norm else 1  # as caches on disk have it
        identity = parent["label"] if parent else origin.revision, layout, transformers.__version__
        self.cacheable = {
            f"layer{layer}": fingerprint("encoder", identity, layer) for layer in self._cached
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
        adapter_rank: int | None = None,
        parent: dict[str, Any] | None = None,
    ) -> Self:
        """From a hub name, name@revision or a folder. A `question` is read before every window."""
        backbone = Backbone(**parent["blueprint"]["backbone"]) if parent else Backbone.find(name)
        backbone.pieces = asdict(Tokens(**backbone.pieces).after(question))
        return cls(
            asdict(backbone), layers, frozen_layers, pooling, adapter_rank, parent, fresh=True
        )

    def run_frozen(self, inputs: Inputs) -> dict[str, Tensor]:
        if self.frozen is None:
            return {}
        states = parts.hidden_states(
            self.frozen, inputs["mask"], self._final_norm, input_ids=inputs["ids"]
        )
        return {f"layer{layer}": states[layer] for layer in self._cached}

    def forward(self, inputs: Inputs, mask: Tensor) -> Tensor:
        states = dict(self.frozen_outputs(inputs))
        if self.tuned is not None:
            below = states.get(f"layer{self._cut}")
            entry = {"input_ids": inputs["ids"]} if below is None else {"inputs_embeds": below}
            upper = self._tuned_states(inputs["mask"], entry)
            states |= {f"layer{n}": state for n, state in enumerate(upper[1:], self._cut + 1)}
        chosen = [states[f"layer{layer}"] for layer in self.layers]
        return torch.cat([pool_pieces(x, inputs, mask, self.pooling) for x in chosen], 2)

    @property
    def is_whole(self) -> bool:
        """Whether a checkpoint and the hub together have all of the transformer's layers."""
        kept = set(map(id, self.parameters()))
        elsewhere = self.backbone.on_hub or self.blueprint["parent"] is not None
        return elsewhere or all(id(weight) in kept for weight in self._whole[0].parameters())

    def merge_adapters(self) -> None:
        """For inference: the same states, at the speed of an encoder without adapters."""
        if self.adapter_rank is not None:
            from zoo.embeddings.adapters import merge_adapters

            merge_adapters(self.tuned)
            self._rounded = None

    def _divide(self, model: Any, layers: Sequence[int], frozen_layers: int | None) -> None:
        """Set `frozen` and `tuned`, and the layer at which they meet."""
        depth = model.config.num_hidden_layers
        self.layers = [layer + depth + 1 if layer < 0 else layer for layer in layers]
        if not layers or not all(1 <= layer <= depth for layer in self.layers):
            raise InputError(f"{self.backbone.name} has layers 1 to {depth}, not {list(layers)}")
        top, fixed = max(self.layers), depth if frozen_layers is None else frozen_layers
        if frozen_layers is not None and not 0 <= frozen_layers <= top:
            raise InputError(f"frozen_layers must lie between 0 and {top} here")

        self.tuned: Any
        if fixed >= top:
            self.frozen, self.tuned = model, None
        elif (fixed, top) == (0, depth):
            self.tuned = model
        elif self.blueprint["always_cut"] or model.config.model_type in parts.CUTTABLE:
            self.frozen = parts.cut(model, 0, fixed) if fixed else None
            self.tuned = parts.cut(model, fixed, top)
        else:
            parts.train_only(model, fixed, top)
            self.tuned = model
        self._cut, self._cached = 0, set[int]()
        if self.frozen is not None:
            self.frozen.requires_grad_(False)
            self._cut, self._cached = fixed, {min(layer, fixed) for layer in self.layers}

    def _tuned_states(self, mask: Tensor, entry: dict[str, Tensor]) -> Sequence[Tensor]:
        if not runs_in_bfloat16(mask):
            self._rounded = None
        elif self._rounded is None:
            self._rounded = rounded_weights(self.tuned)
        return parts.hidden_states(self.tuned, mask, self._final_norm, self._rounded, **entry)


def _restore(parent: dict[str, Any]) -> Any:
    """The whole transformer of another run's encoder, with all that it learned."""
    encoder = WordEncoder(**parent["blueprint"], fresh=parent["blueprint"]["backbone"]["on_hub"])
    state = encoder.state_dict()
    encoder.load_state_dict({name: state[name] for name in encoder.on_hub} | parent["weights"])
    encoder.merge_adapters()
    return encoder._whole[0].requires_grad_(True).eval()
