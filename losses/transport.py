"""TPOSD's consistency loss: the Wasserstein distance from each post to its nearest neighbour."""

from typing import Any, Literal

import torch
from geomloss import SamplesLoss
from torch import Tensor
from torch.overrides import TorchFunctionMode

Consistency = Literal["full", "no_semantics", "no_predictions"]
_PAIRS_AT_ONCE = 64


class _NoUnderflow(TorchFunctionMode):
    """Leaves terms that are too small to count out of `logsumexp`.

    Most of Sinkhorn's terms underflow, and MKL's exp is many times slower on those.
    """

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is not Tensor.logsumexp or kwargs:
            return func(*args, **(kwargs or {}))
        terms, axis = args
        largest = terms.detach().amax(axis, keepdim=True)
        return (terms - largest).clamp_(min=-30).exp_().sum(axis).log() + largest.squeeze(axis)


def sinkhorn(
    a: Tensor, x: Tensor, b: Tensor, y: Tensor, blur: float, rough: bool = False
) -> Tensor:
    """Entropic transport cost [B] from weights a [B, N] on points x [B, N, D] to b on y.

    A `rough` one anneals in fewer steps and measures distances once. It is for ranking only:
    geomloss doubles the gradient of a cost that it did not compute.
    """
    distances = torch.cdist(x.detach(), y.detach())
    solver = SamplesLoss(
        "sinkhorn",
        p=1,
        blur=blur,
        scaling=0.5 if rough else 0.8,
        diameter=float(distances.max()) + blur,  # its own is zero for identical points
        cost=(lambda u, _: distances if u is x else distances.mT.contiguous()) if rough else None,
        debias=False,
        backend="tensorized",
    )
    # It switches gradients on, whatever they were; leaving this block restores them.
    with torch.set_grad_enabled(torch.is_grad_enabled()), _NoUnderflow():
        cost: Tensor = solver(a, x, b, y)
    return cost


@torch.no_grad()
def nearest_posts(weights: Tensor, points: Tensor, candidates: int | None, blur: float) -> Tensor:
    """For each post the other one with the lowest transport cost. [B]

    The distance between weighted centroids bounds that cost from below, so only the nearest few
    `candidates` by centroid are solved for. None solves for all.
    """
    weights, points, size = weights.detach(), points.detach(), len(points)
    centroids = (weights[:, :, None] * points).sum(1)
    gaps = torch.cdist(centroids, centroids).fill_diagonal_(torch.inf)
    shortlist = gaps.topk(min(candidates or size, size - 1), largest=False).indices
    listed = torch.zeros_like(gaps, dtype=torch.bool).scatter_(1, shortlist, True)
    costs = torch.full_like(gaps, torch.inf)
    for pairs in (listed | listed.T).triu().nonzero().split(_PAIRS_AT_ONCE):
        i, j = pairs.T
        rough = sinkhorn(weights[i], points[i], weights[j], points[j], blur, rough=True)
        costs[i, j] = costs[j, i] = rough
    return costs.argmin(1)


def consistency_loss(
    states: Tensor,
    outside: Tensor,
    mask: Tensor,
    variant: Consistency = "full",
    candidates: int | None = 8,
    blur: float = 0.05,
) -> Tensor:
    """L_cons for word states H [B, N, D] and the predicted P(O) [B, N], averaged over the batch.

    Words weigh softmax(P(O)), and moving one costs |h_i - h_j|. `no_semantics` costs
    |P(O)_i - P(O)_j| instead, and `no_predictions` weighs all words alike.
    """
    if len(states) < 2:
        return states.new_zeros(())
    with torch.autocast(states.device.type, enabled=False):
        states, outside = states.float(), outside.float()
        logits = torch.zeros_like(outside) if variant == "no_predictions" else outside
        weights = logits.masked_fill(~mask, -torch.inf).softmax(1)
        points = (outside[:, :, None] if variant == "no_semantics" else states) * mask[:, :, None]
        if not (points.isfinite().all() & weights.isfinite().all()):  # geomloss would raise
            return states.sum() * torch.nan
        nearest = nearest_posts(weights, points, candidates, blur)
        return sinkhorn(weights, points, weights[nearest], points[nearest], blur).mean()
