"""The plain letters behind fancy type, accents and look-alikes from other scripts."""

import re
import unicodedata
from functools import lru_cache

from datamodules.text.folding import without_accents

_TWINS = "асеіјорѕхуԁһԛԝӏАВСЕНІЈКМОРЅТХУ" "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"  # fmt: skip
_LOOK_ALIKES = str.maketrans(
    _TWINS + "вкмнтгпиьцѵшя" "αβεηικνρτυχωγμςϲ" "ɑɩƅßսօոհց",
    "aceijopsxydhqwlABCEHIJKMOPSTXY" "oABEZHIKMNOPTYX"
    "bkmhtrnubuvwr" "abenikvptuxwyucc" "aibbuonhg",
)  # fmt: skip
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_LATIN_NAME = re.compile(r"LATIN \w+ LETTER (?:DOTLESS |SCRIPT )?([A-Z])(?: WITH.*)?")
_FANCY_NAME = re.compile(
    r"(?:(?:NEGATIVE \w+|PARENTHESIZED) LATIN \w+ LETTER|LATIN LETTER SMALL CAPITAL) ([A-Z])"
)


@lru_cache(4096)
def plain_form(character: str) -> str:
    """A full-width, circled, bold or small-capital character in ordinary type."""
    if fancy := _FANCY_NAME.fullmatch(unicodedata.name(character, "")):
        return fancy[1].lower()
    plain = unicodedata.normalize("NFKC", character)
    is_number = unicodedata.category(character) == "No"  # a square or a footnote
    return plain if len(plain) == 1 and plain.isascii() and not is_number else character


@lru_cache(4096)
def latin(character: str) -> str:
    """The ASCII letter that a character resembles, or itself. An accent alone is nothing."""
    bare = without_accents(character).translate(_LOOK_ALIKES)
    named = _LATIN_NAME.fullmatch(unicodedata.name(bare[:1] or " ", ""))
    return named[1].lower() if named and not bare.isascii() else bare


def in_latin(word: str) -> str:
    """A word wholly of another script stays, unless each letter is a Latin one's twin."""
    if word.isascii():
        return word
    names = (unicodedata.name(x, "") for x in word)
    disguised = any(x.startswith(("LATIN", "DIGIT")) for x in names) or not word.strip(_TWINS)
    return "".join(map(latin, word)) if disguised else word


def letter_for_letter(text: str) -> str:
    """The text, just as long, with ASCII letters for those that resemble one."""
    return text if text.isascii() else _NOT_ASCII.sub(lambda x: _one_letter(x[0]), text)


def _one_letter(character: str) -> str:
    letter = latin(plain_form(character))
    return letter if len(letter) == 1 and letter.isascii() and letter.isalpha() else character
