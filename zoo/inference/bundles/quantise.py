"""8-bit arithmetic for an ONNX graph's large matrix products.

Each column of a weight has a scale of its own, and so has each token's vector. One scale for a
whole batch, as ONNX Runtime's quantiser gives, would let one post change another's scores.

An encoder's vectors have a few huge entries, which would leave few levels for the others. So both
factors are first rotated, by a matrix that spreads each entry over a block and keeps the product.
"""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper, parser
from scipy.linalg import hadamard

from zoo.inference.backends.onnx_backend import ROUNDS_TOKENS

_SMALLEST_SIDE = 16  # a last layer costs nothing, and its rounding would go straight to the score
_LARGEST_FILE = 2**31 - 2**26  # protobuf's limit, less room for the graph
_BLOCK = 32  # twice this would cost a twentieth of the speed, for little more accuracy
_DOMAIN = "toxic_zoo"

# Tokens are unsigned, around 128, and weights are signed: only that pair has VNNI's speed.
_ROUND = """
<domain: "toxic_zoo", opset_import: ["": 17]>
Round (tokens, rotation) => (rounded, scales) {
    shape = Shape (tokens)
    flat = Constant <value = int64[1] {-1}> ()
    block = Shape <start = 1> (rotation)
    in_blocks = Concat <axis = 0> (flat, block)
    blocks = Reshape (tokens, in_blocks)
    rotated_blocks = MatMul (blocks, rotation)
    rotated = Reshape (rotated_blocks, shape)

    middle = Constant <value = uint8 {128}> ()
    step = Constant <value = float {0.007874016}> ()
    least = Constant <value = float {1e-30}> ()
    sizes = Abs (rotated)
    peaks = ReduceMax <axes = [-1]> (sizes)
    steps = Mul (peaks, step)
    scales = Max (steps, least)

    rows = Flatten <axis = -1> (rotated)
    row_scales = Reshape (scales, flat)
    count = Shape (row_scales)
    middles = Expand (middle, count)
    rounded_rows = QuantizeLinear <axis = 0> (rows, row_scales, middles)
    rounded = Reshape (rounded_rows, shape)
}
"""
_MULTIPLY = """
<domain: "toxic_zoo", opset_import: ["": 17, "com.microsoft": 1]>
Multiply (tokens, scales, weight, column_scales) => (product) {
    middle = Constant <value = uint8 {128}> ()
    zero = Constant <value = int8 {0}> ()
    product = com.microsoft.MatMulIntegerToFloat (
        tokens, weight, scales, column_scales, middle, zero
    )
}
"""


def quantise(path: Path) -> bool:
    """Rewrite the graph at `path`, and its files of weights. False if it has no such product."""
    model = onnx.load(path)
    _quantise_products(model.graph)
    if not any(node.domain == _DOMAIN for node in model.graph.node):
        return False
    helper.set_model_props(model, {ROUNDS_TOKENS: "yes"})
    model.functions.extend(map(parser.parse_function, (_ROUND, _MULTIPLY)))
    model.opset_import.extend(helper.make_opsetid(x, 1) for x in (_DOMAIN, "com.microsoft"))
    for file in list(path.parent.iterdir()):
        if file.suffix != ".json":
            file.unlink()
    large = sum(x.ByteSize() for x in model.graph.initializer) > _LARGEST_FILE
    onnx.save(model, path, save_as_external_data=large, location=f"{path.name}.data")
    return True


def _quantise_products(graph: GraphProto) -> None:
    weights = {x.name: x for x in graph.initializer if _is_large_matrix(x)}
    rounded: dict[str, list[str]] = {}  # a query, a key and a value share their tokens
    nodes: list[NodeProto] = []
    for node in graph.node:
        if node.op_type != "MatMul" or node.input[1] not in weights:
            nodes.append(node)
            continue
        tokens, weight = node.input
        rotation = _rotation(math.gcd(weights[weight].dims[0], _BLOCK))
        if tokens not in rounded:
            rounded[tokens] = [f"{tokens}.rounded", f"{tokens}.scales"]
            graph.initializer.append(numpy_helper.from_array(rotation, f"{tokens}.rotation"))
            inputs = [tokens, f"{tokens}.rotation"]
            nodes.append(helper.make_node("Round", inputs, rounded[tokens], domain=_DOMAIN))
        if weight not in rounded:
            tensors = _rounded_columns(weights[weight], rotation)
            rounded[weight] = [x.name for x in tensors]
            graph.initializer.extend(tensors)
        factors = rounded[tokens] + rounded[weight]
        nodes.append(helper.make_node("Multiply", factors, node.output, domain=_DOMAIN))
    graph.ClearField("node")
    graph.node.extend(nodes)
    unused = weights.keys() - set(_inputs(graph))
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name in unused:
            del graph.initializer[index]


def _is_large_matrix(x: TensorProto) -> bool:
    return x.data_type == TensorProto.FLOAT and len(x.dims) == 2 and min(x.dims) >= _SMALLEST_SIDE


def _rotation(size: int) -> NDArray[np.float32]:
    """A Hadamard matrix, scaled so that it is its own inverse."""
    return np.asarray(hadamard(size) / math.sqrt(size), np.float32)


def _rounded_columns(weight: TensorProto, rotation: NDArray[np.float32]) -> list[TensorProto]:
    blocks = numpy_helper.to_array(weight).reshape(-1, len(rotation), weight.dims[1])
    values = (rotation @ blocks).reshape(weight.dims)
    # A CPU without VNNI adds neighbouring products in 16 bits, so neighbours' sums must fit too.
    peaks = np.maximum(np.abs(values).max(axis=0), np.abs(values[1:] + values[:-1]).max(axis=0))
    scales = np.maximum(peaks / 127, np.finfo(np.float32).tiny)
    rounded = np.rint(values / scales).astype(np.int8)
    return [
        numpy_helper.from_array(rounded, f"{weight.name}.rounded"),
        numpy_helper.from_array(scales, f"{weight.name}.scales"),
    ]


def _inputs(graph: GraphProto) -> Iterator[str]:
    """The names that its nodes read, in loops and branches too."""
    for node in graph.node:
        yield from node.input
        for attribute in node.attribute:
            yield from _inputs(attribute.g)
