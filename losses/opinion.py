"""TPOSD's auxiliary task: a post without its opinion words should read as neutral."""

from collections.abc import Callable

from torch import Tensor


def neutrality_loss(
    gates: Tensor,
    vectors: Tensor,
    mask: Tensor,
    sentiment: Callable[[Tensor, Tensor], Tensor],
    neutral: int,
) -> Tensor:
    """L_aux = -log P'(neutral | a * x), for keep gates a [B, N] and word vectors x [B, N, D]."""
    logits = sentiment(gates[:, :, None] * vectors, mask)
    return -logits.float().log_softmax(-1)[:, neutral].mean()


def gate_regulariser(gates: Tensor, mask: Tensor) -> Tensor:
    """L_reg = |n - sum(a)|, which keeps the gates from closing on every word."""
    return (mask.sum(1) - (gates.float() * mask).sum(1)).abs().mean()


def labelled_gate_loss(gates: Tensor, opinions: Tensor, mask: Tensor) -> Tensor:
    """L_OWE = -sum log P(label), where the words' labels are known and P(opinion) = 1 - a."""
    likelihood = (gates.float() - opinions.float()).abs().clamp(min=1e-7)
    return -(likelihood.log() * mask).sum(1).mean()
