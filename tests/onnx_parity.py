import numpy as np
import onnxruntime
import torch

from datamodules.examples import Example
from zoo.models.batches import WindowBatches


def batch_of(model, texts):
    batches = WindowBatches([Example("", text) for text in texts], model.featurizer)
    batch = batches[list(range(len(batches)))]
    del batch["window"]
    return batch


class Positional(torch.nn.Module):
    def __init__(self, network, keys):
        super().__init__()
        self.network, self.keys = network, keys

    def forward(self, *tensors):
        output = self.network(dict(zip(self.keys, tensors, strict=True)))
        return output[0] if isinstance(output, tuple) else output


def assert_onnx_parity(model):
    traced = batch_of(model, ["What an idiot", "Hi"])
    network = Positional(model.network, list(traced)).eval()
    torch.onnx.export(
        network,
        tuple(traced.values()),
        "network.onnx",
        input_names=list(traced),
        dynamic_axes={key: {0: "posts", 1: f"length of {key}"} for key in traced},
        opset_version=17,
        dynamo=False,
    )
    session = onnxruntime.InferenceSession("network.onnx")
    for texts in (
        ["Fool"],
        ["Only a fool would park there, said nobody.", "No.", "You are a moron"],
    ):
        batch = batch_of(model, texts)
        (exported,) = session.run(
            None, {x.name: batch[x.name].numpy() for x in session.get_inputs()}
        )
        expected, mask = network(*batch.values()).detach().numpy(), batch["mask"].numpy()
        real = mask if model.task == "spans" else ...
        np.testing.assert_allclose(exported[real], expected[real], atol=1e-4)
