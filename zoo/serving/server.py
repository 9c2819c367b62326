"""Uvicorn's server, with a limit on how long a client can hold a connection or delay a stop."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from types import FrameType
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from zoo.serving.settings import Limits

SECONDS_TO_EXIT = 2
"""What a process gets to tidy up, after `Limits.shutdown_seconds`."""

_TICKS_PER_SWEEP = 5  # half a second


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="warning",
            access_log=False,  # it would hold ?key=
            ws="none",
            timeout_keep_alive=int(limits.idle_seconds) + 1,
        )
        super().__init__(config)
        self._limits = limits
        self._idle_since: dict[tuple[Any, Any, int], float] = {}

    def run_as_process(self, listener: socket.socket) -> None:
        """Serve in the main thread, until a signal ends the process."""
        # Uvicorn passes the signal on after its last answer, and a clean stop should exit with 0.
        signal.signal(signal.SIGTERM, self.handle_exit)
        gc.freeze()  # or each full collection would stall requests to walk over the libraries
        self.run([listener])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:  # a batch in a thread cannot be stopped, so it is left behind
            seconds = self._limits.shutdown_seconds + SECONDS_TO_EXIT
            deadline = threading.Timer(seconds, os._exit, [0])
            deadline.daemon = True
            deadline.start()
        super().handle_exit(sig, frame)

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_PER_SWEEP == 0:
            self._close_idle_connections()
            if (parent := multiprocessing.parent_process()) and not parent.is_alive():
                return True
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(self._limits.shutdown_seconds, self._cut_connections)
        await super().shutdown(sockets)

    def _cut_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    def _close_idle_connections(self) -> None:
        """Uvicorn alone would wait for ever on a client that sends or reads nothing."""
        now, before, self._idle_since = time.monotonic(), self._idle_since, {}
        connection: Any
        for connection in list(self.server_state.connections):
            request, unsent = connection.cycle, connection.transport.get_write_buffer_size()
            if request is None or request.response_complete or unsent:
                state = (connection, request, unsent)  # any progress makes it another state
                self._idle_since[state] = before.get(state, now)
                if now - self._idle_since[state] >= self._limits.idle_seconds:
                    connection.transport.abort()
