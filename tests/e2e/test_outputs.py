import errno
import os
import shutil
import signal
import stat
from pathlib import Path

import pytest
import torch

from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore, Source
from datamodules.io.storage import atomic_path, write_text
from tests.helpers import attempt, refusal, run, write_posts
from zoo.embeddings.tensor_cache import cached_tensors

PREDICT = "predict --ckpt_path=run/best.ckpt"


@pytest.mark.parametrize(
    ("command", "read"),
    [
        (f"{PREDICT} --data.predict=posts.csv", "posts.csv"),
        (PREDICT, "run/best.ckpt"),
        (f"{PREDICT} --config=flags.yaml", "flags.yaml"),
        ("ensemble --method=union run theirs.txt", "theirs.txt"),
        ("ensemble --method=union run theirs.txt", "run/spans-pred.txt"),
        ("leaderboard --no_published run", "run/run.json"),
        ("analyze posts.csv theirs.txt", "posts.csv"),
    ],
)
def test_no_output_replaces_an_input(finished, sample, command, read, contents):
    write_posts(Path("posts.csv"), sample["test"])
    shutil.copy("run/spans-pred.txt", "theirs.txt")
    Path("flags.yaml").write_text("seed_everything: 0")
    Path("soft.html").symlink_to(read)
    Path("hard.html").hardlink_to(read)
    before = contents()
    for output in ("soft.html", "hard.html", "absent/../soft.html"):
        assert "is an input" in refusal(*command.split(), f"--output={output}")
    assert contents() == before


@pytest.mark.parametrize(
    ("command", "read"),
    [
        (
            "test --ckpt_path=run/best.ckpt --data.test=out/spans-val.txt --run_dir=out",
            "spans-val.txt",
        ),
        ("ensemble --method=union run out --run_dir=out", "spans-pred.txt"),
        ("train-bpe out/pairs.model --output=out", "pairs.model"),
        ("train-lm sample --tune=out --output=out", "best-lm.pt"),
    ],
)
def test_no_file_in_an_output_folder_replaces_an_input(finished, command, read):
    write_text(Path("out", read), "data: {dataset: sample}")
    assert f"out/{read} is an input" in refusal(*command.split())
    roundabout = f"{command.removesuffix('out')}absent/../out".split()
    assert f"out/{read} is an input" in refusal(*roundabout)


def test_a_pipe_is_not_replaced_by_any_name():
    os.mkfifo("pipe")
    with atomic_path(Path("absent/../pipe")) as target:
        assert target.is_fifo()
    assert Path("pipe").is_fifo()


def test_a_report_in_a_run_folder_may_be_written_again_and_stays_private(finished):
    board = finished / "board.md"
    board.touch(0o600)
    run("leaderboard", "run", "--no_published", "--output", board)
    assert "# Leaderboard" in board.read_text() and stat.S_IMODE(board.stat().st_mode) == 0o600
    with atomic_path(board) as scratch:
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600


def test_a_suffix_that_is_not_written_needs_a_format(finished):
    board = "leaderboard run --no_published"
    for command in (PREDICT, "ensemble --method=union run run", board):
        assert "writes no .pdf files" in refusal(*command.split(), "--output=out.pdf")
    assert not Path("out.pdf").exists()
    run(*board.split(), "--output=out.pdf", "--format=json")
    assert Path("out.pdf").read_text().startswith("{")


def test_a_terminated_write_leaves_nothing(finished, monkeypatch, contents):
    before = contents()
    monkeypatch.setattr(Path, "replace", lambda *_: signal.raise_signal(signal.SIGTERM))
    result = attempt("ensemble", "--method=union", "run", "run", "--output=new/deep/out.txt")
    assert (result.code, contents()) == (143, before)


def test_a_failed_fit_leaves_no_folder(quick_fit, contents):
    assert "does not exist" in refusal(*quick_fit, "--data.train=nowhere.csv")
    assert not contents()


def test_a_read_only_cache_is_named_and_what_it_holds_is_still_read(cold_cache, monkeypatch):
    def refuse(path, flags, *args, **kwargs):
        if str(cold_cache) in str(path) and flags & os.O_CREAT:
            raise OSError(errno.EROFS, os.strerror(errno.EROFS), path)
        return os_open(path, flags, *args, **kwargs)

    os_open = os.open
    cached_tensors("sentiment", "warm", lambda: {"x": torch.ones(1)})
    monkeypatch.setattr(os, "open", refuse)  # a folder's mode would not stop root
    assert cached_tensors("sentiment", "warm", dict) == {"x": 1}
    corpora = CorpusStore(cold_cache / "data", {"a/b": Source("http://127.0.0.1:0/", "")})
    for write in (
        lambda: cached_tensors("sentiment", "cold", dict),
        lambda: write_text(cold_cache / "features-v1/entry", ""),
        lambda: corpora.fetch_folder("a"),
    ):
        with pytest.raises(InputError, match=f"{cold_cache} .*TOXIC_ZOO_CACHE"):
            write()
