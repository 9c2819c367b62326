"""Storing an ONNX graph's tables of vectors in half the space, where that loses nothing."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_SMALLEST_BYTES = 2**20


def halve_tables(path: Path) -> None:
    """Shipped weights were rounded to half precision. ONNX Runtime widens them as it loads."""
    model = onnx.load(path, load_external_data=False)
    tables = {node.input[0] for node in model.graph.node if node.op_type == "Gather"}
    nodes = len(model.graph.node)
    for weight in model.graph.initializer:
        if weight.name not in tables or weight.data_type != TensorProto.FLOAT:
            continue
        if weight.ByteSize() >= _SMALLEST_BYTES:
            values, name = numpy_helper.to_array(weight), weight.name
            if np.array_equal(halved := values.astype(np.float16), values):
                weight.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
                widen = helper.make_node("Cast", [weight.name], [name], to=TensorProto.FLOAT)
                model.graph.node.insert(0, widen)
    if len(model.graph.node) > nodes:
        onnx.save(model, path)
