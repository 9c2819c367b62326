"""What a reader of the rendered post does not see as words: markup, links and escapes."""

import html
import re
from collections.abc import Sequence

import regex

from zoo.text.emojis import letters_unless_flags
from zoo.text.letters import plain_form
from zoo.text.links import without_links
from zoo.text.vocabulary import spells_abuse

HIDDEN = "\x7f"
"""Stands for markup that does not part the letters on either side."""

_INLINE = "a|b|i|u|s|em|strong|span|font|code|del|ins|strike|sub|sup|mark|small|big|tt|wbr|spoiler"
_BLOCK = "p|br|hr|div|ul|ol|li|h[1-6]|blockquote|pre|img|table|tr|td|th|script|style|html|body"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))*+"""
_GAME = r"(?:colou?r|size|gradient)(?:[=:][^\s<>]*+)?|#[0-9a-f]{6}"
_TAG = re.compile(rf"</?(?:({_INLINE}|{_GAME})|{_BLOCK}){_ATTRIBUTES}\s*+/?>|(<!--\s*+-->)", re.I)
_CAPTION = regex.compile(r"""(?i)((?<=\s(?:alt=|title=)?")\w[^"]*+|(?<=\s(?:alt|title)=')[^']++)""")
# Paths are links, and "color=black face=serif" is no abuse.
_NO_SPEECH = re.compile(r"""(?<![^\s"'<>])(?:[^\s"'<>/]*+/[^\s"'<>]++|face=)""", re.I)
# Letters and a Braille cell that show as a space, and the letters that flags are made of.
_BLANK_OR_FLAGS = re.compile("[\u115f\u1160\u2800\u3164\uffa0🇦-🇿](?:(?<=[🇦-🇿])[🇦-🇿]*+)?")
_FORUM_TAG = re.compile(r"\[/?(?:[bius]|quote|spoiler|url|color|size)(?:=[^\s\[\]]*+)?\]", re.I)
_MARKDOWN_LINK = re.compile(
    r"""(!?\[)[^\[\]\n]*+(\]\((?=[^\s()]*[/.#])(?:[^\s()\[]|\([^\s()]*+\))++(?: "[^"\n]*+")?\))"""
)
_LINE_MARK = re.compile(r"^ {0,3}(?:(?:>(?![:_.<!])|&gt;) ?)*+(?:(?:#{1,6}|\*) (?=\w))?", re.M)
_EMPHASIS = {
    mark: re.compile(
        rf"(?<![^\W_])(?<!{escaped})({escaped}{{{least},3}}+)(?=\S)(?:(?!\s{escaped}).){{1,300}}?"
        rf"(?<=\S)(\1)(?!{escaped}|[^\W_])"
    )
    for mark, least in {"*": 1, "~": 2, "|": 2, "`": 1}.items()
    for escaped in [re.escape(mark)]
}
_SPOILER = re.compile(r"(>!)(?:(?!>!).){1,300}?(!<)")
_ODD = regex.compile(
    r"&(?:amp;)?(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});|[^\0-\x7e]"
)
# A joiner or a tag that follows an emoji is part of it.
_INVISIBLE = regex.compile(r"[\x7f\p{Cf}\p{Default_Ignorable_Code_Point}]")
_IN_EMOJI = regex.compile(r"(?<=[\p{ExtPict}\p{EMod}\ufe0f])\u200d|\ufe0f|[\U000e0020-\U000e007f]")


def hide_markup(text: str) -> str:
    """The text, just as long, with `HIDDEN` or spaces for markup that may reach over spaces."""
    if not text.isascii():
        text = _BLANK_OR_FLAGS.sub(
            lambda x: letters_unless_flags(x[0]) if x[0] >= "🇦" else "\xa0", text
        )
    if "<" in text:
        text = _TAG.sub(lambda tag: _hidden(tag[0], HIDDEN if tag.lastindex else " "), text)
        text = _SPOILER.sub(_hide_groups, text)
    if "[" in text:
        text = _MARKDOWN_LINK.sub(_hide_groups, text)
        text = _FORUM_TAG.sub(lambda tag: _hidden(tag[0]), text)
    if ">" in text or "# " in text or "* " in text or "&gt;" in text:
        text = _LINE_MARK.sub(lambda mark: " " * len(mark[0]), text)
    for mark, emphasis in _EMPHASIS.items():
        if mark in text:
            text = emphasis.sub(_hide_groups, text)
    return text


def _hide_groups(match: re.Match[str]) -> str:
    opening, closing = len(match[1]), len(match[2])
    return HIDDEN * opening + match[0][opening:-closing] + _hidden(match[2])


def _hidden(markup: str, blank: str = HIDDEN) -> str:
    """Readers see captions. Abuse dressed as markup is read too, as many sites show it as typed."""
    parts = _CAPTION.split(markup)
    if spells_abuse(_NO_SPEECH.sub(" ", " ".join(parts[::2]))):
        return markup
    blank = " " if parts[1:] else blank
    return "".join(x if place % 2 else blank * len(x) for place, x in enumerate(parts))


def rendered(chunk: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The characters that show, in plain type, and where each starts and ends in the chunk."""
    chunk = without_links(chunk)
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for odd in _ODD.finditer(chunk):
        start, end = odd.span()
        if (shown := _shown(odd)) is None:
            continue
        parts += [chunk[position:start], shown]
        starts += [*range(position, start), *[start] * len(shown)]
        ends += [*range(position + 1, start + 1), *[end] * len(shown)]
        position = end
    starts += range(position, len(chunk))
    ends += range(position + 1, len(chunk) + 1)
    return "".join([*parts, chunk[position:]]), starts, ends


def _shown(odd: regex.Match[str]) -> str | None:
    """One character or none. None where something only looks like an escape."""
    character = html.unescape(odd[0].replace("&amp;", "&", odd[0].count(";") - 1))
    if len(character) > 1:
        return None
    if _INVISIBLE.match(character) and not _IN_EMOJI.match(odd.string, odd.start()):
        return ""
    return character and plain_form(character)
