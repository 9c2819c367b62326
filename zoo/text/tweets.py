"""Tweet preprocessing, after Ou and Li (2020). It loses offsets, so it is for classifiers only."""

import html
import unicodedata
from functools import cache, lru_cache
from typing import Any

import emoji
import regex

from zoo.text.dictionary import dictionary_file
from zoo.text.links import LINK

# Twitter's handles. Unlike other mentions, they end at a dot or a hyphen.
_HANDLE = r"(?<![\w@])@\w{1,50}+"
_MENTIONS = regex.compile(rf"{_HANDLE}(?:\s++{_HANDLE})*+")
_HASHTAG = regex.compile(r"(?<!\w)#(\w{1,140})")
_HASHTAG_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})\p{M}*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+")
_CONTRACTION = regex.compile(r"\b[a-z]{1,12}(?:'[a-z]{1,5}){1,3}\b")
_PUNCTUATION = regex.compile(r"[\p{P}[:punct:]]+")
_MAX_MENTIONS = 3
_MEAN_WORD_LETTERS = 3  # a split into shorter words is a name in pieces, such as "ant if a"


def clean_tweet(text: str, language: str = "en") -> str:
    """Lower-case words, with no punctuation. Emoji keep their form where we have no names."""
    english = language == "en"
    text = LINK.sub(_url_if_web_address, unicodedata.normalize("NFC", html.unescape(text)))
    text = _MENTIONS.sub(lambda run: " username " * min(run[0].count("@"), _MAX_MENTIONS), text)
    text = _HASHTAG.sub(lambda tag: f" {_split_hashtag(tag[1], english)} ", text)
    if language in emoji.LANGUAGES:
        text = emoji.demojize(text, delimiters=(" ", " "), language=language)
    if language == "tr":  # it has a dotted and a dotless i
        text = text.replace("İ", "i").replace("I", "ı")
    text = text.lower().replace("’", "'")
    if english:
        text = _CONTRACTION.sub(lambda word: _expand(word[0]), text)
    return " ".join(_PUNCTUATION.sub(" ", text).split())


def _url_if_web_address(link: regex.Match[str]) -> str:
    return " URL " if "://" in link[0] else link[0]


def _split_hashtag(tag: str, english: bool) -> str:
    parts = _HASHTAG_PART.findall(tag)
    return " ".join(_segment(x.lower()) if english and x.isascii() else x for x in parts)


@lru_cache(maxsize=50_000)
def _segment(letters: str) -> str:
    if letters in _dictionary().words:
        return letters
    words: str = _dictionary().word_segmentation(letters, 0).segmented_string
    return words if len(letters) >= _MEAN_WORD_LETTERS * len(words.split()) else letters


@cache
def _dictionary() -> Any:
    from symspellpy import SymSpell  # loading takes a second

    dictionary = SymSpell(max_dictionary_edit_distance=0)
    dictionary.load_dictionary(str(dictionary_file()), 0, 1, encoding="utf-8")
    return dictionary


@lru_cache(maxsize=50_000)
def _expand(word: str) -> str:
    import contractions

    return str(contractions.fix(word, slang=False)).lower()
