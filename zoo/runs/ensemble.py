"""Ensembles of run folders: the calibrated mean, and the record of an ensemble."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

import ensembles
from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Split, describe_posts
from datamodules.io.downloads import CorpusStore
from datamodules.io.predictions import SpanPredictions, write_span_predictions
from datamodules.splits import Splits
from datamodules.text.spans import to_offsets
from datamodules.text.words import split_words, tag_words
from zoo.decoding.selection import tune_decoder, tuning_labels
from zoo.metrics.spans import score_spans
from zoo.runs.record import (
    PREDICTION_FILES,
    Record,
    clear_results,
    environment,
    read_record,
    write_record,
)
from zoo.runs.scores import WordScores


class Runs:
    """Run folders that were tested on the same posts."""

    def __init__(self, folders: Sequence[Path], root: str | None = None) -> None:
        self.folders, self.root = folders, root
        self.records: list[Record] = []
        for folder in folders:
            if (record := read_record(folder)) is None:
                raise InputError(f"{folder} is no run folder; mean and --run_dir need run folders")
            if record.get("task") != "spans":
                raise InputError(f"{folder} is a classifier's run; toxic-zoo kfold averages those")
            self.records.append(record)
        self._shared_posts("test")

    def mean(self) -> tuple[SpanPredictions, Record]:
        """Calibrate each member and choose the decoder on validation, then decode the test set."""
        examples = self._gold("val")
        val, test = ([WordScores.read(f, split) for f in self.folders] for split in ("val", "test"))
        pairs = zip(examples, tuning_labels(examples), strict=True)
        toxic = [
            bool(tag) for e, offsets in pairs for tag in tag_words(split_words(e.text), offsets)
        ]
        fits = [ensembles.Calibration.fit(np.concatenate(member.scores), toxic) for member in val]
        val_scores, test_scores = (
            ensembles.mean([dict(zip(m.ids, m.scores, strict=True)) for m in members], fits)
            for members in (val, test)
        )
        decoder, _ = tune_decoder(examples, val[0].words, list(val_scores.values()))
        posts = zip(test[0].ids, test[0].words, strict=True)
        predictions = {name: to_offsets(decoder(words, test_scores[name])) for name, words in posts}
        return predictions, {"decoder": asdict(decoder), "calibrations": list(map(asdict, fits))}

    def save(
        self, folder: Path, predictions: Mapping[str, SpanPredictions], method: Record
    ) -> Record:
        """Score each kind of prediction, tuned and perhaps native, and write a run folder."""
        earlier = read_record(folder) or {}
        if earlier.get("model", "ensemble") != "ensemble":
            raise InputError(f"{folder} holds a model's run; choose another --run_dir")
        examples, first = self._gold("test"), self.records[0]
        gold = [example.offsets or () for example in examples]
        clear_results(folder)
        scores = {}
        for kind, offsets in predictions.items():
            write_span_predictions(folder / PREDICTION_FILES[kind], offsets)
            scores[kind] = score_spans([offsets[e.id] for e in examples], gold)._asdict()
        members = [
            {"name": path.resolve().name, "folder": _relative(path, folder)}
            | {key: record.get(key) for key in ("run_id", "model", "embeddings", "extra_data")}
            for path, record in zip(self.folders, self.records, strict=True)
        ]
        sources = sorted(
            {x.get("trained_on") or x["dataset"] for x in self.records} - {first["dataset"]}
        )
        record = {
            "model": "ensemble",
            "task": first["task"],
            "dataset": first["dataset"],
            **({"trained_on": ", ".join(sources)} if sources else {}),
            "config": method,
            "members": members,
            "data": {"settings": first["data"]["settings"], "test": first["data"]["test"]},
            "scores": {"test": scores},
            "times_scored_on_test": earlier.get("times_scored_on_test", 0) + 1,
            **environment(),
        }
        write_record(folder, record)
        return record

    def _shared_posts(self, split: Split) -> Record:
        described = [record["data"].get(split) for record in self.records]
        for folder, posts in zip(self.folders, described, strict=True):
            if posts is None:
                command = "validate" if split == "val" else split
                raise InputError(f"{folder} has no {split} scores; run lightning {command} for it")
            if posts != described[0]:
                raise InputError(f"{folder} covers other {split} posts than {self.folders[0]}")
        return dict(described[0])

    def _gold(self, split: Split) -> list[Example]:
        expected = self._shared_posts(split)
        splits = Splits.from_settings(
            Gold.SPANS, CorpusStore(self.root), self.records[0]["data"]["settings"]
        )
        examples = splits.tuning if split == "val" else splits[split]
        if describe_posts(examples) != expected:
            raise InputError(
                f"the {split} set on disk is not the one that the members were scored on"
            )
        return examples


def _relative(member: Path, ensemble: Path) -> str:
    """So that the folders can move together."""
    return Path(os.path.relpath(member.resolve(), ensemble.resolve())).as_posix()
