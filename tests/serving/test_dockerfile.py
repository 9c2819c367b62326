"""The image's own commands, run without Docker and on loopback."""

import json
import re
import subprocess
import sys

import pytest

from tests.helpers import ROOT


def instruction(name):
    return json.loads(re.search(rf"(?m)^ *{name} (\[.*\])$", (ROOT / "Dockerfile").read_text())[1])


@pytest.mark.slow
def test_the_entry_point_serves_and_the_health_check_tells(command):
    program, subcommand, *flags = instruction("ENTRYPOINT")
    assert (program, subcommand) == ("toxic-zoo", "serve")
    process, client = command(*flags, "--host=127.0.0.1", "--port=0")
    port = flags[flags.index("--port") + 1]
    check = instruction("CMD")[-1]
    assert port in check

    def health_check():
        ours = check.replace(port, str(client.port))
        return subprocess.run([sys.executable, "-c", ours], capture_output=True).returncode

    assert health_check() == 0
    process.terminate()
    assert process.wait(60) == 0
    assert health_check() == 1
