"""A bundle, k folds or an ensemble as a model, so that `test` and `predict` can take it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import zoo
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.scored import ScoredPost
from zoo.models.core.ancestry import inherited
from zoo.models.core.base import ZooModel
from zoo.pretrained import locate_run, name_of_run
from zoo.runs.record import Record, environment, read_record

_OF_AN_EVALUATION = {"format", "data", "scores", "learned", "tested_with", "posts_per_second"}


class DetectorModel(ZooModel):
    """Answers as `zoo.load(source)` does.

    Args:
        source: A bundle, or the folder of k folds or of an ensemble.
    """

    default_batch_size = 256
    default_epochs = 0
    trains = False

    class Settings(ZooModel.Settings):
        source: str

    settings: Settings

    def __init__(self, source: str) -> None:
        self.detector = zoo.load(source)
        self.gold = self.detector.full_task.gold
        super().__init__(source=source)
        self.task, self.history = self.detector.full_task, inherited([source], CorpusStore())

    def get_ready_to_fit(self) -> None:
        raise InputError(f"{self.settings.source} is only for scoring")

    def describe(self) -> Record:
        """Its version stands for its weights. A shipped one has its published run's facts."""
        own = {"run_id": self.detector.version, "model": self.settings.source, **environment()}
        run = locate_run(self.settings.source)
        published = (read_record(run) or {}) if name_of_run(run) else {}
        return own | {key: published[key] for key in published.keys() - _OF_AN_EVALUATION}

    def score(self, examples: Sequence[Example], *_: Any, **__: Any) -> list[ScoredPost]:
        posts = self.detector.scored_posts(example.text for example in examples)
        return [replace(x, example=y, tags=None) for x, y in zip(posts, examples, strict=True)]

    def decode(self, posts: list[ScoredPost]) -> list[ScoredPost]:
        return posts
