"""Unpacks compressed bodies. Google's Java client sends every request as gzip."""

import zlib

from zoo.serving.errors import Refusal

_SUPPORTED, _UNSUPPORTED = ("gzip", "x-gzip", "deflate"), ("br", "compress", "zstd")
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


def unpack(body: bytes, content_encoding: str, limit: int) -> bytes:
    """The body as it was before compression. No more than `limit` bytes are ever unpacked."""
    encoding = content_encoding.strip().lower()
    if encoding in _UNSUPPORTED:
        raise Refusal(415, f"a body cannot be compressed with {encoding}; use gzip")
    if encoding not in _SUPPORTED:  # identity, or a character set, which some clients put there
        return body
    stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        unpacked = stream.decompress(body, limit + 1)
    except zlib.error:
        raise Refusal(400, f"the body is not the {encoding} that its header says") from None
    if len(unpacked) > limit:
        raise Refusal(413, f"the body unpacks to more than the limit of {limit:,} bytes")
    if not stream.eof or stream.unused_data:
        raise Refusal(400, f"the body must be one whole {encoding} stream")
    return unpacked
