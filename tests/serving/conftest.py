import http.client
import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass

import pytest

import zoo
from tests.helpers import ROOT
from zoo.commands.serve import _listen
from zoo.serving.app import create_app
from zoo.serving.server import Server
from zoo.serving.settings import Limits, Settings

TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4}"


@dataclass
class Client:
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def send(self, path, body=None, headers=None):
        """The status and the JSON of an answer. Without a body it is a GET."""
        with self.connect() as connection:
            raw = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, raw, headers or {})
            response = connection.getresponse()
            return response.status, json.loads(response.read())

    def raw(self, method, path, headers=None, body=None):
        """The whole response, with its body as `text`."""
        with self.connect() as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def metric(self, name):
        found = re.search(
            rf"(?m)^toxic_zoo_{re.escape(name)} (.*)", self.raw("GET", "/metrics").text
        )
        return float(found[1]) if found else 0

    def detect(self, *texts, **options):
        status, answer = self.send("/v1/detect", {"texts": texts, **options})
        assert status == 200, answer
        return answer["results"]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def serve():
    """Starts the app in a thread, on loopback."""

    def start(detector=None, key=None, **chosen):
        limits = Limits(**{name: chosen.pop(name) for name in vars(Limits()) if name in chosen})
        settings = Settings(limits=limits, api_key=key, **chosen)
        app = create_app(detector or zoo.load(threads=1), settings)
        server = Server(app, limits)
        listener = stack.enter_context(_listen("127.0.0.1", 0))
        client = Client(listener.getsockname()[1])
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        wait_until(lambda: server.started)
        return client

    with ExitStack() as stack:
        yield start


@pytest.fixture
def command():
    """Starts the real command in a process of its own."""

    def start(*flags, **environment):
        process = subprocess.Popen(
            [sys.executable, ROOT / "cli.py", "serve", "--port=0", *flags],
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        process.first_line = process.stdout.readline()
        port = re.match(rf"{TIME} INFO Serving on http://127.0.0.1:(\d+) ", process.first_line)[1]
        return process, Client(int(port))

    with ExitStack() as stack:
        yield start
