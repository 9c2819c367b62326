"""What counts as a link, and as a mention."""

import regex

_DOMAINS = "com|org|net|edu|gov|io|info|co|ly|be|tv|gg|uk|ca|de|au|me|us"
_LABELS = r"(?:[a-z0-9-]++\.){1,126}"  # as in DNS; with no limit, backtracking is quadratic
LINK = regex.compile(
    rf"""
      <?(?:(?:https?|ftp)://|\bwww\.(?=\w)|\bmailto:)
        (?:[^\s<>"()\[\]\x7f\p{{ExtPict}}]|\([^\s()]*+\))++>?
    | (?<![\w.+-])[\w.+-]++@{_LABELS}[a-z]{{2,}}+\b
    | (?<![\w.-]){_LABELS}(?:(?:{_DOMAINS})/[^\s<>"()\x7f]*+|(?-i:com|org|net|edu|gov)\b)
    | [\[<{{]url[\]>}}] | (?-i:\b(?:HTTP)?URL\b)
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
MENTION = r"(?<![\w@$*#%&])(?<!\w[!/])(?:@|/?u/)(?P<name>\w{1,50}+(?:[.-]\w{1,50}+){0,3}+)(?![$*])"


def without_links(text: str) -> str:
    """The text, just as long, with spaces for its links and e-mail addresses."""
    if "." in text or ":" in text or "url" in text.lower():
        return LINK.sub(lambda link: " " * len(link[0]), text)
    return text
