"""What counts as a link, and as a mention."""

import regex

from zoo.text.vocabulary import spells_abuse

_DOMAINS = "com|org|net|edu|gov|io|info|co|ly|be|tv|gg|uk|ca|de|au|me|us"
_LABELS = r"(?:[a-z0-9-]++\.){1,126}"  # as in DNS; with no limit, backtracking is quadratic
# Prose goes on without a space: after an ellipsis, or as a last word after a sentence's mark.
_PROSE = r"\.{2,5}[a-z]|&nbsp;|(?:[,;!']|\.(?=(?-i:[A-Z][a-z])))[a-z*$@]{3,20}+(?![\w/=%&-]|\.\w)"
_IN_PATH = rf"""(?!{_PROSE})[^\s<>"()`|{{}}“”«»—…\x7f\p{{Cf}}\p{{ExtPict}}]"""
LINK = regex.compile(
    rf"""
      <?(?:(?:https?|ftp)://|\bwww\.(?=\w)|\bmailto:)
        (?:(?![\[\]]){_IN_PATH}|\([^\s()]*+\))++>?
    | (?<![\w.+-])[\w.+-]++@{_LABELS}(?-i:[a-z]{{2,}}+|[A-Z]{{2,}}+)\b
    | (?<![\w.-]){_LABELS}(?:(?:{_DOMAINS})/(?:{_IN_PATH})*+|(?-i:com|org|net|edu|gov)\b)
    | [\[<{{]url[\]>}}] | (?-i:\b(?:HTTP)?URL\b)
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
MENTION = r"(?<![\w@$*#%&])(?<!\w[!/])(?:@|/?u/)(?P<name>\w{1,50}+(?:[.-]\w{1,50}+){0,3}+)(?![$*])"


def without_links(text: str) -> str:
    """The text, just as long, with spaces for its links and e-mail addresses."""
    if "." in text or ":" in text or "url" in text.lower():
        return LINK.sub(_blank, text)
    return text


def _blank(link: regex.Match[str]) -> str:
    """With no scheme, abuse before the first slash is words with dots between them."""
    name, at, host = link[0].partition("@")
    if at and "/" not in name and spells_abuse(name) and not spells_abuse(host):
        return name.ljust(len(link[0]))  # a real host, which redaction should keep
    return link[0] if spells_abuse(link[0].partition("/")[0]) else " " * len(link[0])
