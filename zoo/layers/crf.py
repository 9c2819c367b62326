"""A linear-chain CRF over IOB tags, in log space and fp32."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from datamodules.text.words import Tag
from zoo.layers.recurrent import reverse_posts

_FORBIDDEN = -1e4


class CRF(nn.Module):
    """INSIDE can neither open a post nor follow OUTSIDE.

    Emissions are [B, N, tags]. The mask [B, N] is true for a prefix of at least one word, and
    posts may come in any order.
    """

    def __init__(self) -> None:
        super().__init__()
        self.start = nn.Parameter(torch.zeros(len(Tag)))
        self.transitions = nn.Parameter(torch.zeros(len(Tag), len(Tag)))
        self.end = nn.Parameter(torch.zeros(len(Tag)))

    @torch.no_grad()
    def start_from(self, posts: Iterable[Sequence[Tag]]) -> None:
        """Begin at smoothed bigram frequencies, which would take thousands of steps to learn."""
        counts = Counter(step for tags in posts for step in pairwise([Tag.OUTSIDE, *tags]))
        table = torch.tensor([[counts[before, after] + 1.0 for after in Tag] for before in Tag])
        self.transitions.copy_(table.log().log_softmax(1))
        self.start.copy_(self.transitions[Tag.OUTSIDE])

    def potentials(self) -> tuple[Tensor, Tensor, Tensor]:
        """Scores for the first tag, for going from one tag to the next, and for the last tag."""
        tags = torch.arange(len(Tag), device=self.start.device)
        inside, outside = tags == int(Tag.INSIDE), tags == int(Tag.OUTSIDE)
        return (
            self.start.float().masked_fill(inside, _FORBIDDEN),
            self.transitions.float().masked_fill(outside[:, None] & inside, _FORBIDDEN),
            self.end.float(),
        )

    def negative_log_likelihood(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """One value per post."""
        start, transitions, end = self.potentials()
        emissions = emissions.float()
        last = tags.gather(1, mask.sum(1, keepdim=True) - 1)[:, 0]
        path = (
            start[tags[:, 0]]
            + (emissions.gather(2, tags[:, :, None])[:, :, 0] * mask).sum(1)
            + (transitions[tags[:, :-1], tags[:, 1:]] * mask[:, 1:]).sum(1)
            + end[last]
        )
        alphas: Tensor = _sweep(emissions, mask, start, transitions)
        return (alphas[:, -1] + end).logsumexp(1) - path

    def marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """P(tag at word | post), by the forward-backward algorithm. [B, N, tags]"""
        start, transitions, end = self.potentials()
        emissions = emissions.float()
        alphas: Tensor = _sweep(emissions, mask, start, transitions)
        betas: Tensor = _sweep(reverse_posts(emissions, mask), mask, end, transitions.T)
        return (alphas + reverse_posts(betas, mask) - emissions).softmax(2)

    def viterbi(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The most likely legal tags, OUTSIDE on padding. [B, N]"""
        start, transitions, end = self.potentials()
        best, pointers = start + emissions[:, 0].float(), []
        stay = torch.arange(len(Tag), device=emissions.device)
        for n in range(1, emissions.shape[1]):
            score, origin = (best[:, :, None] + transitions).max(1)
            best = torch.where(mask[:, n, None], score + emissions[:, n], best)
            pointers.append(torch.where(mask[:, n, None], origin, stay))
        path = [(best + end).argmax(1, keepdim=True)]
        for origin in reversed(pointers):
            path.append(origin.gather(1, path[-1]))
        return torch.cat(path[::-1], dim=1) * mask


@torch.jit.script_if_tracing  # type: ignore[untyped-decorator]
def _sweep(emissions: Tensor, mask: Tensor, first: Tensor, transitions: Tensor) -> Tensor:
    """The log-sum over all paths up to each word and tag. Padding repeats the last word's.

    It is scripted for ONNX, where tracing would fix the number of words.
    """
    words = emissions.unbind(1)
    total = first + words[0]
    totals = [total]
    for n in range(1, emissions.shape[1]):
        step = (total.unsqueeze(2) + transitions).logsumexp(1) + words[n]
        total = torch.where(mask[:, n].unsqueeze(1), step, total)
        totals.append(total)
    return torch.stack(totals, dim=1)
