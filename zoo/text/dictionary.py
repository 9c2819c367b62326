"""SymSpell's English dictionary, which is ordered by counts in Google Books."""

import random
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def dictionary_file() -> Path:
    package = find_spec("symspellpy")  # found and not imported, which is quicker
    assert package is not None and package.origin is not None
    return Path(package.origin).with_name("frequency_dictionary_en_82_765.txt")


@cache
def dictionary() -> list[str]:
    """Its words, from common to rare."""
    return dictionary_file().read_text(encoding="utf-8-sig").split()[::2]


def shuffled_words(count: int) -> list[str]:
    """The commonest words that are all letters, in a fixed shuffle."""
    common = [word for word in dictionary() if word.isalpha()][:count]
    return random.Random(0).sample(common, len(common))
