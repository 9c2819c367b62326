"""Accents and the Turkish i, in CharCNN's spelling and in the leak filter."""

import unicodedata
from dataclasses import asdict
from pathlib import Path

import pytest

from datamodules.examples import Gold
from datamodules.splits import Splits
from datamodules.text.folding import folding_for
from datamodules.text.leaks import normal_form
from tests.helpers import write_table
from zoo.features.ngrams import CharacterNGrams


@pytest.mark.parametrize(
    ("language", "one", "other", "alike"),
    [
        ("en", "idiöt", "IDIOT", True),
        ("vi", "ngu", "ngủ", False),
        ("vi", "đi", "di", False),
        ("vi", "NGỦ", unicodedata.normalize("NFD", "ngủ"), True),
        ("vi", "IM", "im", True),
        ("tr", "sık", "şık", False),
        ("tr", "SIK", "sik", False),
        ("tr", "SIK", "sık", True),
        ("tr", "İYİ", "iyi", True),
        ("hi", "कम", "काम", False),
    ],
)
def test_which_words_are_one(language, one, other, alike):
    folding = folding_for(language, None)
    assert (normal_form(one, folding) == normal_form(other, folding)) == alike
    stored = asdict(CharacterNGrams.learn([one, other] * 2, 100, 3, folding))
    first, second = CharacterNGrams(**stored).rows([one, other])
    assert first.any() and (first == second).all() == alike


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({}, ["bàn"]),
        ({"language": "vi"}, ["nó ngủ", "bàn", "bán"]),
        ({"fold_accents": False}, ["nó ngủ", "bàn", "bán"]),
    ],
)
def test_unlabelled_text_that_differs_in_accents(settings, kept):
    write_table(Path("posts.csv"), ["text", "spans"], [("nó ngu", "[]")])
    Path("more.txt").write_text("Nó ngu!\nnó ngủ\nbàn\nbán\nBÁN", "utf-8")
    files = {"train": "posts.csv", "val": "posts.csv"}
    splits = Splits.from_settings(Gold.SPANS, None, files | settings)
    assert splits.unlabelled("more.txt", 0, None).texts == kept
