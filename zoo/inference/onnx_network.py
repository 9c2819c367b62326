"""A bundle's network, on ONNX Runtime."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import onnxruntime

from datamodules.errors import InputError
from zoo.decoding.decoders import Scores
from zoo.features.channels import Arrays
from zoo.inference.network import Network

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


@dataclass(eq=False)
class OnnxNetwork(Network):
    path: Path

    def __post_init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self.hardware.threads or 0
        options.log_severity_level = 3
        # Idle threads would otherwise spin, and starve an ensemble's other members.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        provider, settings = _provider(self.hardware.device)
        self._session = onnxruntime.InferenceSession(self.path, options, [(provider, settings)])
        if provider not in self._session.get_providers():
            raise InputError(f"ONNX Runtime could not start on {self.hardware.device}")
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]

    def run(self, batch: Arrays) -> Scores:
        scores: Scores = self._session.run(None, {name: batch[name] for name in self._inputs})[0]
        return scores

    def write_onnx(self, path: Path) -> None:
        for file in self.path.parent.iterdir():  # weights past 2 GB lie in files beside the graph
            shutil.copyfile(file, path.with_name(file.name))


def _provider(device: str) -> tuple[str, dict[str, Any]]:
    kind, _, number = device.partition(":")
    if device == "cpu":
        return _CPU, {}
    if kind != "cuda" or not (number or "0").isdecimal():
        raise InputError(f"a bundle runs on cpu, cuda or cuda:N, not on {device!r}")
    if _CUDA not in onnxruntime.get_available_providers():
        raise InputError("a bundle needs onnxruntime-gpu, in place of onnxruntime, to run on cuda")
    return _CUDA, {"device_id": int(number or 0)}
