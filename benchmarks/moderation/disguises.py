"""A test set: posts with their toxic words disguised.

Training uses none of these rules, but the models' reading of text was written to undo them.
"""

import random
import re
from collections.abc import Callable, Sequence

from datamodules.examples import Example, gold_spans
from datamodules.text.words import split_words, tag_words

Rule = Callable[[str, random.Random], str]


def _one_of(options: dict[str, str], word: str, chance: random.Random) -> str:
    """One of the word's letters that has a replacement, replaced wherever it stands."""
    if not (present := sorted(options.keys() & set(word.lower()))):
        return word
    letter = chance.choice(present)
    return re.sub(f"(?i){letter}", options[letter], word)


def _swapping(letters: str, replacements: Sequence[str]) -> Rule:
    options = dict(zip(letters, replacements, strict=True))
    return lambda word, chance: _one_of(options, word, chance)


def _inserting(mark: str) -> Rule:
    def insert(word: str, chance: random.Random) -> str:
        place = chance.randrange(1, len(word))
        return word[:place] + mark + word[place:]

    return insert


RULES: dict[str, Rule] = {
    "digits for letters": _swapping("aeiost", "431057"),
    "look-alike letters": _swapping("aceiopsxy", "асеіорѕху"),
    "accents": _swapping("aeiouy", "äéíøûý"),
    "stretched vowels": _swapping("aeiou", [vowel * 4 for vowel in "aeiou"]),
    "invisible character": _inserting("\u200b"),
    "spelt by sound": _swapping("cfsuiy", ["k", "ph", "z", "oo", "ee", "ie"]),
    "broken by a hyphen": _inserting("-"),
}


def disguised(post: Example, rule: Rule, chance: random.Random) -> Example:
    """Every toxic word of three letters or more is rewritten, and the gold follows it."""
    gold, words = post.offsets or frozenset(), split_words(post.text)
    characters = [(character, place in gold) for place, character in enumerate(post.text)]
    for word, tag in reversed(list(zip(words, tag_words(words, gold), strict=True))):
        if tag and len(word.text) >= 3:
            characters[word.start : word.end] = [(x, True) for x in rule(word.text, chance)]
    offsets = frozenset(place for place, (_, toxic) in enumerate(characters) if toxic)
    return Example(post.id, "".join(character for character, _ in characters), gold_spans(offsets))


def disguised_sets(posts: Sequence[Example]) -> dict[str, list[Example]]:
    """All the posts, once under each rule."""
    chance = random.Random(0)
    return {name: [disguised(post, rule, chance) for post in posts] for name, rule in RULES.items()}
