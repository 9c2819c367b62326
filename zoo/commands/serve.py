"""Serve a detector over HTTP, with a page to try it and a route for Perspective API clients."""

import argparse
import gc
import logging
import os
import signal
import socket
from collections.abc import Sequence
from importlib.util import find_spec

import zoo
from datamodules.errors import InputError
from zoo.commands.detector_flags import (
    add_detector_flags,
    add_model_flag,
    decoding_options,
    hardware_options,
)
from zoo.pretrained import FOLDER, locate

log = logging.getLogger(__name__)

_KEY_VARIABLE = "TOXIC_ZOO_API_KEY"


def main(args: Sequence[str]) -> None:
    if not all(map(find_spec, ("fastapi", "py3langid", "uvicorn"))):
        raise InputError("serve needs an extra; in the clone, run pip install '.[serve]'")
    import uvicorn

    from zoo.serving.app import create_app
    from zoo.serving.gate import Limits

    options = _parser(vars(Limits())).parse_args(args[1:])
    limits = Limits(**{name: getattr(options, name) for name in vars(Limits())})
    key, languages = _api_key(), [code.lower() for code in options.language or ["en"]]
    built_in = options.model is None or locate(options.model) == FOLDER / "builtin"
    if built_in:  # its batches are too small to share among threads
        options.threads = 1 if options.threads is None else options.threads
    with _listen(options.host, options.port) as listener:
        detector = zoo.load(options.model, **hardware_options(options), **decoding_options(options))
        app = create_app(detector, limits, key, languages, quick=built_in)
        # An access log would hold ?key=.
        config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none")
        server = uvicorn.Server(config)
        # Uvicorn passes the signal on after its last answer, and a clean stop should exit with 0.
        signal.signal(signal.SIGTERM, server.handle_exit)
        host, port = listener.getsockname()[:2]
        log.info("Serving on http://%s:%d", f"[{host}]" if ":" in host else host, port)
        gc.freeze()  # or each full collection would stall requests to walk over the libraries
        server.run([listener])


def _parser(limits: dict[str, int]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "toxic-zoo serve",
        description=__doc__,
        epilog=f"If ${_KEY_VARIABLE} is set, every POST needs that key.",
        allow_abbrev=False,
    )
    add_model_flag(parser)
    parser.add_argument("--host", default="127.0.0.1", help="by default %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free one")
    parser.add_argument(
        "--language", action="append", help="one that the model knows; by default en; repeatable"
    )
    for name, default in limits.items():
        parser.add_argument(f"--{name}", type=int, default=default, help="by default %(default)s")
    add_detector_flags(parser)
    return parser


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
