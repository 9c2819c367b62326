"""Emoji, and their names."""

from functools import lru_cache

import regex

_ONE = r"\p{ExtPict}[\ufe0f\p{EMod}\U000e0020-\U000e007f]{0,8}+"
EMOJI = rf"\p{{RI}}{{2}}|[#*0-9]\ufe0f?\u20e3|(?![©®™](?!\ufe0f)){_ONE}(?:\u200d{_ONE}){{0,4}}+"
_STYLE = regex.compile(r"[\ufe0f\p{EMod}]")
_NAME_PART = regex.compile(r"[\p{L}\p{N}]+")


@lru_cache(4096)
def emoji_name(written: str) -> str:
    """Without its skin tone. An unknown sequence is named by its first emoji."""
    from emoji import EMOJI_DATA  # a tenth of a second, which most posts do not need

    bare = _STYLE.sub("", written)
    for form in (bare, written, bare[0]):
        if form in EMOJI_DATA:
            return " ".join(_NAME_PART.findall(EMOJI_DATA[form]["en"].lower()))
    return bare


def letters_unless_flags(run: str) -> str:
    """Regional indicators show as flags where they pair up as countries, and else as letters."""
    if all(emoji_name(run[place : place + 2]).isascii() for place in range(0, len(run), 2)):
        return run
    return "".join(chr(ord(x) - ord("🇦") + ord("a")) for x in run)
