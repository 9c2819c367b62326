"""8-bit weights for an ONNX graph's large matrix products."""

import logging
from importlib import import_module
from pathlib import Path

import onnx

from zoo.inference.onnx_runtime import onnxruntime

_SMALLEST_SIDE = 16  # a last layer costs nothing, and its rounding would go straight to the score
_LARGEST_FILE = 2**31 - 2**26  # protobuf's limit, less room for the graph


def quantise(path: Path) -> None:
    """In place. Activations are scaled batch by batch, so scores depend a little on the batch."""
    beside = [file for file in path.parent.iterdir() if file.suffix != ".json"]
    large = sum(file.stat().st_size for file in beside) > _LARGEST_FILE
    model = onnx.load(path)
    for file in beside:
        file.unlink()
    wide = {x.name for x in model.graph.initializer if min(x.dims, default=0) >= _SMALLEST_SIDE}
    narrow = [node.name for node in model.graph.node if not wide.intersection(node.input)]
    silenced = logging.root.manager.disable
    logging.disable(logging.WARNING)  # it advises steps that do not apply to dynamic shapes
    handlers = list(logging.root.handlers)
    try:
        import_module(f"{onnxruntime.__name__}.quantization").quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=narrow,
            per_channel=True,
            reduce_range=True,  # sums of full 8-bit products overflow on a CPU without VNNI
            use_external_data_format=large,
        )
    finally:
        logging.disable(silenced)
        logging.root.handlers = handlers  # its first message configures the root logger
