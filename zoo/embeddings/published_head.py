"""A transformers model with the classification head that it was published with."""

from collections.abc import Collection
from typing import Any, Literal

import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor

from datamodules.errors import InputError, first_line
from zoo.embeddings.backbone import Backbone
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.features.tokens import Tokens

Head = Literal["TokenClassification", "SequenceClassification"]
Activation = Literal["softmax", "sigmoid", "none"]

_WAY_OUT = (
    "zoo.HubTagger takes a token classifier and zoo.HubClassifier a sequence classifier. "
    "A plain encoder is for --model.backbone"
)


class PublishedHead(WordEmbedding):
    """Gives a probability for each of its `labels`: [B, T, L] for tokens, or [B, L] for posts."""

    def __init__(self, name: str, head: Head, activation: Activation | None) -> None:
        backbone = Backbone.find(name, "--model.name")
        super().__init__({}, backbone.label)
        self.channel = Tokens(**backbone.pieces)
        self.model = _load(backbone, head)
        config = self.model.config
        self.labels: list[str] = [str(config.id2label[n]) for n in range(config.num_labels)]
        self.activation = activation or _usual_activation(config)
        if self.activation == "softmax" and len(self.labels) == 1:
            raise InputError(f"{name} has one output, so softmax would always give 1; use sigmoid")
        # A decoder finds the end of a post by its padding token, and some have none.
        self._can_pad = head == "TokenClassification" or config.pad_token_id is not None

    def forward(self, inputs: Inputs) -> Tensor:
        ids, mask = inputs["ids"], inputs["mask"]
        if self._can_pad:
            ids = ids.masked_fill(mask == 0, self.model.config.pad_token_id or 0)
            logits: Tensor = self.model(input_ids=ids, attention_mask=mask).logits
        else:
            rows = (row[real == 1][None] for row, real in zip(ids, mask, strict=True))
            logits = torch.cat([self.model(input_ids=row).logits for row in rows])
        if self.activation == "none":
            return logits.float().clamp(0, 1)
        return (
            logits.float().softmax(-1) if self.activation == "softmax" else logits.float().sigmoid()
        )

    def any_of(self, probabilities: Tensor, labels: Collection[str]) -> Tensor:
        """[..., L] to [...]. Classes add up, and of independent labels the highest counts."""
        chosen = probabilities[..., [n for n, name in enumerate(self.labels) if name in labels]]
        return chosen.sum(-1).clamp(max=1) if self.activation == "softmax" else chosen.amax(-1)


def _usual_activation(config: Any) -> Activation:
    """As the pipelines of transformers choose it."""
    if config.problem_type == "regression":
        return "none"
    independent = config.problem_type == "multi_label_classification" or config.num_labels == 1
    return "sigmoid" if independent else "softmax"


def _load(backbone: Backbone, head: Head) -> Any:
    # BERT's two heads have weights of the same name and shape, so either would load as the other.
    made_as = backbone.config.get("architectures")
    if made_as and not any(name.endswith(head) for name in made_as):
        raise InputError(f"{backbone.name} is a {made_as[0]}\n{_WAY_OUT}")
    try:
        model, report = getattr(transformers, f"AutoModelFor{head}").from_pretrained(
            backbone.name,
            revision=backbone.revision if backbone.on_hub else None,
            dtype=torch.float32,
            trust_remote_code=False,
            output_loading_info=True,
        )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = first_line(error)
        raise InputError(f"cannot load {backbone.name} ({cause}); check --model.name") from error
    if missing := sorted(report["missing_keys"]):
        raise InputError(f"{backbone.name} lacks weights, such as {missing[0]}\n{_WAY_OUT}")
    return model.requires_grad_(False)
