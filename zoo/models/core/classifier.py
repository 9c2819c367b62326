"""The base of all post classifiers: from a logit per window to a label per post."""

from collections.abc import Iterable, Sequence

import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from datamodules.examples import Example
from datamodules.text.words import Word
from zoo.decoding.labelled import LabelledPost
from zoo.features.channels import Arrays
from zoo.features.windowed import ReadPost
from zoo.metrics.labels import score_labels
from zoo.models.core.base import MONITOR, ZooModel
from zoo.models.core.batches import Batch


class PostClassifier(ZooModel[LabelledPost]):
    """Its network gives the logit of OFF, [B].

    Each window of a long post trains on the post's label, and the post scores as its worst window.
    """

    task = "labels"

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        return {"offensive": np.full(len(words), example.offensive, dtype=np.float32)}

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        logits = self.network(batch).float()
        return {"loss": binary_cross_entropy_with_logits(logits, batch["offensive"][:, 0])}

    def read_words(self, batch: Batch) -> Batch:
        return {"scores": self.network(batch).float().sigmoid()[:, None].expand_as(batch["mask"])}

    def decode(self, read: Iterable[ReadPost]) -> list[LabelledPost]:
        return [LabelledPost(e, float(max(x.get("scores", [0])))) for e, _, x in read]

    def log_scores(self, stage: str) -> None:
        gold = [bool(post.example.offensive) for post in self.predictions]
        score = score_labels([post.offensive for post in self.predictions], gold)
        self.log(f"{stage}_f1", score.f1, prog_bar=True)
        self.log(f"{stage}_accuracy", score.accuracy)
        if stage == "val":
            self.log(MONITOR, score.f1)
