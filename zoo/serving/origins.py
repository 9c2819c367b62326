"""Refuses the POSTs of other sites' pages. A browser sends a simple one without asking first."""

from collections.abc import Collection, Mapping

from zoo.serving.errors import Refusal


def check_origin(headers: Mapping[str, str], allowed: Collection[str]) -> None:
    """Only browsers send an `Origin`, and a page cannot choose it."""
    origin = headers.get("origin")
    if origin is None or origin in allowed or "*" in allowed or _is_same_origin(origin, headers):
        return
    raise Refusal(403, f"pages of {origin[:100]} may not call this server; --cors lets them")


def _is_same_origin(origin: str, headers: Mapping[str, str]) -> bool:
    # The browser's own word holds behind any proxy, but it gives it only for HTTPS and localhost.
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    # Before another site's page may send this header, its browser asks, and is refused.
    if "x-requested-with" in headers:
        return True
    host = origin.partition("://")[2]
    ours = headers.get("x-forwarded-host", "").partition(",")[0] or headers.get("host", "")
    # A proxy may leave out the port.
    return bool(host) and ours.lower() in (host, host.rsplit(":", 1)[0])
