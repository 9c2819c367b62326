"""The plain spelling behind a disguised word, for rules that compare words."""

from datamodules.text.folding import without_accents

# Digits, then Cyrillic, Greek and Latin letters that no accent explains.
LOOK_ALIKES = (
    "01345789" "авсԁенһіјкморԛгѕтцѵԝху" "αβεηικνορτυχω" "ɑƅɗɡıɩłøđħ",
    "oieastbg" "abcdehhijkmopqrstuvwxy" "abenikvoptuxw" "abdgiilodh",
)  # fmt: skip
_PLAIN_LETTERS = str.maketrans(*LOOK_ALIKES)


def undisguised(word: str) -> str:
    """In lower case, without accents or look-alikes. Numbers and other scripts are no disguise."""
    bare = word if word.isascii() else without_accents(word)
    if bare.isdigit() or not any(map(str.isascii, bare)):
        return word.casefold()
    return bare.casefold().translate(_PLAIN_LETTERS)
