import pytest
import torch
from torch import nn

from zoo.embeddings import onednn

pytestmark = pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")


def operations(call):
    with torch.profiler.profile() as profile:
        output = call()
    return output, {event.name for event in profile.events()}


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("scoring", [torch.no_grad, torch.inference_mode])
def test_onednn_scores_as_torch_does_and_takes_no_part_in_training(monkeypatch, bias, scoring):
    monkeypatch.setattr(onednn, "PAYS_HERE", True)
    torch.manual_seed(0)
    layer, inputs = nn.Linear(8, 5, bias), torch.randn(40, 3, 8).transpose(0, 1)
    expected = layer(inputs)
    onednn.score_through_onednn(layer)

    with scoring():
        scored, used = operations(lambda: layer(inputs))
    assert "aten::mkldnn_linear" in used
    torch.testing.assert_close(scored, expected)
    assert "aten::mkldnn_linear" not in operations(lambda: layer(inputs))[1]
