"""Heads: from features to logits."""

from torch import Tensor, nn


def feed_forward(
    input_size: int, hidden_size: int, classes: int, dropout: float = 0, relu: bool = True
) -> nn.Sequential:
    return nn.Sequential(
        nn.Dropout(dropout),
        nn.Linear(input_size, hidden_size),
        nn.ReLU() if relu else nn.Identity(),
        nn.Dropout(dropout),
        nn.Linear(hidden_size, classes),
    )


class PostHead(nn.Module):
    """Dense with ReLU, dropout, batch norm and a logit for each label: [B, D] to [B, L]."""

    def __init__(self, input_size: int, hidden_size: int, dropout: float, labels: int) -> None:
        super().__init__()
        self.dense = nn.Sequential(
            nn.Linear(input_size, hidden_size), nn.ReLU(), nn.Dropout(dropout)
        )
        self.norm = nn.BatchNorm1d(hidden_size)
        self.output = nn.Linear(hidden_size, labels)

    def forward(self, posts: Tensor) -> Tensor:
        # One post has no spread of its own, so it is normalised by the running statistics.
        self.norm.train(self.training and len(posts) > 1)
        logits: Tensor = self.output(self.norm(self.dense(posts)))
        return logits
