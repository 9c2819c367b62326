"""Copies of posts with misspelt, rare and invented words, for a tagger that reads characters."""

import random
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from datamodules.text.words import split_words

Labelled = tuple[str, NDArray[np.float32]]
"""A text, and how toxic each of its words is."""

TOXIC = 0.3
_SYMBOLS = {"a": "@", "i": "!", "s": "$"}
_MISSPELT_TOXIC, _AGAIN = 0.4, 0.3
# Harmless words vary too, or any odd spelling would pass for toxic.
_MISSPELT, _INVENTED, _RARE = 0.06, 0.08, 0.2


class NoisyCopies:
    """`rare_words` may take a harmless word's place, and bring their own labels."""

    def __init__(self, posts: Sequence[Labelled], rare_words: Mapping[str, float]) -> None:
        self._posts = [([x.text for x in split_words(text)], labels) for text, labels in posts]
        self._rare = list(rare_words.items())
        self._real = {word.lower() for words, _ in self._posts for word in words} | {*rare_words}
        self._chance = random.Random(0)

    def copies(self, count: int) -> list[Labelled]:
        """A word that a symbol breaks up passes its label on to its parts."""
        made = []
        for words, labels in self._posts * count:
            varied = list(map(self._vary, words, labels.tolist()))
            parts = [1 if word.isalpha() else len(split_words(word)) for word, _ in varied]
            new_labels = np.array([label for _, label in varied], dtype=np.float32)
            made.append((" ".join(word for word, _ in varied), new_labels.repeat(parts or 1)))
        return made

    def _vary(self, word: str, label: float) -> tuple[str, float]:
        if not 4 <= len(word) <= 20:
            return word, label
        draw = self._chance.random()
        if draw < (_MISSPELT_TOXIC if label >= TOXIC else _MISSPELT):
            return self._unless_real(self._misspelt(word), word), label
        if label < TOXIC and draw < _MISSPELT + _INVENTED:
            return self._unless_real(self._invented(word), word), 0
        if label < TOXIC and draw < _MISSPELT + _INVENTED + _RARE and self._rare:
            return self._chance.choice(self._rare)
        return word, label

    def _misspelt(self, word: str) -> str:
        place, other = self._chance.randrange(1, len(word) - 1), self._letters(1)
        before, letter, after = word[:place], word[place], word[place + 1 :]
        endings = [
            after,
            other + after,
            letter + other + after,
            after[0] + letter + after[1:],
            _SYMBOLS.get(letter.lower(), "*") + after,
            "**" + after[1:],
        ]
        misspelt = before + self._chance.choice(endings)
        again = len(misspelt) > 5 and self._chance.random() < _AGAIN
        return self._misspelt(misspelt) if again else misspelt

    def _invented(self, word: str) -> str:
        """Like an acronym, a name or a hashtag."""
        other, label = self._chance.choice(self._rare or [(word, 0)])
        if label >= TOXIC or self._chance.random() < 0.3:
            return self._letters(self._chance.randint(2, 4))
        return other[: self._chance.randint(2, 8)] + word[-self._chance.randint(2, 8) :]

    def _letters(self, count: int) -> str:
        return "".join(self._chance.choices(ascii_lowercase, k=count))

    def _unless_real(self, made_up: str, original: str) -> str:
        return original if made_up.lower() in self._real else made_up
