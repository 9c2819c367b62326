"""The base of all post classifiers."""

from torch import Tensor

from datamodules.errors import InputError
from datamodules.examples import Gold, Schema
from losses.classification import label_loss
from zoo.models.core.base import ZooModel
from zoo.models.core.batches import Batch


class PostClassifier(ZooModel):
    """Its network gives a logit for each label or class, [B, `label_count`].

    With OFF as the only label, [B] will do. Each window of a long post trains on the post's labels.
    """

    gold = Gold.LABELS

    @property
    def label_count(self) -> int:
        return len(self.task.schema.labels)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        return {"loss": post_loss(self._logits(batch), batch, self.task.schema)}

    def outputs(self, batch: Batch) -> Batch:
        return label_probabilities(self._logits(batch), self.task.schema)

    def _logits(self, batch: Batch) -> Tensor:
        logits: Tensor = self.network(batch)
        logits = logits[:, None] if logits.dim() == 1 else logits
        if logits.shape[1] != self.label_count:
            raise InputError(
                f"the data has {self.label_count} labels or classes, and the network gives "
                f"{logits.shape[1]} logits; build it with self.label_count outputs"
            )
        return logits


def post_loss(logits: Tensor, batch: Batch, schema: Schema) -> Tensor:
    return label_loss(logits, batch["label_values"], batch["labels_known"], schema.exclusive)


def label_probabilities(logits: Tensor, schema: Schema) -> Batch:
    return {"labels": logits.float().softmax(1) if schema.exclusive else logits.float().sigmoid()}
