"""A linear map that keeps the width."""

from torch import Tensor, nn


class Projection(nn.Module):
    """x + (Qx + b) / sqrt(width), starting as the identity.

    Any square map can be written so. Written plainly, thousands of inputs each move by Adam's full
    step, and the LSTM behind them saturates within an epoch.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = nn.Linear(width, width)
        self.scale: float = width**-0.5
        nn.init.zeros_(self.change.weight)
        nn.init.zeros_(self.change.bias)

    def forward(self, words: Tensor) -> Tensor:
        return words.add(self.change(words), alpha=self.scale)

    def fold_into(self, weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        """The weight and bias of this map followed by another."""
        scaled = weight * self.scale
        return weight + scaled @ self.change.weight, bias + scaled @ self.change.bias
