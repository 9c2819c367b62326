"""Where each split comes from: a named dataset, the user's files, or a seeded share of train."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self, get_args

from datamodules.corpora.olid import read_olid
from datamodules.corpora.sample import read_sample
from datamodules.corpora.semeval import read_semeval, with_strict_labels
from datamodules.downloads import CorpusStore
from datamodules.errors import InputError
from datamodules.examples import Example, Split, Task, split_off
from datamodules.leaks import LeakFilter
from datamodules.posts import read_posts


class Dataset(NamedTuple):
    read: Callable[[CorpusStore, Split], list[Example]]
    tasks: tuple[Task, ...]
    has_validation: bool = True


DATASETS = {
    "semeval2021": Dataset(read_semeval, ("spans",)),
    "olid": Dataset(read_olid, ("labels",), has_validation=False),
    "sample": Dataset(read_sample, ("spans", "labels")),
}
_DEFAULT_DATASET = {"spans": "semeval2021", "labels": "olid"}


@dataclass
class Splits:
    """Reads each split on first use. A file takes the place of the dataset's split."""

    task: Task
    store: CorpusStore
    dataset: str | None = None
    files: dict[Split, str] = field(default_factory=dict)
    val_fraction: float = 0.1
    split_seed: int = 0

    def __post_init__(self) -> None:
        if self.dataset is None and "train" not in self.files:
            self.dataset = _DEFAULT_DATASET[self.task]
        suitable = [name for name, dataset in DATASETS.items() if self.task in dataset.tasks]
        if self.dataset is not None and self.dataset not in suitable:
            raise InputError(
                f"there is no dataset {self.dataset!r} with {self.task}; "
                f"choose {' or '.join(suitable)}, or pass your own file with --data.train"
            )
        self._read: dict[Split, list[Example]] = {}

    @classmethod
    def from_settings(cls, task: Task, store: CorpusStore, settings: Mapping[str, Any]) -> Self:
        """From arguments named as the DataModule's."""
        files = {split: settings[split] for split in get_args(Split) if settings.get(split)}
        division = {key: settings[key] for key in ("val_fraction", "split_seed") if key in settings}
        return cls(task, store, settings.get("dataset"), files, **division)

    @property
    def name(self) -> str:
        return "custom" if self.files or self.dataset is None else self.dataset

    @property
    def has_test(self) -> bool:
        return self.dataset is not None or "test" in self.files

    def __getitem__(self, split: Split) -> list[Example]:
        if split == "test" and not self.has_test:
            raise InputError("this run has no test set; pass one with --data.test")
        if split == "test" or self._has_validation:
            return self._whole(split)
        return self._divided_train[split == "val"]

    @cached_property
    def tuning(self) -> list[Example]:
        """Validation, with strict labels where the corpus has its raters' votes."""
        if self.dataset == "semeval2021" and "val" not in self.files:
            return with_strict_labels(self.store, self["val"])
        return self["val"]

    @cached_property
    def leak_filter(self) -> LeakFilter:
        held_out = self["val"] + (self["test"] if self.has_test else [])
        return LeakFilter(example.text for example in held_out)

    @property
    def _has_validation(self) -> bool:
        return "val" in self.files or bool(self.dataset and DATASETS[self.dataset].has_validation)

    @cached_property
    def _divided_train(self) -> tuple[list[Example], list[Example]]:
        return split_off(self._whole("train"), self.val_fraction, self.split_seed)

    def _whole(self, split: Split) -> list[Example]:
        if split not in self._read:
            if split in self.files:
                self._read[split] = read_posts(self.files[split], self.task)
            else:
                self._read[split] = DATASETS[str(self.dataset)].read(self.store, split)
        return self._read[split]
