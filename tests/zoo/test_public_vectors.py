"""Tables that anyone can download: fetched once, and named by checkpoints."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch

from datamodules import InputError
from tests.helpers import refusal, run
from zoo.embeddings import flair_extra
from zoo.embeddings.vectors import StaticVectors
from zoo.models.core.checkpoint import load_model

TABLE = "en-fasttext-crawl-300d-1M"
FIT = ["fit", "--data.dataset=sample", "--trainer.max_steps=1"]
FLAIR_CRF = ["--model=zoo.FlairCRF", "--model.backbone=null", "--model.byte_pairs=null"]
FLAIR_CRF += ["--model.language_models=[]", "--model.hidden_size=4"]


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """The names of the files that have been fetched, from a folder in place of Flair's site."""
    from gensim.models import KeyedVectors

    def download(url, path):
        names.append(url.rpartition("/")[2])
        shutil.copy(names[-1], path)

    table, names = KeyedVectors(2), []
    table.add_vectors(["idiot", "the"], [[1, 2], [3, 4]])
    table.save(TABLE, separately=["vectors"])
    monkeypatch.setattr(flair_extra, "download", download)
    monkeypatch.setattr("flair.cache_root", tmp_path / "flair")
    return names


def test_of_those_who_ask_at_once_one_downloads_and_all_get_the_whole_file(tmp_path):
    saves, others_wait = [], threading.Barrier(2)

    def save(url, path):
        saves.append(url)
        path.write_text("whole")

    def fetch(_):
        others_wait.wait()
        return flair_extra.fetch_once("url", tmp_path / "table", save)

    with ThreadPoolExecutor(2) as pool:
        assert [path.read_text() for path in pool.map(fetch, range(2))] == ["whole"] * 2
    assert saves == ["url"]


@pytest.mark.parametrize("fetched_by_flair", [False, True])
def test_a_file_that_was_cut_off_is_named(downloads, fetched_by_flair):
    StaticVectors.words("crawl")
    rows = Path("flair/embeddings", f"{TABLE}.vectors.npy")
    rows.write_bytes(rows.read_bytes()[:-4])
    if fetched_by_flair:
        Path(f"{rows}.sha256").unlink()
    with pytest.raises(InputError, match=f"(?si){rows} .*delete it"):
        StaticVectors.words("crawl")


def test_a_checkpoint_names_flairs_table_and_fetches_it_again(downloads):
    run(*FIT, *FLAIR_CRF, "--model.vectors=crawl", "--run_dir=run")
    assert downloads == [f"{TABLE}.vectors.npy", TABLE]
    stored = torch.load("run/best.ckpt")
    assert not [key for key in stored["state_dict"] if "frozen" in key]
    assert "idiot" not in str(stored["toxic_zoo"]["embeddings"])
    shutil.rmtree("flair")
    table = load_model("run").embeddings["vectors"].frozen.weight
    assert table.tolist() == [[1, 2], [3, 4], [0, 0]]


def test_a_checkpoint_names_a_published_file_and_holds_any_other(tmp_path, monkeypatch):
    monkeypatch.setenv("TOXIC_ZOO_DATA", str(tmp_path / "data"))
    for name, file in ("public", "crawl-300d-2M.vec"), ("own", "own.vec"):
        Path(file).write_text("idiot 1 2\nthe 3 4\n")
        run(*FIT, *FLAIR_CRF, "--model.vectors", file, "--run_dir", name)
        Path(file).unlink()
    load_model("own")
    assert "needs the vectors" in refusal("test", "--ckpt_path=public")
    (moved := tmp_path / "data/fasttext/crawl-300d-2M.vec").parent.mkdir(parents=True)
    for other in ("idiot 1 2\nthe 3 5\n", "fool 1 2\nthe 3 4\n"):
        moved.write_text(other)
        with pytest.raises(InputError, match="holds other vectors"):
            load_model("public")
    moved.write_text("idiot 1 2\nthe 3 4\n")
    assert load_model("public").embeddings["vectors"].frozen.weight[1].tolist() == [3, 4]


def test_a_checkpoint_cannot_have_a_pickle_opened():
    with pytest.raises(InputError, match="not public"):
        StaticVectors("x", {}, "mean", public={"name": "own.gensim", "checksum": "0"})
