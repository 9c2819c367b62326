"""The self-adjusting dice loss (Li et al. 2020)."""

from torch import Tensor


def self_adjusting_dice(
    logits: Tensor, labels: Tensor, mask: Tensor, alpha: float, gamma: float
) -> Tensor:
    """1 - (2q + gamma) / (q + 1 + gamma), where q = p (1 - p)^alpha for the gold class's p.

    It is lowest at p = 1 / (1 + alpha), so it does not train confidences. Summed over a post's
    words [B, N] and averaged over the batch.
    """
    p = logits.float().softmax(2).gather(2, labels[:, :, None])[:, :, 0]
    q = p * (1 - p).clamp(min=1e-7) ** alpha  # the power's slope is infinite at 0
    return ((1 - (2 * q + gamma) / (q + 1 + gamma)) * mask).sum(1).mean()
