"""Ending a stream of work between two of its steps, so that the finished ones can be kept."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from datamodules.errors import InputError

T = TypeVar("T")

_SIGNALS = [getattr(signal, x) for x in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, x)]


class EarlyEnd:
    """Notes what ended the work. Its `cause` is for the caller to raise, once all is saved."""

    def __init__(self) -> None:
        self.cause: SystemExit | InputError | None = None
        self._signals_wait = False

    @contextmanager
    def on_signals(self) -> Iterator[None]:
        """Take Ctrl-C, SIGTERM and SIGHUP, apart from any that is ignored, as under nohup."""
        with ExitStack() as stack:
            if threading.current_thread() is threading.main_thread():  # only that one gets signals
                for number in _SIGNALS:
                    if signal.getsignal(number) != signal.SIG_IGN:
                        stack.callback(signal.signal, number, signal.signal(number, self._stop))
            yield

    def steps(self, work: Iterator[T], protect: bool) -> Iterator[T]:
        """The steps that finish before a signal or bad input.

        With `protect`, no signal interrupts what the caller does with a step, or after the last.
        """
        while True:
            try:
                try:
                    self._signals_wait = False
                    step = None if self.cause else next(work, None)
                finally:
                    self._signals_wait = protect
            except (SystemExit, InputError) as cause:
                self.cause, step = cause, None
            if step is None:
                return
            yield step

    def _stop(self, number: int, _: object) -> None:
        self.cause = SystemExit(128 + number)
        if not self._signals_wait:
            raise self.cause
