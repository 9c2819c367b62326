"""A bundle's network, on ONNX Runtime."""

import os
import shutil
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from datamodules.errors import InputError
from datamodules.io.storage import file_sha256
from zoo.features.channels import Arrays
from zoo.inference.backends.base import Backend
from zoo.inference.backends.onnx_runtime import onnxruntime
from zoo.runs.migrations import migrate_label_outputs

ROUNDS_TOKENS = "rounds_tokens"
"""In the metadata of a graph that rounds each token's vector to 8 bits."""
_LIGHT_BYTES = 16_000_000
_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


@dataclass(eq=False)
class OnnxBackend(Backend):
    """A pickled copy carries its `graph`, so it runs where the bundle's files are absent."""

    graph: bytes | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.path = self.path.absolute()
        options = onnxruntime.SessionOptions()
        # A light network's operations are too small to share among threads.
        options.intra_op_num_threads = 1 if self.is_light else self.hardware.threads or 0
        options.log_severity_level = 3
        # Idle threads would otherwise spin, and starve other lanes and an ensemble's other members.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        provider, settings = _provider(self.hardware.device)
        # On a CPU the fused kernel is several times slower than an Add and a LayerNormalization.
        unfused = ["SkipLayerNormFusion"] if provider == _CPU else []
        try:
            self._session = onnxruntime.InferenceSession(
                self.graph or self.path,
                options,
                [(provider, settings)],
                disabled_optimizers=unfused,
            )
        except Exception as error:  # ONNX Runtime's share no base class
            cause = str(error).strip().partition("\n")[0][:160]
            raise InputError(f"ONNX Runtime cannot load {self.path} ({cause})") from error
        if provider not in self._session.get_providers():
            raise InputError(f"ONNX Runtime could not start on {self.hardware.device}")
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]
        self._outputs = [given.name for given in self._session.get_outputs()]
        # Padding changes the order of sums, and rounding would magnify their last bits.
        self.may_pad = ROUNDS_TOKENS not in self._session.get_modelmeta().custom_metadata_map

    def run(self, batch: Arrays) -> Arrays:
        values = self._session.run(None, {name: batch[name] for name in self._inputs})
        outputs = dict(zip(self._outputs, values, strict=True))
        return outputs if self.task.marks_words else migrate_label_outputs(outputs)

    @property
    def lanes(self) -> int:
        """Lanes come on top of a session's own threads, which could break a limit on threads."""
        cores = os.cpu_count() or 1
        threads = self.hardware.threads or cores
        return threads if self.is_light or threads >= cores else 1

    @cached_property
    def is_light(self) -> bool:
        files = () if self.graph else (self.path, *self._weight_files())
        size = len(self.graph or b"") + sum(x.stat().st_size for x in files)
        return self.hardware.device == "cpu" and size <= _LIGHT_BYTES

    @cached_property
    def checksum(self) -> str:
        return sha256(self.graph).hexdigest() if self.graph else file_sha256(self.path)

    def __reduce__(self) -> tuple[Any, ...]:
        """A session cannot be pickled, so a copy opens its own."""
        graph = self.graph
        if graph is None and not self._weight_files():
            graph = self.path.read_bytes()
            if sha256(graph).hexdigest() != self.checksum:
                raise InputError(f"{self.path} has changed since it was loaded; load it again")
        return type(self), (self.task, self.featurizer, self.facts, self.hardware, self.path, graph)

    def write_onnx(self, path: Path) -> None:
        if self.graph:
            path.write_bytes(self.graph)
            return
        for file in (self.path, *self._weight_files()):
            shutil.copyfile(file, path.with_name(file.name))

    def _weight_files(self) -> list[Path]:
        """Weights past 2 GB lie in files beside the graph."""
        return [x for x in self.path.parent.iterdir() if x != self.path and x.suffix != ".json"]


def _provider(device: str) -> tuple[str, dict[str, Any]]:
    kind, _, number = device.partition(":")
    if device == "cpu":
        return _CPU, {}
    if kind != "cuda" or not (number or "0").isdecimal():
        raise InputError(f"a bundle runs on cpu, cuda or cuda:N, not on {device!r}")
    if _CUDA not in onnxruntime.get_available_providers():
        raise InputError("a bundle needs onnxruntime-gpu, in place of onnxruntime, to run on cuda")
    return _CUDA, {"device_id": int(number or 0)}
