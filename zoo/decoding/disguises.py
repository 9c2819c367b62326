"""The plain spelling behind a disguised word, for rules that compare words."""

import unicodedata

# Digits, then Cyrillic, Greek and Latin letters that no accent explains.
LOOK_ALIKES = (
    "01345789" "авсԁенһіјкморԛгѕтцѵԝху" "αβεηικνορτυχω" "ɑƅɗɡıɩłøđħ",
    "oieastbg" "abcdehhijkmopqrstuvwxy" "abenikvoptuxw" "abdgiilodh",
)  # fmt: skip
_PLAIN_LETTERS = str.maketrans(*LOOK_ALIKES)


def undisguised(word: str) -> str:
    """In lower case, without accents or look-alikes. Numbers and other scripts are no disguise."""
    bare = word
    if not word.isascii():
        bare = "".join(filter(has_a_shape, unicodedata.normalize("NFKD", word)))
    if bare.isdigit() or not any(map(str.isascii, bare)):
        return word.casefold()
    return bare.casefold().translate(_PLAIN_LETTERS)


def has_a_shape(character: str) -> bool:
    return not unicodedata.category(character).startswith("M")
