"""Cross-entropy for a post's labels, some of which may be unknown."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits


def label_loss(logits: Tensor, values: Tensor, known: Tensor, exclusive: bool) -> Tensor:
    """Summed over the known labels [B, L] and averaged over the batch.

    `exclusive` labels are classes, under one softmax. Others each have their own sigmoid.
    """
    logits, values = logits.float(), values.float()
    if exclusive:
        each = -values * logits.log_softmax(1)
    else:
        each = binary_cross_entropy_with_logits(logits, values, reduction="none")
    return (each * known).sum(1).mean()
