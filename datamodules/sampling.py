"""A uniform sample of a stream of unknown length."""

import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def sample_stream(
    items: Iterable[T], size: int | None, generator: random.Random
) -> tuple[list[T], int]:
    """At most `size` items, and how many there were. Only the sample is ever in memory."""
    kept, seen = list[T](), 0
    for seen, item in enumerate(items, 1):
        if size is None or seen <= size:
            kept.append(item)
        elif (place := generator.randrange(seen)) < size:
            kept[place] = item
    return kept, seen
