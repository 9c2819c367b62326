import json
import subprocess
import sys
from pathlib import Path

import pytest

import zoo
from benchmarks.speed.timing import Row
from tests.helpers import ROOT


def rows(*arguments, module="benchmarks.speed", env=None):
    """Runs the benchmark on a hundredth of its size, and gives each row's cells by its work."""
    command = [sys.executable, "-m", module, "--scale=0.01", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    cells = [line[2:-2].split(" | ") for line in done.stdout.splitlines() if line.startswith("|")]
    return {row[0]: dict(zip(Row.HEADER, row, strict=True)) for row in cells[2:]}


def test_a_ratio_compares_the_time_for_each_post():
    row = Row("ours", 3000, 2, Row("theirs", 1000, 4))
    assert row.cells() == ["ours", "3,000", "2.00", "1,500.0", "6.00", "theirs", ""]


@pytest.mark.slow
def test_every_model_gets_a_row():
    assert list(rows(module="benchmarks.devices")) == list(zoo.MODELS)


@pytest.mark.slow
def test_the_leaderboard_gets_the_speed_of_each_model_by_name(corpora, online_environment):
    path = Path("speeds.json").resolve()
    row = rows("models", "--names=builtin", "--speeds", path, env=online_environment)["builtin"]
    assert row["Against"] == "sorted pipeline, all-MiniLM-L6-v2"
    speeds, rate = json.loads(path.read_text()), float(row["Posts/s"].replace(",", ""))
    assert (speeds["posts"], speeds["posts_per_second"]) == (4, {"builtin": rate})
