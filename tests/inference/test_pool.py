"""`detect` shares a large file among processes, and nothing but its speed shows that."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.helpers import ROOT, attempt, run
from zoo.inference.output.tally import Tally

POSTS = ["You absolute idiot.", "", "Guten Morgen, die Sonne scheint heute", "A turnip, thanks."]


@pytest.fixture
def workers(monkeypatch):
    """Writes twelve chunks to `posts`. Gives the processes that run as each result is written."""

    def add(self, prediction):
        seen.append(set(multiprocessing.active_children()) - others)
        tally_add(self, prediction)

    seen, tally_add, others = [], Tally.add, set(multiprocessing.active_children())
    monkeypatch.setattr(Tally, "add", add)
    monkeypatch.setattr("datamodules.chunks._CHUNK_POSTS", 3)
    Path("posts").write_text("".join(f"{POSTS[n % 4]} {n}\n" for n in range(35)))
    return seen


def test_processes_give_the_answers_of_one_with_its_options(workers):
    flags = ["posts", "--always=turnip", "--threshold=0.5", "--redact"]
    alone = run("detect", *flags, "--threads=1")
    assert not any(workers)
    assert run("detect", *flags, "--threads=2") == alone
    assert len(workers[-1]) == 2 and "A ******, thanks. 3" in alone.out
    for process in workers[-1]:
        process.join(60)
        assert not process.is_alive()


def test_a_small_file_starts_no_process(workers):
    Path("posts").write_text("One\n" * 15)
    run("detect", "posts", "--threads=2")
    assert len(workers) == 15 and not any(workers)


def test_a_lost_process_is_named_and_the_results_so_far_are_kept(workers, monkeypatch):
    def add(self, prediction):
        tally_add(self, prediction)
        for process in workers[-1]:
            process.kill()
            process.join()

    tally_add = Tally.add
    monkeypatch.setattr(Tally, "add", add)
    result = attempt("detect", "posts", "--threads=2", "--output=out.jsonl")
    assert result.code == 2 and "a scoring process ended" in result.err
    assert len(Path("out.partial.jsonl").read_text().splitlines()) == 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_group_keeps_the_first_results_and_leaves_no_process(number):
    Path("posts").write_text("".join(f"You idiot, number {n}\n" for n in range(200_000)))
    Path("out").mkdir()
    command = [sys.executable, ROOT / "cli.py", "detect", "posts", "--threads=2"]
    with subprocess.Popen(
        [*command, "--output=out/all.jsonl"], stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        while process.poll() is None and not any(x.stat().st_size for x in Path("out").iterdir()):
            time.sleep(0.05)
        os.killpg(process.pid, number)
        said = process.communicate(timeout=60)[1]  # the workers hold this pipe too
    assert process.returncode == 128 + number and b"Traceback" not in said
    ids = [json.loads(x)["id"] for x in Path("out/all.partial.jsonl").read_text().splitlines()]
    assert ids and ids == list(range(len(ids)))
