"""Where the commands' log lines go, and how they look."""

import logging
import sys

from zoo.reports.highlight import printable

_OUR_PACKAGES = ("zoo", "datamodules")


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # In one write, so that the lines of several processes never mix.
        sys.stderr.write(printable(self.format(record)) + "\n")


def show_logs() -> None:
    """Print our own messages on standard error, as they are."""
    for package in _OUR_PACKAGES:
        logger = logging.getLogger(package)
        logger.setLevel(logging.INFO)
        logger.handlers = [_StandardError()]


def show_server_logs() -> None:
    """Print them with their time and level, and the web server's warnings likewise."""
    show_logs()
    handler = _StandardError()
    layout = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z")
    handler.setFormatter(layout)
    for package in (*_OUR_PACKAGES, "uvicorn", "asyncio"):
        logging.getLogger(package).handlers = [handler]
