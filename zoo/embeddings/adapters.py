"""Low-rank adapters, through peft. Importing it takes seconds, so do that only where needed."""

import warnings

from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

with warnings.catch_warnings():  # about its next major release, which we exclude
    warnings.filterwarnings("ignore", "Support for Transformers", FutureWarning)
    import peft
    from peft.tuners import lora


class _AdaptedLinear(lora.Linear):  # type: ignore[misc]
    """Adds the adapter's product in place, which spares a CPU three passes over the output."""

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        outputs: Tensor = self.base_layer(rows)
        down, up = self.lora_A["default"], self.get_parameter("lora_B.default.weight")
        outputs.addmm_(down(rows), up.T.to(outputs.dtype), alpha=self.scaling["default"])
        return outputs.view(*inputs.shape[:-1], -1)


def add_adapters(model: nn.Module, rank: int) -> None:
    """Freeze the model, and give each linear map that would have trained a low-rank adapter."""
    maps = {
        name: module
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear | Conv1D) and module.weight.requires_grad
    }
    transposed = any(isinstance(module, Conv1D) for module in maps.values())
    config = peft.LoraConfig(
        r=rank, lora_alpha=rank, target_modules=list(maps), fan_in_fan_out=transposed
    )
    config._register_custom_module({nn.Linear: _AdaptedLinear})  # as peft's manual says to
    peft.inject_adapter_in_model(config, model)


def merge_adapters(model: nn.Module) -> None:
    """Add each adapter into its weight, and remove it."""
    for name, module in list(model.named_modules()):
        if isinstance(module, lora.LoraLayer):
            module.merge()
            model.set_submodule(name, module.get_base_layer())
    vars(model).pop("peft_config", None)  # or peft warns when the model gets new adapters
