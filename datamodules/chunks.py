"""How much text is worked on at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

MAX_CHARACTERS = 2_000_000
_CHUNK_POSTS, _CHUNK_CHARACTERS = 2048, 500_000


def too_long(text: str) -> str:
    return f"has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}; split it"


def in_chunks(posts: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """Enough posts at a time to batch by length, and few enough to bound the memory."""
    chunk: list[T] = []
    size = 0
    for post in posts:
        chunk.append(post)
        size += characters(post)
        if len(chunk) == _CHUNK_POSTS or size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
