"""Generated misspellings, for training a tagger that reads characters."""

import random
from collections.abc import Container, Sequence
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from datamodules.words import split_words

Labelled = tuple[str, NDArray[np.float32]]
"""A text, and how toxic each of its words is."""

_SYMBOLS = {"a": "@", "i": "!", "s": "$"}
# Harmless words are misspelt too, or any odd spelling would pass for toxic.
_TOXIC_SHARE, _HARMLESS_SHARE = 0.6, 0.1


def misspelt_copies(
    posts: Sequence[Labelled], copies: int, chance: random.Random
) -> list[Labelled]:
    """A word that a symbol breaks up passes its label on to its parts."""
    split = [[word.text for word in split_words(text)] for text, _ in posts]
    real_words = {word.lower() for words in split for word in words}

    def spell(word: str, toxic: bool) -> list[str]:
        share = _TOXIC_SHARE if toxic else _HARMLESS_SHARE
        if len(word) < 4 or chance.random() >= share:
            return [word]
        return [part.text for part in split_words(_misspell(word, real_words, chance))]

    made = []
    for words, (_, labels) in list(zip(split, posts, strict=True)) * copies:
        parts = list(map(spell, words, (labels > 0.3).tolist()))
        text = " ".join(part for word in parts for part in word)
        made.append((text, labels.repeat(list(map(len, parts))) if parts else labels))
    return made


def _misspell(word: str, real_words: Container[str], chance: random.Random) -> str:
    """The word with one slip or mask, unless that would make another real word."""
    place = chance.randrange(1, len(word) - 1)
    before, letter, after = word[:place], word[place], word[place + 1 :]
    other = chance.choice(ascii_lowercase)
    changed = chance.choice(
        [
            before + after,
            before + other + after,
            before + letter + other + after,
            before + after[0] + letter + after[1:],
            before + _SYMBOLS.get(letter.lower(), "*") + after,
            before + "**" + after[1:],
        ]
    )
    return word if changed.lower() in real_words else changed
