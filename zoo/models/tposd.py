"""TPOSD: transfer learning and prediction consistency (Pouran Ben Veyseh et al. 2022)."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from datamodules.corpora.auxiliary import read_sentiment
from datamodules.corpora.sentiment import SENTIMENTS
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.splits import Splits
from datamodules.text.words import Tag, Word
from losses.opinion import gate_regulariser, neutrality_loss
from losses.tagging import balanced_weights, word_cross_entropy
from losses.transport import Consistency, consistency_loss
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.embeddings.vectors import StaticVectors
from zoo.features.channels import Arrays
from zoo.features.featurizer import channel_part
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_max
from zoo.layers.recurrent import BiLSTM
from zoo.models.core.backbones import load_encoder
from zoo.models.core.batches import Batch
from zoo.models.core.checkpoint import Checkpoint
from zoo.models.core.pretraining import FEWEST_ROWS, Helper
from zoo.models.core.ranks import whole_batch
from zoo.models.core.raters import LearnsFromRaters
from zoo.models.core.settings import FromCheckpoint, NotNegative, Positive, Shaping, Share, Size
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.core.tagger import with_kind_loss
from zoo.tasks import Task

NEUTRAL = SENTIMENTS.index("neutral")
_NEARLY_OPEN = 2  # a logit, for a gate of 0.88


class SentimentModel(Helper):
    """P'(.|S') = FF(MAX_POOL(BiLSTM(X'))): word vectors [B, N, D] to logits [B, 3]."""

    subject, classes = "sentiment", len(SENTIMENTS)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.head(masked_max(self.lstm(vectors, mask), mask))
        return logits


class TPOSDOutput(NamedTuple):
    logits: Tensor  # of P(.|D, w), [B, N, 3]
    states: Tensor  # H, [B, N, 2 * hidden]
    gates: Tensor  # A, [B, N]


class TPOSDNetwork(nn.Module):
    """X = BERT(D);  H = BiLSTM(X);  P = softmax(W1 (W2 h + b1) + b2);  a = sigmoid(FF(h))."""

    def __init__(
        self, encoder: WordEmbedding, s: "GatedTagger.Settings", kinds: int, gated: bool
    ) -> None:
        super().__init__()
        self.embed = Stack({"encoder": encoder})
        self.dropout = nn.Dropout(s.dropout)
        self.lstm = BiLSTM(encoder.width, s.hidden_size)
        width, outputs = self.lstm.width, len(Tag) + kinds
        self.head = feed_forward(width, s.hidden_size, outputs, s.dropout, s.head_relu)
        self.gate = feed_forward(width, s.hidden_size, 1) if gated else None
        if self.gate is not None:
            # Most words stay, and from half-closed gates L_reg would swamp the first steps.
            nn.init.constant_(self.gate.get_parameter("4.bias"), _NEARLY_OPEN)

    def forward(self, inputs: Inputs) -> TPOSDOutput:
        states = self.lstm(self.dropout(self.embed(inputs)), inputs["mask"])
        gates = self.gate(states).sigmoid() if self.gate else torch.ones_like(states[:, :, :1])
        return TPOSDOutput(self.head(states), states, gates[:, :, 0])


class GatedTagger(LearnsFromRaters):
    """What TPOSD shares with its Pre-Train OWE baseline: the network, L_main and the optimiser.

    Args:
        backbone: The frozen encoder: a hub name, name@revision, a folder, or a trained model.
        layers: Its layers to read, side by side. -1 is the last.
        hidden_size: The width of each LSTM direction and of the feed-forward layers.
        dropout: Before the LSTM and in the head.
        head_relu: Put a ReLU between W2 and W1. The paper has none.
        balanced_loss: Weigh toxic words less in posts that have many.
        learning_rate: Adam's.
    """

    default_batch_size = 64
    default_epochs = 20
    schema_heads = MappingProxyType({"kinds": "network.head"})
    network: TPOSDNetwork

    class Settings(LearnsFromRaters.Settings):
        backbone: Shaping[str] = "google-bert/bert-base-uncased"
        layers: Shaping[list[int]] = [-1]  # noqa: RUF012
        hidden_size: Size = 250
        dropout: Share[float] = 0.2
        head_relu: FromCheckpoint[Shaping[bool]] = False
        balanced_loss: bool = True

    settings: Settings

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        targets = super().targets(example, words)
        tags = torch.from_numpy(targets["tags"])
        classes = nn.functional.one_hot(tags, len(Tag)).float()
        weights = balanced_weights(((tags != Tag.OUTSIDE) & self.settings.balanced_loss)[None])[0]
        return targets | {"classes": classes.numpy(), "weights": weights.numpy()}

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        """L_main = -sum log P(y|D, w)"""
        return {"loss": word_cross_entropy(logits, batch["classes"], batch["weights"])}

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        outside = logits.float().softmax(2)[:, :, Tag.OUTSIDE]
        return {"scores": 1 - outside, "tags": logits.argmax(2)}

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> torch.optim.Optimizer:
        return torch.optim.Adam(parameters, lr=self.settings.learning_rate)


class TPOSD(GatedTagger):
    """A BiLSTM on frozen BERT, with L = L_main + alpha L_aux + beta L_reg + gamma L_cons.

    Args:
        alpha: The weight of L_aux. 0 removes the opinion task, with L_reg (OWE-).
        beta: The weight of L_reg. 0 is AuxReg-.
        gamma: The weight of L_cons. 0 is Cons-.
        consistency: no_semantics is Cons-sem, and no_predictions is Cons-pred.
        neighbour_candidates: How many posts are solved for to find a neighbour. Null is all.
        vectors: The sentiment model's word vectors: a file, a Flair name such as glove, or an
            encoder whose embedding table stands in. By default the backbone's table.
        sentiment_corpus: tweeteval_sentiment, dynasent, amazon_reviews, sample or a file. By
            default tweeteval_sentiment, or sample when training on the sample.
        sentiment_hidden_size: The width of each direction of the sentiment model's LSTM.
        sentiment_epochs: Passes over the sentiment corpus.
    """

    class Settings(GatedTagger.Settings):
        alpha: NotNegative[float] = 0.1
        beta: NotNegative[float] = 0.1
        gamma: NotNegative[float] = 0.05
        consistency: Consistency = "full"
        neighbour_candidates: Positive[int | None] = 8
        vectors: Shaping[str | None] = None
        sentiment_corpus: str | None = None
        sentiment_hidden_size: Size = 48
        sentiment_epochs: Positive[int] = 3

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s = self.settings
        encoder = load_encoder(self.settings, "mean")
        if not s.alpha:
            return {"encoder": encoder}
        return {
            "encoder": encoder,
            "vectors": StaticVectors.words(str(s.vectors or encoder.backbone.source)),
        }

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = TPOSDNetwork(embeddings["encoder"], s, self.kind_count, gated=s.alpha > 0)
        if s.alpha:
            self.vectors = cast(StaticVectors, embeddings["vectors"])
            self.sentiment = SentimentModel(self.vectors.width, s.sentiment_hidden_size)
            self.sentiment.requires_grad_(False)

    def start_from(self, checkpoint: Checkpoint, task: Task, name: object) -> None:
        if bool(self.settings.alpha) != bool(checkpoint["hyper_parameters"].get("alpha", 1)):
            raise InputError(f"alpha 0 leaves out the gates, so {name} cannot go to or from it")
        super().start_from(checkpoint, task, name)

    def prepare(self, data: Splits) -> None:
        s, device = self.settings, self.trainer.strategy.root_device
        if s.alpha:
            default = "sample" if data.dataset == "sample" else "tweeteval_sentiment"
            corpus = str(s.sentiment_corpus or default)
            rows = [(text, [label]) for text, label in read_sentiment(data.store, corpus)]
            self.extra_data["sentiment"] = self.sentiment.pretrain(
                self.vectors,
                corpus,
                rows,
                s.sentiment_epochs,
                data.leak_filter,
                device,
                posts_in_reach(self, None, FEWEST_ROWS),
            )

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        s, mask = self.settings, batch["mask"]
        word_logits, states, gates = self.network(batch)
        logits, kinds = self.split_kinds(word_logits)
        own = self.span_losses(logits, batch)
        terms = {"main": own.pop("loss")}
        if s.alpha:
            vectors = self.vectors(channel_part(batch, "vectors"), mask)
            terms["aux"] = neutrality_loss(gates, vectors, mask, self.sentiment, NEUTRAL)
            terms["reg"] = gate_regulariser(gates, mask)
        if s.gamma:
            outside = logits.float().softmax(2)[:, :, Tag.OUTSIDE, None]
            # A post's nearest neighbour may be on another device.
            words, real = whole_batch(self, torch.cat([states, outside], 2), batch)
            terms["cons"] = consistency_loss(
                words[:, :, :-1], words[:, :, -1], real, s.consistency, s.neighbour_candidates
            )
        factors = {"main": 1, "aux": s.alpha, "reg": s.beta, "cons": s.gamma}
        weighted = [factors[name] * term for name, term in terms.items()]
        return with_kind_loss({"loss": torch.stack(weighted).sum(), **terms, **own}, kinds, batch)

    def opinion_scores(self, text: str) -> list[tuple[str, float]]:
        """Each word with 1 - a: how far it must be masked for the post to read as neutral."""
        (post,) = self.score(
            [Example("", text)], outputs=lambda x: {"scores": 1 - self.network(x).gates}
        )
        scores = zip(post.words, post.scores.tolist(), strict=True)
        return [(text[start:end], score) for (start, end), score in scores]
