"""Other people's trained models from transformers, to score beside the zoo's. They do not train."""

import logging
from collections.abc import Mapping
from typing import ClassVar, Literal, cast

import torch

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Gold, Schema, Split
from datamodules.io.storage import fingerprint
from datamodules.text.words import Tag
from zoo.decoding.decoders import ThresholdDecoder
from zoo.embeddings.embedding import Pooling, WordEmbedding, pool_pieces
from zoo.embeddings.published_head import Activation, Head, PublishedHead
from zoo.features.featurizer import channel_part
from zoo.models.core.base import ZooModel
from zoo.models.core.batches import Batch
from zoo.runs.record import Record, environment
from zoo.tasks import task_for

log = logging.getLogger(__name__)

# BIO, BIOES and BILOU
_OPENING, _CONTINUING = ("B-", "S-", "U-"), ("I-", "E-", "L-")


class HubModel(ZooModel):
    """A model that is whole without a checkpoint. It is loaded when scoring starts."""

    default_batch_size = 16
    default_epochs = 0
    trains = False
    head: ClassVar[Head]
    network: PublishedHead

    class Settings(ZooModel.Settings):
        name: str
        toxic_labels: list[str] | str | None
        threshold: float
        activation: Activation | None

    settings: Settings

    def get_ready_to_fit(self) -> None:
        raise InputError(
            f"zoo.{type(self).__name__} is only for scoring; to fine-tune {self.settings.name}, "
            "pass it to another model as --model.backbone"
        )

    def setup(self, stage: str) -> None:
        s = self.settings
        if not self.embeddings:
            self.decoder = ThresholdDecoder(s.threshold)
            self.assemble({"encoder": PublishedHead(s.name, self.head, s.activation)})

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        self.network = cast(PublishedHead, embeddings["encoder"])

    def describe(self) -> Record:
        """Its revision stands for its weights."""
        network = super().describe()
        run_id = fingerprint(network["backbone"], dict(self.hparams))[:32]
        return {"run_id": run_id, "model": f"zoo.{type(self).__name__}", **network, **environment()}

    def labels_called(self, names: list[str] | str | None) -> set[str]:
        """The model's labels that these names mean. TOXIC also means B-TOXIC and I-TOXIC."""
        labels, found = self.network.labels, set[str]()
        listing = f"{self.settings.name} has the labels {', '.join(labels):.500}"
        if not names and len(labels) > 1:
            raise InputError(f"{listing}\nSay which are toxic with --model.toxic_labels")
        for name in [names] if isinstance(names, str) else names or labels:
            spellings = {name, *(prefix + name for prefix in _OPENING + _CONTINUING)}
            if spellings.isdisjoint(labels):
                raise InputError(f"there is no label {name!r}; {listing}")
            found |= spellings.intersection(labels)
        return found

    def toxic_labels(self) -> set[str]:
        toxic = self.labels_called(self.settings.toxic_labels)
        if self.network.activation == "softmax" and toxic == set(self.network.labels):
            raise InputError(
                "a post has one of the model's classes, so not all can be toxic; name fewer, or "
                "pass --model.activation sigmoid if its labels are independent"
            )
        return toxic


