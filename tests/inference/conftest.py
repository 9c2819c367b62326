import json

import pytest

import zoo
from tests.helpers import run


@pytest.fixture(scope="session")
def checkpoint(workshop):
    """A tagger with context, whose windows hold 62 subwords."""
    return workshop.trained("ToxicRoBERTa") / "best.ckpt"


@pytest.fixture(scope="session")
def word_list(workshop):
    """A bundle that flags "idiot" and "moron" wherever they stand, and no civil word."""
    folder = workshop.folder / "word-list"
    run("export", workshop.trained("Lexicon"), folder, "--threshold=0.5")
    return folder


@pytest.fixture(scope="session")
def bundles(workshop, checkpoint):
    folders = {name: workshop.folder / name for name in ("fp32", "int8")}
    zoo.load(checkpoint).save(folders["fp32"])
    zoo.load(folders["fp32"]).save(folders["int8"], int8=True)
    return folders


@pytest.fixture
def detect(word_list):
    """The objects that the command prints."""

    def objects(*flags):
        printed = run("detect", "--model", word_list, *flags).out
        return [json.loads(line) for line in printed.splitlines()]

    return objects
