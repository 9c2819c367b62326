"""The plain letters behind fancy type, accents, digits and look-alikes from other scripts."""

import re
import unicodedata
from functools import lru_cache

from datamodules.text.folding import without_accents

DIGITS = {"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "6": "g", "7": "t", "8": "b", "9": "g"}
"""The letters that a digit may stand for, the likeliest first."""
DIGITS_AS_LETTERS = str.maketrans({digit: letters[0] for digit, letters in DIGITS.items()})
_TWINS = "асеіјорѕхуԁһԛԝӏАВСЕНІЈКМОРЅТХУ" "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"  # fmt: skip
_LOOK_ALIKES = str.maketrans(
    _TWINS + "вкмнтгпиьцѵшя" "αβεηικνρτυχωγμςϲ" "ɑɩƅßսօոհց",
    "aceijopsxydhqwlABCEHIJKMOPSTXY" "oABEZHIKMNOPTYX"
    "bkmhtrnubuvwr" "abenikvptuxwyucc" "aibbuonhg",
)  # fmt: skip
# What "fancy text" sites borrow from other scripts, and letters upside down. These are too
# loose for `latin`, and count only where they spell a rude word.
_ORNAMENTS = str.maketrans(
    "ᗩᗷᑕᗪᗴᖴᘜᕼᒪᗰᑎᑭᖇᔕᑌᗯ" "ᎪᏴᏟᎠᎬᏀᎻᎥᏦᏞᎷᏁᎾᏢᏒᏚᎢᏌᎳᎩ" "卂乃匚ᗪ乇千Ꮆ卄丨Ҝㄥ爪几ㄖ卩尺丂ㄒㄩ山ㄚ" "σδғƒ",
    "abcdefghlmnprsuw" "abcdeghiklmnoprstuwy" "abcdefghiklmnoprstuwy" "odff",
)  # fmt: skip
_TURNED = str.maketrans("ɐqɔpǝɟƃɓɥᴉıʞןɯudɹʇnʍʎ", "abcdefgghiiklmnprtuwy")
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


def ornamental_readings(word: str) -> tuple[str, str]:
    """What the word says if its letters are ornaments, and if it is upside down."""
    return "".join(map(latin, word.translate(_ORNAMENTS))).lower(), word[::-1].translate(_TURNED)


def as_latin_letters(text: str) -> str:
    """The text with a Latin letter for every digit and every letter that resembles one."""
    return (text if text.isascii() else "".join(map(latin, text))).translate(DIGITS_AS_LETTERS)


def undisguised(word: str) -> str:
    """In lower case, without accents or look-alikes. Numbers and other scripts are no disguise."""
    bare = word if word.isascii() else "".join(map(plain_form, without_accents(word)))
    if bare.isdigit() or not any(map(str.isascii, bare)):
        return word.casefold()
    return as_latin_letters(bare.casefold())


def letter_for_letter(text: str) -> str:
    """The text, just as long, with ASCII letters for those that resemble one."""
    return text if text.isascii() else _NOT_ASCII.sub(lambda x: _one_letter(x[0]), text)


def _one_letter(character: str) -> str:
    if character.isspace():
        return " "
    letter = latin(plain_form(character))
    return letter if len(letter) == 1 and letter.isascii() and letter.isalpha() else character
