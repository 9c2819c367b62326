"""Other packages that flag posts. They need the extra [peers]."""

from collections.abc import Callable, Sequence

import profanity_check
from better_profanity import profanity

from benchmarks.moderation.figures import macro_f1, percent
from benchmarks.moderation.markdown import Table
from benchmarks.moderation.sets import Sets

PEERS: dict[str, Callable[[Sequence[str]], Sequence[bool]]] = {
    "alt-profanity-check": profanity_check.predict,
    "better-profanity": lambda texts: list(map(profanity.contains_profanity, texts)),
}


def peer_table(sets: Sets) -> Table:
    names = [x for x in ("threats", "hate", "civil", "identities", "tweets") if getattr(sets, x)]
    rows = (
        [peer, macro_f1(flag([x.text for x in sets.offenseval]), sets.offenseval)]
        + [percent(flag([x.text for x in getattr(sets, name)])) for name in names]
        for peer, flag in PEERS.items()
    )
    header = ["Peer", "Offensive tweets, macro-F1", *(f"{x.title()} flagged" for x in names)]
    return Table("Peers", header, rows)
