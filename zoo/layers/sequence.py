"""What the layers that read a post's words share."""

from torch import nn


class SequenceLayer(nn.Module):
    """`forward(words [B, N, D], mask [B, N])` gives `width` features for each word or post."""

    width: int
