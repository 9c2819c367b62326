"""Running a transformer in bfloat16 on a CPU, where autocast alone leaves much speed unused."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel


def runs_in_bfloat16(inputs: Tensor) -> bool:
    return (
        inputs.device.type == "cpu"
        and torch.is_autocast_enabled("cpu")
        and torch.get_autocast_dtype("cpu") == torch.bfloat16
    )


def rounded_weights(model: nn.Module) -> dict[str, Tensor]:
    """Copies of the weights that do not train. Autocast would round them again at every step."""
    return {name: x.bfloat16() for name, x in model.named_parameters() if not x.requires_grad}


def call_rounded(model: nn.Module, weights: dict[str, Tensor], **arguments: Any) -> Any:
    """Run the model on `weights`, with plain attention: the fused kernel's gradient is slower."""
    allowed = torch.backends.cuda.fp16_bf16_reduction_math_sdp_allowed()  # it governs CPUs too
    torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(True)
    try:
        with sdpa_kernel(SDPBackend.MATH):
            return torch.func.functional_call(model, weights, kwargs=arguments)
    finally:
        torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(allowed)
