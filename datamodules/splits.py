"""Where each split comes from: a named dataset, the user's files, or a seeded share of train."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from operator import attrgetter
from pathlib import Path
from typing import Any, Self, get_args

from datamodules.attributes import attribute_named
from datamodules.corpora.auxiliary import Unlabelled, read_unlabelled
from datamodules.corpora.corpus import Corpus
from datamodules.corpora.solid import is_scored, read_scored
from datamodules.corpora.table import DATASETS, MIXABLE, held_out_texts
from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema, Split, describe_posts
from datamodules.history import History, UnknownHistoryError, copy_keys
from datamodules.holdout import Draw, Parts, divide, draw_evenly, draw_fold, draw_share
from datamodules.io.downloads import CorpusStore
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from datamodules.io.textfiles import TextFile
from datamodules.mixture import Part, read_mixture
from datamodules.naming import name_after
from datamodules.text.folding import Folding, folding_for
from datamodules.text.leaks import LeakFilter

__all__ = ["DATASETS", "Splits"]

log = logging.getLogger(__name__)

_DEFAULT_DATASETS = {Gold.LABELS: "olid", Gold.SPANS | Gold.LABELS: "moderation"}
_DIVISION = ("val_fraction", "test_fraction", "split_seed", "fold", "folds", "solid_rows")


@dataclass
class Splits:
    """Reads each split on first use. A file takes the place of the dataset's split.

    `trained_schema` names the labels of a model that is trained already. Validation and test files
    are read by it, and otherwise by the training file's. Its `history` keeps what it has learned
    out of the splits that are drawn.
    """

    gold: Gold
    store: CorpusStore
    dataset: str | None = None
    files: dict[Split, str] = field(default_factory=dict)
    val_fraction: float = 0.1
    split_seed: int = 0
    fold: int | None = None
    folds: int = 5
    solid_rows: Sequence[int] = (100_000, 3_887)
    options: FileOptions = field(default_factory=FileOptions)
    own_name: str | None = None
    test_fraction: float | None = None
    own_language: str | None = None
    fold_accents: bool | None = None
    trained_schema: Schema | None = None
    mixture: Sequence[str] = ()
    history: History = field(default_factory=History)

    def __post_init__(self) -> None:
        if self.dataset is None and "train" not in self.files:
            self.dataset = _DEFAULT_DATASETS.get(self.gold, "semeval2021")
        suitable = [
            name for name, dataset in DATASETS.items() if self.gold & dataset.gold or not self.gold
        ]
        if self.dataset is not None and self.dataset not in suitable:
            wanted = " or ".join(str(gold.name).lower() for gold in self.gold) or "posts"
            raise InputError(
                f"there is no dataset {self.dataset!r} with {wanted}; "
                f"choose {', '.join(suitable)}, or pass your own file with --data.train"
            )
        self._read: dict[Split, list[Example]] = {}
        self._opened: dict[Split, TextFile] = {}
        self._divided: dict[History, Parts] = {}

    @classmethod
    def from_settings(cls, gold: Gold, store: CorpusStore, settings: Mapping[str, Any]) -> Self:
        """From arguments named as the DataModule's."""
        files = {split: settings[split] for split in get_args(Split) if settings.get(split)}
        division = {key: settings[key] for key in _DIVISION if key in settings}
        options = FileOptions.from_settings(settings)
        return cls(
            gold,
            store,
            settings.get("dataset"),
            files,
            **division,
            options=options,
            own_name=settings.get("name"),
            own_language=settings.get("language"),
            fold_accents=settings.get("fold_accents"),
            mixture=settings.get("mixture") or (),
        )

    @property
    def name(self) -> str:
        """The dataset that is scored on: a public one, or the user's under its own name."""
        if self.dataset and not self.files.keys() - {"train"}:
            return self._corpus.scored_as or self.dataset
        path = self.files.get("test") or self.files.get("val") or self.files["train"]
        return self.own_name or name_after(path)

    @property
    def training_set(self) -> str:
        if "train" in self.files:
            return self.own_name or name_after(self.files["train"])
        if self.mixture:
            return "mixture"
        return self._corpus.trained_as or str(self.dataset)

    @property
    def _corpus(self) -> Corpus:
        return DATASETS[str(self.dataset)]

    @property
    def language(self) -> str:
        return self.own_language or (self._corpus.language if self.dataset else "en")

    @property
    def folding(self) -> Folding:
        return folding_for(self.language, self.fold_accents)

    @property
    def has_test(self) -> bool:
        return self._has("test") or bool(self.test_fraction)

    def __getitem__(self, split: Split) -> list[Example]:
        if split == "test" and not self.has_test:
            raise InputError("this run has no test set; pass one with --data.test")
        if split != "train" and self._has(split):
            return self._whole(split)
        posts: list[Example] = getattr(self.parts, split)
        if not posts:
            whole, way_out = self._whole("train"), f"add more, or pass others with --data.{split}"
            learned = len(self.history.learned_among(whole))
            known = f", of which the weights have learned {learned}," if learned else ""
            raise InputError(f"{len(whole)} posts{known} are too few to split; {way_out}")
        return posts

    def source_of(self, split: Split) -> list[Example]:
        """The posts that a split is, or is drawn from."""
        return self._whole(split if self._has(split) else "train")

    @property
    def decoder_validation(self) -> list[Example]:
        return self.marked_for_decoder(self["val"])

    def marked_for_decoder(self, validation: list[Example]) -> list[Example]:
        """Say which validation posts choose a decoder. For SemEval, the test-like ones do."""
        if self.dataset and self._corpus.for_decoder and "val" not in self.files:
            return self._corpus.for_decoder(self.store, validation)
        return validation

    @property
    def parts(self) -> Parts:
        """What is trained on, and what is held out of the training set."""
        if self.history not in self._divided:
            self._divided[self.history] = self._divide()
        return self._divided[self.history]

    def history_after_training(self) -> History:
        train, val, test = map(copy_keys, self.parts)
        history = self.history | History(train, val, test)
        if history.first_draw is not None:
            history = replace(history, first_draw=describe_posts(self.parts.train))
        self._divided[history] = self.parts
        return history

    @property
    def is_pooled(self) -> bool:
        """Whether train is put together from several corpora, which takes a while."""
        return "train" not in self.files and bool(self.mixture or self._corpus.pooled)

    @cached_property
    def leak_filter(self) -> LeakFilter:
        return LeakFilter(self._held_out, self.folding)

    @cached_property
    def made_text_filter(self) -> LeakFilter:
        """For text that is generated beside the moderation corpora, also all that those lose."""
        sources = {Part.parse(entry).source for entry in self.mixture}
        if self.training_set != "moderation" and sources.isdisjoint(MIXABLE):
            return self.leak_filter
        return LeakFilter([*self._held_out, *held_out_texts(self.store)], self.folding)

    @property
    def _held_out(self) -> list[str]:
        posts = self["val"] + (self["test"] if self.has_test else [])
        if self.dataset and self._corpus.part_of:
            posts += DATASETS[self._corpus.part_of].read(self.store, "test")
        return [post.text for post in posts]

    def unlabelled(self, source: str | None, min_toxicity: float, limit: int | None) -> Unlabelled:
        """Text for self-training, without the posts of any split."""
        source = str(source or ("sample" if self.dataset == "sample" else "toxic_spans_raters"))
        return self._auxiliary_text(source, min_toxicity=min_toxicity, limit=limit)

    def civil(self, source: str) -> Unlabelled:
        """Text to learn as harmless. A table's rows count only if their toxicity, if any, is 0."""
        return self._auxiliary_text(str(source), min_toxicity=0, max_toxicity=0)

    def _auxiliary_text(self, source: str, **choice: Any) -> Unlabelled:
        known, encoding = (example.text for example in self["train"]), self.options.encoding
        return read_unlabelled(
            self.store, [source], self.leak_filter, known, encoding=encoding, **choice
        )

    @property
    def has_validation(self) -> bool:
        """Whether validation is a set of its own, and no share of train."""
        return self._has("val")

    def _has(self, split: Split) -> bool:
        return split in self.files or bool(self.dataset and self._corpus.has(self.store, split))

    def _divide(self) -> Parts:
        posts, seed, history = self._whole("train"), self.split_seed, self.history
        draw_val: Draw | None = partial(draw_share, share=self.val_fraction, seed=seed)
        if self.fold is not None:
            draw_val = partial(draw_fold, fold=self.fold, folds=self.folds, seed=seed)
        elif self.has_validation:
            draw_val = None
        elif self._samples_train:
            draw_val = partial(draw_evenly, share=self.solid_rows[1] / sum(self.solid_rows))
        share = self.test_fraction
        draw_test = partial(draw_share, share=share, seed=seed) if share else None
        if history.first_draw is not None and (draw_val or draw_test):
            key = attrgetter("id" if self._samples_train and self.fold is None else "text")
            parts = divide(posts, draw_val, draw_test, History(), key)
            if history.first_draw in ({}, describe_posts(parts.train)):
                return parts
            if not history.learned:
                raise UnknownHistoryError(
                    "--data.train holds other posts than this run was started with, and the run "
                    "does not say which it learned; fit again, or pass --data.val or --data.test"
                )
        return divide(posts, draw_val, draw_test, history)

    @cached_property
    def _samples_train(self) -> bool:
        return "train" in self.files and self._is_scored("train")

    def _is_scored(self, split: Split) -> bool:
        return self.gold == Gold.LABELS and is_scored(self._file(split), self.options)

    def _file(self, split: Split) -> TextFile:
        if split not in self._opened:
            self._opened[split] = TextFile(self.files[split], self.options.encoding)
        return self._opened[split]

    def _whole(self, split: Split) -> list[Example]:
        if split not in self._read:
            self._read[split] = self._read_split(split)
        return self._read[split]

    def _read_split(self, split: Split) -> list[Example]:
        if split == "train" and self.mixture:
            return self._without_own_held_out(self._read_mixture())
        if split not in self.files:
            posts = self._corpus.read(self.store, split)
            return (
                self._without_own_held_out(posts)
                if split == "train" and self._corpus.pooled
                else posts
            )
        if split == "train" and self._samples_train:
            size = self.solid_rows[0] if self.has_validation else sum(self.solid_rows)
            return read_scored(self._file(split), size, self.split_seed, self.options)
        if split != "train" and self._is_scored(split):
            return read_scored(self._file(split), options=self.options)
        like = self._training_labels() if split != "train" else self._aliased_schema
        return read_posts(self._file(split), self.gold, self.options, like=like)

    def _read_mixture(self) -> list[Example]:
        def read_file(path: str) -> list[Example]:
            return read_posts(path, self.gold, self.options, like=self._aliased_schema)

        return read_mixture(self.store, list(map(Part.parse, self.mixture)), read_file)

    @property
    def _aliased_schema(self) -> Schema | None:
        """The trained model's, if it knows an attribute by another name, which its files keep."""
        labels = self.trained_schema.labels if self.trained_schema else ()
        is_aliased = any(attribute_named(name) not in (name, None) for name in labels)
        return self.trained_schema if is_aliased and Gold.SPANS in self.gold else None

    def _training_labels(self) -> Schema | None:
        if self.trained_schema and self.trained_schema.labels:
            return self.trained_schema
        is_at_hand = "train" in self.files and Path(self.files["train"]).expanduser().is_file()
        if Gold.LABELS not in self.gold or not is_at_hand or self._samples_train:
            return None
        return Schema.of(self._whole("train"))

    def _without_own_held_out(self, pool: list[Example]) -> list[Example]:
        """The corpus's reader knows only the official held-out posts, and not the user's."""
        if not self.files:
            return pool
        own = (post.text for split in self.files for post in self._whole(split))
        held_out = LeakFilter(own, self.folding)
        kept = [post for post in pool if not held_out.leaks(post.text)]
        log.info("The leak filter removed %d more posts for your files", len(pool) - len(kept))
        if not kept:
            raise InputError("every training post is in --data.val or --data.test; pass fewer")
        return kept
