import numpy as np
import onnx
import pytest
from onnx import numpy_helper, parser

import zoo
from zoo.inference.backends.onnx_backend import OnnxBackend
from zoo.inference.backends.onnx_runtime import onnxruntime
from zoo.inference.bundles.quantise import quantise

PRODUCT = "y = MatMul(x, w)"


def random(*shape):
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "network").mkdir()
    return tmp_path / "network/model.onnx"


def quantised(path, weight, body=PRODUCT):
    """Gives the function from x to y."""
    head = '<ir_version: 8, opset_import: ["": 17]> g (float[?, ?, ?] x) => (float[?, ?, ?] y)'
    model = parser.parse_model(f"{head} {{ {body} }}")
    model.graph.initializer.append(numpy_helper.from_array(weight, "w"))
    onnx.save(model, path)
    quantise(path)
    session = onnxruntime.InferenceSession(path)
    return lambda x: session.run(None, {"x": x})[0]


def error(found, exact):
    return np.linalg.norm(found - exact) / np.linalg.norm(exact)


@pytest.mark.parametrize("width", [17, 24, 96])
def test_a_product_is_near_the_exact_one(path, width):
    x, weight = random(2, 5, width), random(width, 20)
    assert 0 < error(quantised(path, weight)(x), x @ weight) < 0.02


def test_a_token_depends_on_no_other(path):
    product, x = quantised(path, random(64, 20)), random(3, 4, 64)
    x[0] *= 1000
    x[2] = 0
    assert np.array_equal(product(x)[1, 2], product(x[1:2, 2:3])[0, 0])
    assert not product(x)[2].any()


def test_one_huge_entry_does_not_drown_the_others(path):
    x, weight = random(1, 50, 64), random(64, 20)
    x[:, :, 7], weight[7] = 60, 0.01
    assert error(quantised(path, weight)(x), x @ weight) < 0.1  # 0.14 without the rotation


def test_neighbouring_products_fit_16_bits_as_a_cpu_without_vnni_needs(path):
    quantised(path, random(256, 64))
    tensors = map(numpy_helper.to_array, onnx.load(path).graph.initializer)
    (weight,) = (x.astype(int) for x in tensors if x.dtype == np.int8)
    assert 0.95 * 2**15 < 255 * np.abs(weight[1:] + weight[:-1]).max() < 2**15


def test_a_weight_may_be_used_twice_and_inside_a_branch(path):
    branch = "b () => (float[?, ?, ?] z) { z = MatMul(twice, w) }"
    body = f"""once = MatMul(x, w) twice = MatMul(once, w) yes = Constant <value = bool {{1}}> ()
        y = If (yes) <then_branch = {branch}, else_branch = {branch}>"""
    x, weight = random(1, 5, 32), random(32, 32)
    assert error(quantised(path, weight, body)(x), x @ weight @ weight @ weight) < 0.03


def test_weights_too_large_for_one_file_lie_beside_the_graph(path, monkeypatch):
    monkeypatch.setattr("zoo.inference.bundles.quantise._LARGEST_FILE", 100)
    x, weight = random(1, 5, 64), random(64, 64)
    assert error(quantised(path, weight)(x), x @ weight) < 0.02
    assert len(list(path.parent.iterdir())) == 2


def test_an_int8_bundle_pads_no_tokens(bundles, sample, monkeypatch):
    masks, run = [], OnnxBackend.run

    def watched(network, batch):
        masks.append(batch["encoder.mask"])
        return run(network, batch)

    monkeypatch.setattr(OnnxBackend, "run", watched)
    zoo.load(bundles["int8"], threads=1).predict(post.text for post in sample["test"])
    assert all(x.all() for x in masks) and max(map(len, masks)) > 1