class HubTagger(HubModel):
    """A token classifier. A word's score is the probability that its label is a toxic one.

    Args:
        name: A hub name, name@revision or a folder.
        toxic_labels: Which of its labels are toxic. TOXIC also means B-TOXIC and I-TOXIC.
        threshold: The score from which the tuned decoding flags a word. The native decoding
            takes the likeliest label.
        subwords: Whether a word takes the labels of its first token, or the mean of all.
        activation: What turns logits into probabilities. By default the model's config decides.
    """

    gold = Gold.SPANS
    head = "TokenClassification"

    class Settings(HubModel.Settings):
        subwords: Literal["first", "mean"]

    settings: Settings

    def __init__(
        self,
        name: str,
        toxic_labels: list[str] | str | None = None,
        threshold: float = 0.5,
        subwords: Literal["first", "mean"] = "first",
        activation: Activation | None = None,
    ) -> None:
        super().__init__(
            name=name,
            toxic_labels=toxic_labels,
            threshold=threshold,
            subwords=subwords,
            activation=activation,
        )

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        super().build(embeddings)
        toxic, labels = self.toxic_labels(), self.network.labels
        # A span's first word and its others are of one kind, whichever of them the user named.
        self._toxic = self.labels_called([_without_prefix(label) for label in toxic])
        tags = [_tag_of(label) if label in self._toxic else Tag.OUTSIDE for label in labels]
        self._tags = torch.tensor(tags)

    def outputs(self, batch: Batch) -> Batch:
        inputs, mask = channel_part(batch, "encoder"), batch["mask"]
        tokens = self.network(inputs)
        pooling: Pooling = "ends" if self.settings.subwords == "first" else "mean"
        words = pool_pieces(tokens, inputs, mask, pooling)[:, :, : tokens.shape[2]]
        scores, tags = self.network.any_of(words, self._toxic), self._tags.to(words.device)
        if self.network.activation == "softmax":
            flagged = scores > 0  # a word that gave no token has no label
        else:
            words, flagged = words * (tags != Tag.OUTSIDE), scores > 0.5
        return {"scores": scores, "tags": tags[words.argmax(2)] * flagged}


class HubClassifier(HubModel):
    """A sequence classifier. A long post scores as its highest window.

    Args:
        name: A hub name, name@revision or a folder.
        toxic_labels: Which of its labels mean that a post is offensive.
        labels: For data with several labels or classes, in place of `toxic_labels`: the data's
            name for each of the model's, as '{obscene: profanity, insult: insult}'.
        threshold: The score from which a label applies.
        activation: What turns logits into probabilities. By default the model's config decides.
    """

    gold = Gold.LABELS
    head = "SequenceClassification"

    class Settings(HubModel.Settings):
        labels: dict[str, str] | None

    settings: Settings

    def __init__(
        self,
        name: str,
        toxic_labels: list[str] | str | None = None,
        labels: dict[str, str] | None = None,
        threshold: float = 0.5,
        activation: Activation | None = None,
    ) -> None:
        super().__init__(
            name=name,
            toxic_labels=toxic_labels,
            labels=labels,
            threshold=threshold,
            activation=activation,
        )
        if labels and toxic_labels:
            raise InputError("pass --model.toxic_labels or --model.labels, and not both")

    def setup(self, stage: str) -> None:
        super().setup(stage)
        if not self.settings.labels:
            self._sources = {OFFENSIVE: self.toxic_labels()}
            return
        self._sources = {}
        for own, name in self.settings.labels.items():
            self._sources.setdefault(name, set()).update(self.labels_called(own))
        exclusive = self.network.activation == "softmax"
        if stage != "predict":
            exclusive = self._gold_schema("test" if stage == "test" else "val").exclusive
        self.task = task_for(self.gold, Schema((), tuple(self._sources), exclusive))

    def outputs(self, batch: Batch) -> Batch:
        posts = self.network(channel_part(batch, "encoder"))
        scores = [self.network.any_of(posts, labels) for labels in self._sources.values()]
        # Classes are rescaled to sum to 1, which needs one of them to be above 0.
        return {"labels": torch.stack(scores, 1).clamp(min=1e-12)}

    def _gold_schema(self, split: Split) -> Schema:
        splits = self.splits
        splits.trained_schema = None  # the model takes the data's labels
        schema = Schema.of(splits[split])
        if unanswered := [name for name in schema.labels if name not in self._sources]:
            log.warning("--model.labels leaves out %s, which is never found", ", ".join(unanswered))
        return schema


def _without_prefix(label: str) -> str:
    return label[2:] if label.startswith(_OPENING + _CONTINUING) else label


def _tag_of(label: str) -> Tag:
    return Tag.BEGIN if label == "B" or label.startswith(_OPENING) else Tag.INSIDE
