"""Seeded ways to hold a part of the training set out."""

import random
from collections import defaultdict
from collections.abc import Sequence

from datamodules.errors import InputError
from datamodules.examples import Example


def split_off(
    examples: Sequence[Example], fraction: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """A seeded split into train and validation, stratified. Equal texts stay on one side."""
    held: set[str] = set()
    for texts in _strata(examples):
        count = min(len(texts) - 1, max(1, round(fraction * len(texts))))
        held.update(random.Random(seed).sample(texts, count))
    if not held:
        raise InputError(
            f"{len(examples)} posts are too few to split; add more, or pass --data.val"
        )
    return _apart(examples, held)


def split_fold(
    examples: Sequence[Example], fold: int, folds: int, seed: int
) -> tuple[list[Example], list[Example]]:
    """The rest, and one fold of a seeded, stratified partition. Folds count from 1."""
    generator = random.Random(seed)
    texts = [x for stratum in _strata(examples) for x in generator.sample(stratum, len(stratum))]
    if len(texts) < folds:
        raise InputError(f"{len(texts)} different posts are too few for {folds} folds")
    return _apart(examples, set(texts[fold - 1 :: folds]))


def _strata(examples: Sequence[Example]) -> list[list[str]]:
    strata: dict[str | bool, list[str]] = defaultdict(list)
    for text, stratum in {example.text: _stratum(example) for example in examples}.items():
        strata[stratum].append(text)
    return list(strata.values())


def _stratum(example: Example) -> str | bool:
    """A post's class, or else whether anything about it is toxic."""
    if example.exclusive and example.labels:
        return max(example.labels, key=example.labels.__getitem__)
    return bool(example.spans) or any(value >= 0.5 for value in example.labels.values())


def _apart(examples: Sequence[Example], held: set[str]) -> tuple[list[Example], list[Example]]:
    return [e for e in examples if e.text not in held], [e for e in examples if e.text in held]
