"""The one DataModule."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

import torch
from lightning.pytorch import LightningDataModule
from torch.utils.data import DataLoader

from datamodules.batching import Batches, LengthBuckets, TrainingShares, WholePosts, run_seed
from datamodules.errors import InputError
from datamodules.examples import Example, Gold
from datamodules.io.downloads import CorpusStore
from datamodules.io.in_memory import save_rows
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from datamodules.mixture import Part
from datamodules.naming import check_name
from datamodules.splits import DATASETS, Splits
from datamodules.text.folding import check_language

# A path, or rows in memory. LightningCLI reads the signature, and must see only the path.
if TYPE_CHECKING:
    Posts = str | os.PathLike[str] | Iterable[Any]
else:
    Posts = str

_POSTS_AT_ONCE = 256


class Model(Protocol):
    """What the DataModule needs of a model."""

    default_batch_size: int

    @property
    def splits(self) -> Splits: ...

    def get_ready_to_fit(self) -> None: ...

    def featurize(self, examples: Sequence[Example]) -> Batches: ...


class ToxicDataModule(LightningDataModule):
    """Posts from a corpus or your files.

    A training batch holds the model's own features. Any other holds whole posts.

    Args:
        dataset: semeval2021, semeval2021-votes, olid, olid-b, olid-c, offenseval2020-en (or -ar,
            -da, -el, -tr), civil-comments, moderation or sample. By default the model's task
            decides.
        root: Where corpora lie or are downloaded to. By default $TOXIC_ZOO_DATA, else the cache.
        train: Your own training file: a table, or an annotation tool's export. In Python, this and
            the next three may also be a list of dicts, a pandas frame or a Hugging Face dataset.
        val: Your own validation file. Without one, a share of the training file is used.
        test: Your own test file.
        predict: A file of posts without gold, for `predict`. By default the test set.
        batch_size: Posts in a batch on each device, in place of `global_batch_size`.
        val_fraction: The share of train that becomes validation, where there is none.
        split_seed: The seed of that split.
        num_workers: Processes that load batches.
        fold: Hold this fold out of the training set, counting from 1. It is the validation set
            where there is no other.
        folds: How many folds there are.
        solid_rows: How many rows to sample for training and for validation, from a training file
            in SOLID's scored format.
        text_column: The column of your files that holds the posts, if it is not found.
        spans_column: The column that holds the spans.
        label_columns: One column of labels or classes, or several with a label each.
        id_column: The column that holds unique ids.
        encoding: The encoding of your files, such as cp1251. By default it is found.
        name: The name of your own corpus, for its leaderboard. By default that of its files.
        test_fraction: The share of your training file to hold out as the test set.
        language: The two-letter code of your posts' language, such as vi. By default en.
        fold_accents: Whether words that differ only in accents are one, to CharCNN and the leak
            filter. By default they are in English only.
        mixture: Corpora of the moderation dataset and files of your own, to train on together.
            `SOURCE:POSTS`, such as dynahate:5000, draws that many posts.
        global_batch_size: Posts in a batch on all devices together, so that the steps are the same
            on any number of them. By default that of the model's paper.
    """

    def __init__(
        self,
        dataset: str | None = None,
        root: str | None = None,
        train: Posts | None = None,
        val: Posts | None = None,
        test: Posts | None = None,
        predict: Posts | None = None,
        batch_size: int | None = None,
        val_fraction: float = 0.1,
        split_seed: int = 0,
        num_workers: int = 0,
        fold: int | None = None,
        folds: int = 5,
        solid_rows: tuple[int, int] = (100_000, 3_887),
        text_column: str | None = None,
        spans_column: str | None = None,
        label_columns: list[str] | str | None = None,
        id_column: str | None = None,
        encoding: str | None = None,
        name: str | None = None,
        test_fraction: float | None = None,
        language: str | None = None,
        fold_accents: bool | None = None,
        mixture: list[str] | None = None,
        global_batch_size: int | None = None,
    ) -> None:
        super().__init__()
        for flag, size in ("batch_size", batch_size), ("global_batch_size", global_batch_size):
            if size is not None and size < 1:
                raise InputError(f"{flag} must be at least 1, not {size}")
        if batch_size and global_batch_size:
            raise InputError("pass batch_size or global_batch_size, and not both")
        if not 0 < val_fraction < 1:
            raise InputError(f"val_fraction must lie between 0 and 1, not {val_fraction}")
        if test_fraction is not None and not 0 < test_fraction < 1:
            raise InputError(f"test_fraction must lie between 0 and 1, not {test_fraction}")
        if test_fraction and train is None:
            raise InputError("test_fraction divides a file of your own; pass it with --data.train")
        if mixture and train is not None:
            raise InputError("pass --data.train or --data.mixture; a mixture can list your file")
        if language is not None:
            check_language(language)
        if folds < 2 or not (fold is None or 1 <= fold <= folds):
            raise InputError(
                f"folds must be at least 2, and fold from 1 to it, not {fold} of {folds}"
            )
        if min(solid_rows) < 1:
            raise InputError(f"solid_rows must both be at least 1, not {list(solid_rows)}")
        if name is not None:
            check_name(name)
        self._options = FileOptions(text_column, spans_column, label_columns, id_column, encoding)
        files = {"train": train, "val": val, "test": test}
        optional = {
            "global_batch_size": global_batch_size,
            "name": name,
            "test_fraction": test_fraction,
            "language": language,
            "fold_accents": fold_accents,
            "mixture": [str(Part.parse(os.fspath(x))) for x in mixture] if mixture else None,
        }
        # What decides the posts that a run sees, and how many at a time. Checkpoints keep it.
        self.settings: dict[str, Any] = {
            "dataset": dataset,
            **{split: path for split, x in files.items() if (path := _as_path(x, split))},
            "batch_size": batch_size,
            "val_fraction": val_fraction,
            "split_seed": split_seed,
            "fold": fold,
            "folds": folds,
            "solid_rows": list(solid_rows),
            **self._options.as_settings(),
            **{key: value for key, value in optional.items() if value is not None},
        }
        self._predict, self._num_workers = _as_path(predict, "predict"), num_workers
        self._store = CorpusStore(root)
        self._splits: dict[Gold, Splits] = {}
        self._resumed_at = (0, 0)

    @property
    def global_batch_size(self) -> int:
        """How many posts a batch holds at most, on all devices together."""
        if per_device := self.settings["batch_size"]:
            return int(per_device * self._ranks[1])
        default = self._model.default_batch_size if self.trainer else _POSTS_AT_ONCE
        return int(self.settings.get("global_batch_size", default))

    @property
    def batch_size(self) -> int:
        """One device's share of them. Lightning's tuner reads and sets this."""
        return ceil(self.global_batch_size / self._ranks[1])

    @batch_size.setter
    def batch_size(self, size: int | None) -> None:
        self.settings["batch_size"] = size
        self.settings.pop("global_batch_size", None)

    def splits(self, gold: Gold) -> Splits:
        if gold not in self._splits:
            self._splits[gold] = Splits.from_settings(gold, self._store, self.settings)
        return self._splits[gold]

    def setup(self, stage: str) -> None:
        """Lightning calls this before the callbacks' `setup`, so they find the model's network."""
        if stage == "fit" and self.trainer is not None:
            self._model.get_ready_to_fit()

    def train_dataloader(self) -> DataLoader[Any]:
        batches = self._model.featurize(self._model.splits["train"])
        sampler = LengthBuckets(batches.lengths, self.global_batch_size, True, run_seed())
        sampler.steps_done = lambda: self._position()[1]
        sampler.set_epoch(self._position()[0])  # workers start before Lightning sets it
        return self._loader(TrainingShares(batches, *self._ranks), sampler, self._num_workers)

    def val_dataloader(self) -> DataLoader[Any]:
        return self._by_length(self._current_splits.decoder_validation)

    def test_dataloader(self) -> DataLoader[Any]:
        return self._by_length(self._current_splits["test"])

    def predict_dataloader(self) -> DataLoader[Any]:
        """Its posts keep their order. The model sorts each large batch by length itself."""
        posts: list[Example]
        if path := self._predict or self.settings.get("test"):
            posts = read_posts(path, Gold.NONE, self._options)
        elif self._current_splits.has_test:
            posts = self._current_splits["test"]
        else:
            raise InputError("there is nothing to predict; pass a file with --data.predict")
        rank, ranks = self._ranks
        size = max(self.global_batch_size, _POSTS_AT_ONCE * ranks)
        return self._loader(WholePosts(posts, rank, ranks), LengthBuckets([0] * len(posts), size))

    def state_dict(self) -> dict[str, Any]:
        return {"position": list(self._position())} if self.trainer else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._resumed_at = tuple(state_dict["position"])

    def _position(self) -> tuple[int, int]:
        """The epoch, and how many of its batches are done.

        A schedule asks for the loader before Lightning has restored its own counts.
        """
        assert self.trainer is not None
        loop: Any = self.trainer.fit_loop
        batches = loop.epoch_loop.batch_progress
        if not batches.total.ready:
            return self._resumed_at if self.trainer.ckpt_path else (0, 0)
        done = 0 if batches.is_last_batch else batches.current.processed
        return loop.epoch_progress.current.processed, done

    @property
    def _model(self) -> Model:
        if self.trainer is None:
            raise InputError("training batches are made by a model; pass both to Trainer.fit")
        return cast(Model, self.trainer.lightning_module)

    @property
    def _current_splits(self) -> Splits:
        """The model's. Without one, they have whatever gold the data has."""
        if self.trainer is not None:
            return self._model.splits
        dataset = DATASETS.get(self.settings["dataset"])
        return self.splits(dataset.gold if dataset else Gold.SPANS | Gold.LABELS)

    @property
    def _ranks(self) -> tuple[int, int]:
        """This process's rank, and how many there are."""
        return (self.trainer.global_rank, self.trainer.world_size) if self.trainer else (0, 1)

    def _by_length(self, posts: Sequence[Example]) -> DataLoader[Any]:
        sampler = LengthBuckets([len(post.text) for post in posts], self.global_batch_size)
        return self._loader(WholePosts(posts, *self._ranks), sampler)

    def _loader(self, batches: Any, sampler: LengthBuckets, workers: int = 0) -> DataLoader[Any]:
        """It has a generator of its own, so that opening it leaves the run's random state alone."""
        load = partial(
            DataLoader, batch_size=None, generator=torch.Generator(), num_workers=workers
        )
        if getattr(self.trainer, "overfit_batches", 0):  # Lightning would replace the sampler
            return load(cast(Any, list(sampler)), collate_fn=batches.__getitem__)
        return load(batches, sampler=sampler)


def _as_path(posts: Posts | None, split: str) -> str | None:
    """Rows in memory are saved first, so that the settings stay plain data."""
    if posts is None or isinstance(posts, str | os.PathLike):
        return str(Path(posts).expanduser().absolute()) if posts else None
    return str(save_rows(posts, split))
