import subprocess
import sys

import pytest

import zoo
from tests.helpers import ROOT


@pytest.mark.slow
def test_every_model_gets_a_row():
    small = ["--accelerator=cpu", "--precision=32-true", "--posts=16", "--layers=3", "--width=64"]
    command = [sys.executable, "-m", "benchmarks.devices", *small]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    assert [row.split()[1] for row in done.stdout.splitlines()[2:]] == list(zoo.MODELS)
