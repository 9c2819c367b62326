"""The three dropouts of Flair's sequence tagger."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class SequenceDropout(nn.Module):
    """Drops single values, whole words, and features locked across a post's words. [B, N, D]"""

    def __init__(self, plain: float, word: float, locked: float) -> None:
        super().__init__()
        self.plain, self.word, self.locked = plain, word, locked

    def forward(self, words: Tensor, drop_words: bool = True) -> Tensor:
        if not self.training:
            return words
        posts, length, width = words.shape
        # As in Flair, dropping words does not rescale the others.
        kept_words = words.new_empty(posts, length, 1).bernoulli_(1 - self.word * drop_words)
        kept_features = functional.dropout(words.new_ones(posts, 1, width), self.locked)
        # On a CPU, uniform numbers are quicker to draw than `dropout`'s.
        kept_values = torch.rand_like(words).ge_(self.plain).div_(max(1 - self.plain, 1e-4))
        return words * kept_values.mul_(kept_words).mul_(kept_features)
