"""Texts made from the training posts, for a teacher to label. Always the same ones."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from datamodules.text.leaks import normal_form

_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")
_LEAST_LETTERS = 20  # the leak filter lets a post keep a shorter sentence of a held-out one
_SHORT_POST = 80
_TOKEN = re.compile(r"[\w'’]+|\S")
_SHORT_STATEMENT, _SHORTEST_SWAPPED, _ENOUGH_USES = 110, 4, 5

_Slot = tuple[str, str]
"""The tokens to the left and to the right of a word."""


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


def with_fitting_swaps(texts: Sequence[str], count: int) -> list[str]:
    """Short texts in which a word gives way to one that `texts` have between the same neighbours.

    "I will hurt you" may become "I will bury you" or "I will call you", so a teacher gets to show
    which words make a threat.
    """
    chance, short = random.Random(0), [x for x in texts if len(x) <= _SHORT_STATEMENT]
    places = []
    for text in chance.choices(short, k=count if short else 0):
        slots = zip(_TOKEN.finditer(text), _slots(_TOKEN.findall(text.lower())), strict=False)
        if words := [(word, slot) for word, slot in slots if _is_swappable(word[0])]:
            places.append(chance.choice(words))
    fillers = _fillers(texts, {slot for _, slot in places})
    made = []
    for word, slot in places:
        options, weights = fillers[slot]
        drawn = chance.choices(options, cum_weights=weights, k=3) if options else []
        if new := next((x for x in drawn if x != word[0].lower()), None):
            made.append(word.string[: word.start()] + new + word.string[word.end() :])
    return list(dict.fromkeys(made))


def _slots(tokens: Sequence[str]) -> list[_Slot]:
    edged = [".", *tokens, "."]
    return list(zip(edged, edged[2:], strict=False))


def _is_swappable(token: str) -> bool:
    return len(token) >= _SHORTEST_SWAPPED and token.isalpha()


def _fillers(texts: Sequence[str], slots: set[_Slot]) -> dict[_Slot, tuple[list[str], list[int]]]:
    """Each slot's words, and cumulative weights that leave the rare ones a fair chance."""
    seen = {slot: Counter[str]() for slot in slots}
    for text in texts:
        tokens = _TOKEN.findall(text.lower())
        for token, slot in zip(tokens, _slots(tokens), strict=True):
            if slot in seen and _is_swappable(token):
                seen[slot][token] += 1
    return {
        slot: (list(uses), list(accumulate(min(n, _ENOUGH_USES) for n in uses.values())))
        for slot, uses in seen.items()
    }
