"""Finding a model's encoder: on the hub, in a folder, or inside another run."""

from typing import Any

from datamodules.errors import InputError
from zoo.embeddings.embedding import Pooling
from zoo.embeddings.encoder import WordEncoder
from zoo.models.core.checkpoint import find_checkpoint, load_model
from zoo.models.core.settings import BaseSettings
from zoo.models.core.shared_backbone import parent_label
from zoo.runs.trained import is_trained


def load_encoder(
    settings: BaseSettings, pooling: Pooling, backbone: str | None = None
) -> WordEncoder:
    """Load the encoder that a model's settings describe. With no `frozen_layers`, it is frozen."""
    given = vars(settings)
    name = str(backbone or given["backbone"])
    return WordEncoder.load(
        name,
        given.get("layers", [-1]),
        given.get("frozen_layers"),
        pooling,
        given.get("question", ""),
        given.get("adapter_rank"),
        _trained_encoder(name) if is_trained(name) else None,
    )


def _trained_encoder(source: str) -> dict[str, Any]:
    """A `WordEncoder`'s `parent`. It is copied whole, so the new run outlives the old one."""
    path = find_checkpoint(source)
    model = load_model(path)
    encoder, way_out = model.embeddings.get("encoder"), "pass --model.backbone another"
    if encoder is None or not encoder.is_whole:
        raise InputError(f"{source} has no whole transformer in it; {way_out}")
    if model.hparams.get("question"):
        raise InputError(f"{source} learned to read each post after a question; {way_out}")
    weights = {name: x for name, x in encoder.state_dict().items() if name not in encoder.on_hub}
    return {"blueprint": encoder.blueprint, "weights": weights, "label": parent_label(source, path)}
