"""A checkpoint's network, on torch."""

import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.storage import file_sha256
from datamodules.scored import ScoredPost
from zoo.features.channels import Arrays
from zoo.features.featurizer import pad_batch
from zoo.features.windowed import WindowedPosts
from zoo.inference.backends.base import Backend, Hardware
from zoo.inference.systems import System
from zoo.models.core.base import ZooModel
from zoo.models.core.batches import Batch, as_arrays
from zoo.models.core.checkpoint import KEY, read_checkpoint, restore_model, stored_record

_TRACED = ("What an extraordinarily unkind remark", "Hi there")
_OPSET = 17


def load_checkpoint(path: Path, hardware: Hardware, own_class: type | None) -> System:
    checkpoint = read_checkpoint(path)
    model = restore_model(checkpoint, path, own_class)
    model.merge_adapters()
    try:
        torch.ones(1, device=hardware.device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0][:160]
        raise InputError(f"cannot use the device {hardware.device!r} ({cause})") from error
    facts = {
        "model": checkpoint[KEY]["model"],
        "trained_on": stored_record(checkpoint).get("trained_on"),
        "built_on": sorted({embedding.source for embedding in model.embeddings.values()}),
        "extra_data": list(model.extra_data),
        "scale": dict(model.scale.points),
    }
    network = TorchBackend(
        model.task, model.featurizer, facts, hardware, path, model.to(hardware.device)
    )
    network.checksum = file_sha256(path)  # a pickled copy may outlive the file
    return System(network, model.decoding, tuple(checkpoint[KEY].get("languages", ())))


@dataclass(eq=False)
class TorchBackend(Backend):
    model: ZooModel

    @property
    def lanes(self) -> int:
        return torch.get_num_threads()

    @torch.no_grad()
    def run(self, batch: Arrays) -> Arrays:
        return as_arrays(_scores_of(self.model.outputs(self._tensors(batch))))

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        with _threads(self.hardware.threads):
            return self.model.score(examples, cached) if cached else super().score(examples)

    def write_onnx(self, path: Path) -> None:
        traced = WindowedPosts([Example("", text) for text in _TRACED], self.featurizer)
        inputs = self._tensors(pad_batch(traced.rows))
        outputs = list(self.run(pad_batch(traced.rows)))
        axes = {key: {0: "posts", 1: f"length of {key}"} for key in [*inputs, *outputs]}
        with warnings.catch_warnings(), torch.no_grad():
            warnings.simplefilter("ignore")  # the parity check answers the tracer's doubts
            try:
                torch.onnx.export(
                    _Exported(self.model, list(inputs)).eval(),
                    tuple(inputs.values()),
                    str(path),
                    input_names=list(inputs),
                    output_names=outputs,
                    dynamic_axes=axes,
                    opset_version=_OPSET,
                    dynamo=False,  # the newer exporter fixes the length of an LSTM's input
                )
            except RuntimeError as error:
                cause = str(error).partition("\n")[0][:160]
                raise InputError(f"{self.facts['model']} does not export ({cause})") from error
        from zoo.inference.backends.half_tables import halve_tables  # only exporting needs onnx

        halve_tables(path)

    def _pool(self, lanes: int) -> ThreadPoolExecutor:
        threads = torch.get_num_threads()
        return ThreadPoolExecutor(lanes, initializer=_take_share, initargs=(threads, lanes))

    def _tensors(self, batch: Arrays) -> dict[str, Tensor]:
        return {key: torch.from_numpy(x).to(self.model.device) for key, x in batch.items()}


class _Exported(nn.Module):
    """A model's `outputs`, as the exporter wants it: tensors in order, and no Lightning."""

    def __init__(self, model: ZooModel, keys: list[str]) -> None:
        super().__init__()
        self.parts = nn.ModuleDict(dict(model.named_children()))
        self.outputs, self.keys = model.outputs, keys

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        return tuple(_scores_of(self.outputs(dict(zip(self.keys, tensors, strict=True)))).values())


def _scores_of(outputs: Batch) -> Batch:
    """A detector decodes by threshold, so it has no use for the native tags."""
    return {key: outputs[key] for key in ("scores", "kinds", "labels") if key in outputs}


@contextmanager
def _threads(count: int | None) -> Iterator[None]:
    """Torch's setting is global, and the program around us has its own."""
    before = torch.get_num_threads()
    torch.set_num_threads(count or before)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def _take_share(threads: int, lanes: int) -> None:
    """Give this thread its share of torch's threads, and change no other thread's."""
    torch.get_num_threads()  # or its first operation would go back to the default
    torch.set_num_threads(threads // lanes)
    with ThreadPoolExecutor(1) as bystander:  # that call also set the default for new threads
        bystander.submit(torch.set_num_threads, threads)
