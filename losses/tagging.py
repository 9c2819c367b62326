"""Word-level cross-entropy with hard, smoothed and soft labels."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits


def balanced_weights(toxic: Tensor) -> Tensor:
    """Weigh a toxic word by 1/sqrt(toxic words in its post), and other words by 1. [B, N]

    The metric counts each post once, however long its spans are.
    """
    count = toxic.sum(1, keepdim=True).clamp(min=1)
    return torch.where(toxic, count.float().rsqrt(), 1.0)


def smooth_labels(labels: Tensor, classes: int, smoothing: float) -> Tensor:
    """Labels [B, N] as distributions [B, N, classes], with `smoothing` spread evenly."""
    return torch.nn.functional.one_hot(labels, classes) * (1 - smoothing) + smoothing / classes


def confident(targets: Tensor, threshold: float) -> Tensor:
    """Which words' soft labels [B, N, C] are sure enough to learn from."""
    return targets.amax(-1) >= threshold


def word_binary_cross_entropy(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    """As `word_cross_entropy`, for one logit a word [B, N] and targets from 0 to 1."""
    per_word = binary_cross_entropy_with_logits(logits.float(), targets.float(), reduction="none")
    return (per_word * weights).sum(1).mean()


def word_cross_entropy(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    """Summed over a post's words and averaged over the batch. A weight of 0 gives no gradient."""
    per_word = -(targets * logits.float().log_softmax(-1)).sum(-1)
    return (per_word * weights).sum(1).mean()
