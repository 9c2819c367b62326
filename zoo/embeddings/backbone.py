"""Loading a transformer encoder and its tokenizer from the hub or a folder."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import torch
import transformers

from datamodules.errors import InputError, first_line
from datamodules.io.storage import file_sha256, fingerprint
from zoo.features.tokens import Tokens

_MAX_WINDOW = 512
_WEIGHT_FILES = (".safetensors", ".bin")


@dataclass
class Backbone:
    """An encoder as plain data. `revision` is a hub commit, or a hash of a folder's files.

    `pieces` are the fields of its `Tokens`.
    """

    name: str
    revision: str
    on_hub: bool
    config: dict[str, Any]
    pieces: dict[str, Any]

    @classmethod
    def find(cls, name: str, flag: str = "--model.backbone") -> Self:
        """Look up a folder, a hub name or `name@revision`."""
        folder = Path(name).expanduser()
        on_hub = not folder.is_dir()
        name, _, wanted = name.partition("@") if on_hub else (str(folder), "", "")
        options: dict[str, Any] = {"revision": wanted or None, "trust_remote_code": False}
        try:
            config = transformers.AutoConfig.from_pretrained(name, **options)
        except (OSError, ValueError, TypeError) as error:
            way_out = f"Pass another hub name or a folder, such as {flag} FacebookAI/roberta-base"
            raise _unavailable(name, error, way_out) from error
        tokenizer = _load_tokenizer(name, options, flag)
        if config.is_encoder_decoder or not hasattr(tokenizer, "backend_tokenizer"):
            raise InputError(f"{name} is no encoder with a fast tokenizer; pass {flag} another")
        if on_hub:
            found = transformers.utils.cached_file(name, "config.json", revision=wanted or None)
            revision = Path(str(found)).parent.name
        else:
            files = [p for p in sorted(folder.iterdir()) if p.suffix in _WEIGHT_FILES]
            revision = fingerprint(*map(file_sha256, [folder / "config.json", *files]))
        settings = json.loads(config.to_json_string())
        return cls(name, revision, on_hub, settings, asdict(_tokens(tokenizer, config)))

    @property
    def label(self) -> str:
        return f"{self.name}@{self.revision}"

    @property
    def source(self) -> str:
        """What `find` takes to find it again."""
        return self.label if self.on_hub else self.name

    def pretrained(self) -> Any:
        """The encoder with its published weights, without any task head."""
        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()  # dropping the head is intended
        try:
            model, report = transformers.AutoModel.from_pretrained(
                self.name,
                revision=self.revision if self.on_hub else None,
                dtype=torch.float32,
                trust_remote_code=False,
                output_loading_info=True,
            )
        except (OSError, ValueError) as error:
            way_out = (
                f"It is downloaded once from the Hugging Face hub, at revision {self.revision}; "
                "connect to the network, or copy it into the hub's cache"
            )
            raise _unavailable(
                self.name, error, way_out if self.on_hub else "Restore that folder"
            ) from error
        finally:
            transformers.logging.set_verbosity(verbosity)
        if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
            raise InputError(f"{self.name} lacks {len(missing)} weights, such as {missing[0]}")
        return _without_pooler(model)

    def skeleton(self) -> Any:
        """The encoder with random weights, for a checkpoint to fill."""
        config = transformers.AutoConfig.for_model(**self.config)
        model = transformers.AutoModel.from_config(config, trust_remote_code=False)
        return _without_pooler(model.float().eval())


def _load_tokenizer(name: str, options: dict[str, Any], flag: str) -> Any:
    way_out = f"Save the model and the tokenizer of its base in one folder, and pass that as {flag}"
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    except (OSError, ValueError, TypeError, AttributeError, ImportError) as error:
        # For a missing vocabulary, transformers stumbles over a path that is None.
        cause = "" if "NoneType" in str(error) else f" that loads ({first_line(error)})"
        raise InputError(f"{name} has no tokenizer{cause}\n{way_out}") from error
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # transformers 5 makes up an empty one
        raise InputError(f"{name} has no tokenizer\n{way_out}")
    return tokenizer


def _without_pooler(model: Any) -> Any:
    # An unused parameter would stop DDP.
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model


def _tokens(tokenizer: Any, config: Any) -> Tokens:
    probe = tokenizer("a", return_special_tokens_mask=True)
    ids, special = probe["input_ids"], probe["special_tokens_mask"]
    prefix, suffix = ids[: special.index(0)], ids[len(ids) - special[::-1].index(0) :]
    # RoBERTa keeps two of its positions for padding.
    window = min(_MAX_WINDOW, getattr(config, "max_position_embeddings", _MAX_WINDOW) - 2)
    return Tokens(
        tokenizer.backend_tokenizer.to_str(),
        unknown=tokenizer.unk_token_id or 0,
        prefix=prefix,
        suffix=suffix,
        capacity=window - len(prefix) - len(suffix),
    )


def _unavailable(name: str, error: Exception, way_out: str) -> InputError:
    return InputError(f"cannot load the encoder {name!r} ({first_line(error)})\n{way_out}")
