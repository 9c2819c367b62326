"""Quicker fp32 scoring on AMD processors.

Torch multiplies fp32 matrices with MKL, which leaves AMD's AVX-512 unused. oneDNN, which torch
also has, does the same products about twice as fast there.
"""

import torch
from torch import Tensor, nn

_PROCESSOR: dict[str, str] = getattr(torch.cpu, "get_capabilities", dict)()  # not in older torch
PAYS_HERE = (
    "AMD" in _PROCESSOR.get("cpu_name", "") and torch.backends.cpu.get_cpu_capability() == "AVX512"
)
_FEWEST_ROWS = 64  # oneDNN compiles a kernel for each shape, which a short post does not repay


class OneDnnLinear(nn.Linear):
    """Scores through oneDNN. Training does not, since it would keep each activation twice."""

    def forward(self, inputs: Tensor) -> Tensor:
        if _is_plain_scoring(inputs) and inputs.numel() >= _FEWEST_ROWS * self.in_features:
            return super().forward(inputs.to_mkldnn()).to_dense()
        return super().forward(inputs)


def score_through_onednn(model: nn.Module) -> None:
    for module in model.modules():
        if PAYS_HERE and type(module) is nn.Linear:
            module.__class__ = OneDnnLinear


def _is_plain_scoring(inputs: Tensor) -> bool:
    traced = torch.jit.is_tracing()  # type: ignore[attr-defined, no-untyped-call]
    recorded = traced or torch.is_grad_enabled() or torch.compiler.is_compiling()
    in_fp32 = inputs.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    return inputs.is_cpu and in_fp32 and not recorded
