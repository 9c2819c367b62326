"""The word behind an odd spelling: digits for letters, stretched letters, and misspellings."""

import re
from functools import cache
from itertools import islice, product
from operator import itemgetter
from string import digits

from zoo.text.letters import DIGITS, DIGITS_AS_LETTERS, in_latin, ornamental_readings
from zoo.text.vocabulary import RUDE, UNMISTAKABLE, in_case_of, is_known, ranks

_STRETCH = re.compile(r"(.)\1\1+")
_RUN = re.compile(r"(.)\1*")
_REPEATED = re.compile(r"(.)(?=\1)")
_INNER_DIGIT = re.compile(r"[a-z]\d{1,2}[a-z]")
_HEX = re.compile(r"(?:0x)?[0-9a-f]+")
_SOUNDS = {"ph": "f", "ck": "k", "c": "k", "q": "k", "z": "s", "oo": "u", "ee": "i", "ie": "i"}
_SOUNDS |= {"y": "i", "v": "u"}
_SOUND = re.compile("|".join(_SOUNDS))
_PLAYFUL = re.compile(r"zz$|^ph")
# The rest are one typo from too many names and other words, as "shotting" is.
_SAFE_GUESS = re.compile(r"fuck|bitch|idiots?|(?!nigg|piss|shitt|wank|trann)\w{5,}[^s]s?")
_MOST_TRIES, _EVERYDAY = 32, 1000


def word_behind(written: str) -> str | None:
    """The known word that a run of letters and digits stands for, unless it is one itself."""
    if written.isdigit() or is_known(written.lower()):
        return None
    word = in_latin(written).lower()
    if not word.isascii():
        return next((x for x in ornamental_readings(written) if x in UNMISTAKABLE), None)
    if not any(map(str.isascii, written)) and word not in RUDE:
        return None
    if is_known(word):
        found: str | None = word
    elif word.isalpha():
        found = _unstretched(word) or _misspelt(word, may_be_name=not written.islower())
        found = found or (None if written.istitle() else _by_typo().get(written.lower()))
    else:
        found = _without_digits(word, written.isupper())
    return found and in_case_of(written, found)


def _best(options: list[str]) -> str | None:
    """Of the known words that one option for each place spells, a rude one or the commonest."""
    words = map("".join, islice(product(*(x.split("|") for x in options)), _MOST_TRIES))
    return min(filter(is_known, words), key=_unlikeliness, default=None)


def _unlikeliness(word: str) -> tuple[bool, int]:
    """Among everyday words the longer wins, so that "offff" is not "of"."""
    rank = ranks()[word]
    return word not in RUDE, rank if rank > _EVERYDAY else -len(word)


def _unstretched(word: str) -> str | None:
    if not _STRETCH.search(word) or len(set(word)) == 1:
        return None
    return _best([f"{x[1]}|{x[1] * 2}" if len(x[0]) > 2 else x[0] for x in _RUN.finditer(word)])


def _without_digits(word: str, capitals: bool) -> str | None:
    """Years, models, part numbers and hexadecimal have too few letters, or digits at one end."""
    letters, inner = sum(map(str.isalpha, word)), bool(_INNER_DIGIT.search(word))
    if letters < 2 or (letters == 2 and capitals and (len(word) == 3 or not inner)):
        return None
    if _HEX.fullmatch(word) and len(word) > 4:
        return None
    found = _best(["|".join(DIGITS.get(x, x)) for x in word])
    if found is None:
        plain = word.translate(DIGITS_AS_LETTERS)
        found = _unstretched(plain) or _misspelt(plain, may_be_name=True) if inner else None
    bare = word.strip(digits)
    if found in UNMISTAKABLE:
        return found
    if found in RUDE:  # unless it is a code, or a name with a number
        return found if inner or (bare not in RUDE and len(word) <= 2 * letters - 1) else None
    return (
        found
        if (letters >= 5 or (inner and 2 * letters > len(word))) and not is_known(bare)
        else None
    )


def _misspelt(word: str, may_be_name: bool) -> str | None:
    found = _by_sound().get(_sound(word)) or _by_slip().get(word)
    if found is None or (word.endswith("s") and is_known(word[:-1]) and word[:-1] not in RUDE):
        return None
    if found in UNMISTAKABLE:
        return found
    shortest = 6 if may_be_name else 3 if _PLAYFUL.search(word) else 4
    return found if len(found) >= shortest else None


@cache
def _by_typo() -> dict[str, str]:
    """Rude words with a vowel wrong or added, a letter missing, or "t" for a last "d"."""
    typos: dict[str, str] = {}
    for word in filter(_SAFE_GUESS.fullmatch, sorted(UNMISTAKABLE)):
        for place in range(1, len(word) - 1):
            before, letter, after = word[:place], word[place], word[place + 1 :]
            for vowel in "aeiou" if letter in "aeiou" else [""] * (len(word) > 6):
                typos |= {before + x + after: word for x in (vowel, vowel + letter, letter + vowel)}
        typos[re.sub("d(?=(ed|s)?$)", "t", word, count=1)] = word
    return typos


def _sound(word: str) -> str:
    unstretched = _STRETCH.sub(itemgetter(1), word)
    return _REPEATED.sub("", _SOUND.sub(lambda x: _SOUNDS[x[0]], unstretched))


@cache
def _by_sound() -> dict[str, str]:
    return {_sound(word): word for word in reversed(RUDE)}


@cache
def _by_slip() -> dict[str, str]:
    """Rude words with two inner letters swapped, or a vowel dropped or crossed out."""
    slips = {}
    for word in reversed(RUDE):
        if word in UNMISTAKABLE:
            for place in range(1, len(word) - 1):
                before, letter, after = word[:place], word[place], word[place + 1 :]
                if len(after) > 1:
                    slips[before + after[0] + letter + after[1:]] = word
                if letter in "aeiou":
                    slips[f"{before}x{after}"] = word
                    if len(word) > 4 or word == "fuck":
                        slips[before + after] = word
    return slips
