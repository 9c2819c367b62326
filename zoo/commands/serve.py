"""Serve a detector over HTTP, with a page to try it and a route for Perspective API clients."""

import argparse
import json
import logging
import os
import re
import socket
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import zoo
from datamodules.errors import InputError
from zoo.commands.detector_flags import (
    add_detector_flags,
    add_model_flag,
    decoding_options,
    hardware_options,
    model_path,
)
from zoo.logs import show_server_logs
from zoo.serving.settings import Limits, Settings

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from zoo.inference.detector import Detector

log = logging.getLogger(__name__)

_KEY_VARIABLE = "TOXIC_ZOO_API_KEY"
_MAX_WORKERS = 256
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^\s/*?#]+")
_PUBLIC_URL = re.compile(r"(?i)https?://[^\s/?#@]+(/[^\s?#]*)?")


def main(args: Sequence[str]) -> None:
    if not all(map(find_spec, ("fastapi", "prometheus_client", "uvicorn"))):
        raise InputError("serve needs an extra; in the clone, run pip install '.[serve]'")
    from zoo.serving.app import create_app
    from zoo.serving.server import Server
    from zoo.serving.workers import run_workers

    options = _parser().parse_args(args[1:])
    if not 1 <= options.workers <= _MAX_WORKERS:
        raise InputError(f"--workers must lie between 1 and {_MAX_WORKERS}, not {options.workers}")
    settings = _settings(options)
    loading = {**_hardware(options), **decoding_options(options)}
    show_server_logs()
    with _listen(options.host, options.port) as listener:
        # Also for workers, so that a mistake shows once and before they start.
        detector = zoo.load(options.model, **loading)
        app = create_app(detector, settings)
        described = _described(detector, loading | {"workers": options.workers}, settings)
        log.info("Serving on %s with %s", _url(listener), described)
        if options.workers == 1:
            Server(app, settings.limits).run_as_process(listener)
        else:
            del app, detector
            make_app = partial(_worker_app, options.model, loading, settings)
            run_workers(options.workers, make_app, settings.limits, listener)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "toxic-zoo serve",
        description=__doc__,
        epilog=f"If ${_KEY_VARIABLE} is set, every POST needs that key.",
        allow_abbrev=False,
    )
    add_model_flag(parser)
    parser.add_argument("--name", help="the model's name in answers; by default its folder's")
    parser.add_argument("--host", default="127.0.0.1", help="by default %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free one")
    parser.add_argument("--workers", type=int, default=1, help="processes that share the port")
    parser.add_argument(
        "--cors",
        action="append",
        default=[],
        metavar="ORIGIN",
        help="a site whose pages may call the server, or *; repeatable",
    )
    parser.add_argument(
        "--suggestions", type=Path, metavar="FILE", help="a .jsonl file to keep suggested scores in"
    )
    parser.add_argument(
        "--drop_unsupported",
        action="store_true",
        help="leave out attributes that the model lacks, such as SPAM, in place of refusing",
    )
    parser.add_argument(
        "--public_url", metavar="URL", help="where clients reach the server, behind a proxy"
    )
    parser.add_argument(
        "--access_log", action="store_true", help="log each request, without its text or key"
    )
    for name, default in vars(Limits()).items():
        parser.add_argument(f"--{name}", type=int, default=default, help="by default %(default)s")
    add_detector_flags(parser)
    return parser


def _settings(options: argparse.Namespace) -> Settings:
    return Settings(
        name=options.name or _model_name(model_path(options)),
        limits=Limits(**{name: getattr(options, name) for name in vars(Limits())}),
        api_key=_api_key(),
        cors=list(map(_origin, options.cors)),
        public_url=_public_url(options.public_url),
        access_log=options.access_log,
        drop_unsupported=options.drop_unsupported,
        suggestions=options.suggestions and options.suggestions.expanduser(),
    )


def _worker_app(source: str | None, loading: dict[str, Any], settings: Settings) -> "ASGIApp":
    from zoo.serving.app import create_app

    show_server_logs()
    return create_app(zoo.load(source, **loading), settings)


def _described(detector: "Detector", options: dict[str, Any], settings: Settings) -> str:
    """The model and the options in use, as name=value. The key and word lists stay private."""
    shown = {"model": settings.name, "version": detector.version, **options}
    shown |= {name: f"{len(options[name])} entries" for name in ("always", "never")}
    shown |= {name: getattr(detector, name) for name in ("threshold", "flag_on", "languages")}
    shown["needs_key"] = settings.api_key is not None
    for name in ("cors", "public_url", "access_log", "drop_unsupported", "suggestions"):
        shown[name] = getattr(settings, name)
    shown |= vars(settings.limits)
    return " ".join(f"{name}={json.dumps(value, default=str)}" for name, value in shown.items())


def _hardware(options: argparse.Namespace) -> dict[str, Any]:
    hardware = hardware_options(options)
    if options.threads is None and options.workers > 1:
        hardware["threads"] = max(1, (os.cpu_count() or 1) // options.workers)
    return hardware


def _model_name(path: Path) -> str:
    """Without the rest of its path, which is no business of a client's."""
    path = path.resolve()
    return f"{path.parent.name}/{path.name}" if path.is_file() else path.name


def _origin(given: str) -> str:
    """As a browser sends it."""
    if not _ORIGIN.fullmatch(origin := given.lower().removesuffix("/")):
        raise InputError(f"--cors takes * or an origin such as https://example.org, not {given!r}")
    return origin


def _public_url(given: str | None) -> str | None:
    """With the closing slash that Google's clients expect."""
    if given is not None and not _PUBLIC_URL.fullmatch(given):
        raise InputError("--public_url takes an address such as https://example.org/moderation")
    return given and given.rstrip("/") + "/"


def _api_key() -> str | None:
    key = os.environ.get(_KEY_VARIABLE)
    if key is not None and not (key and all("!" <= character <= "~" for character in key)):
        raise InputError(f"${_KEY_VARIABLE} must be ASCII without spaces, and not empty")
    return key


def _listen(host: str, port: int) -> socket.socket:
    """Before the model loads, so that a port in use shows at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}:{port} ({error}); try another --port") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
