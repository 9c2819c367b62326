"""The two-layer feed-forward head."""

from torch import nn


def feed_forward(input_size: int, hidden_size: int, classes: int, dropout: float = 0) -> nn.Module:
    return nn.Sequential(
        nn.Dropout(dropout),
        nn.Linear(input_size, hidden_size),
        nn.ReLU(),
        nn.Dropout(dropout),
        nn.Linear(hidden_size, classes),
    )
