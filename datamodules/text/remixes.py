"""New texts made from old ones, for a teacher to label. Always the same ones."""

import random
import re
from collections.abc import Sequence

from datamodules.text.leaks import normal_form

_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")
_LEAST_LETTERS = 20  # the leak filter lets a post keep a shorter sentence of a held-out one
_SHORT_POST = 80


def single_sentences(texts: Sequence[str], count: int) -> list[str]:
    """Sentences of the longer texts. Alone, each shows which part of its post was toxic."""
    split = (parts for parts in map(_AFTER_A_SENTENCE.split, texts) if len(parts) > 1)
    found = dict.fromkeys(x for parts in split for x in parts)
    sentences = [x for x in found if len(normal_form(x)) >= _LEAST_LETTERS]
    return random.Random(0).sample(sentences, min(count, len(sentences)))


def with_words_swapped(texts: Sequence[str], words: Sequence[str], count: int) -> list[str]:
    """Short texts in which each of `words` in turn takes the place of one of their own."""
    chance, made = random.Random(0), []
    short = [text.split() for text in texts if text.strip() and len(text) <= _SHORT_POST]
    for index in range(count if short and words else 0):
        swapped = list(chance.choice(short))
        swapped[chance.randrange(len(swapped))] = words[index % len(words)]
        made.append(" ".join(swapped))
    return made
