"""Flair embeddings: the state of a character language model at each word's edge."""

import hashlib
from pathlib import Path
from typing import Any, Self

from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.io.storage import fingerprint
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.flair_extra import flair_embeddings, loading
from zoo.features.channels import Characters

MODEL_FILE = "best-lm.pt"


class CharacterLanguageModel(WordEmbedding):
    """Gives the vectors of Flair's `FlairEmbeddings`, with its weights in plain torch layers.

    So it follows the trainer's device, exports to ONNX, and leaves no pickle in a checkpoint.
    """

    def __init__(
        self, source: str, characters: dict[str, Any], sizes: dict[str, Any], weights_hash: str
    ) -> None:
        blueprint = {"characters": characters, "sizes": sizes, "weights_hash": weights_hash}
        super().__init__({"source": source, **blueprint}, source)
        self.channel = Characters(**characters)
        hidden, output = sizes["hidden"], sizes["output"]
        self.width = output or hidden
        recurrent = nn.GRU if sizes["cell"] == "gru" else nn.LSTM
        layers = {
            "encoder": nn.Embedding(sizes["alphabet"], sizes["embedding"]),
            "rnn": recurrent(sizes["embedding"], hidden, sizes["layers"], batch_first=True),
            "proj": nn.Linear(hidden, output) if output else nn.Identity(),
        }
        self.frozen: nn.ModuleDict = nn.ModuleDict(layers).requires_grad_(False)
        self.cacheable = {"states": fingerprint("language model", weights_hash)}

    @classmethod
    def load(cls, source: str) -> Self:
        embeddings = load_flair_embeddings(source)
        model = embeddings.lm
        if embeddings.is_lower:
            raise InputError(f"{source} reads lower-cased text, which is not supported")
        alphabet = {item.decode(): n for item, n in model.dictionary.item2idx.items()}
        characters = {
            "alphabet": alphabet,
            "backward": not model.is_forward_lm,
            "start_marker": model.document_delimiter,
        }
        sizes = {
            "alphabet": len(model.dictionary),
            "embedding": model.embedding_size,
            "hidden": model.hidden_size,
            "layers": model.nlayers,
            "output": model.nout,
            "cell": model.recurrent_type.lower(),
        }
        weights = model.state_dict()
        digest = hashlib.sha256(b"".join(x.numpy(force=True).tobytes() for x in weights.values()))
        loaded = cls(source, characters, sizes, digest.hexdigest())
        loaded.frozen.load_state_dict(weights)
        return loaded

    def run_frozen(self, inputs: Inputs) -> dict[str, Tensor]:
        states, _ = self.frozen["rnn"](self.frozen["encoder"](inputs["ids"]))
        at_words = states.gather(1, inputs["ends"][:, :, None].expand(-1, -1, states.shape[2]))
        return {"states": self.frozen["proj"](at_words)}

    def forward(self, inputs: Inputs, mask: Tensor) -> Tensor:
        return self.frozen_outputs(inputs)["states"] * mask[:, :, None]


def load_flair_embeddings(source: str, with_decoder: bool = False) -> Any:
    """A name that Flair knows, a model file (a pickle), or a folder from `toxic-zoo train-lm`."""
    path = Path(source).expanduser()
    way_out = "Train one with toxic-zoo train-lm, and pass its folder in --model.language_models"
    with loading(f"the language model {source!r}", way_out), flair_embeddings() as flair:
        return flair.FlairEmbeddings(
            str(path / MODEL_FILE if path.is_dir() else path), has_decoder=with_decoder
        )
