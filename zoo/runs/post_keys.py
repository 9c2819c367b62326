"""Recognising a run's posts in another file, whatever their ids and their order there."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from datamodules.examples import Example, plain_gold
from datamodules.io.storage import fingerprint

Keys = Mapping[str, str]
"""Each post id's key: a hash of the text, a colon, and a hash of the gold."""


def keys_of(posts: Sequence[Example]) -> Keys:
    return {x.id: f"{fingerprint(x.text)[:16]}:{fingerprint(plain_gold(x))[:8]}" for x in posts}


def of_texts(keys: Keys) -> Keys:
    """The same keys without the gold, which may have been corrected since."""
    return {post: key.partition(":")[0] for post, key in keys.items()}


def match(wanted: Keys, held: Keys) -> dict[str, str]:
    """For each wanted id, a held one with an equal key, if one is left. Equal ids pair first."""
    found = {post: post for post, key in wanted.items() if held.get(post) == key}
    spare: dict[str, deque[str]] = defaultdict(deque)
    for post, key in held.items():
        if post not in found:
            spare[key].append(post)
    for post, key in wanted.items():
        if post not in found and spare[key]:
            found[post] = spare[key].popleft()
    return found
