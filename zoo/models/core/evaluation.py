"""Collecting a split's scored posts from all batches and ranks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lightning.pytorch import Trainer

from datamodules.batching import Posts
from datamodules.scored import ScoredPost
from zoo.models.core.ranks import from_all_ranks


def current_stage(trainer: Trainer) -> tuple[str, Sequence[float]]:
    """Whether it is in val, test or predict, and how many batches each of its loaders has."""
    if trainer.predicting:
        return "predict", trainer.num_predict_batches
    if trainer.testing:
        return "test", trainer.num_test_batches
    sanity = trainer.sanity_checking
    return "val", trainer.num_sanity_val_batches if sanity else trainer.num_val_batches


@dataclass
class Tally:
    """What one rank has scored of one loader: each post by its place, and the windows' losses."""

    posts: dict[int, ScoredPost] = field(default_factory=dict)
    losses: list[float] = field(default_factory=list)

    def add(self, batch: Posts[ScoredPost]) -> None:
        self.posts |= zip(batch.places, batch, strict=True)

    def of_all_ranks(self, ranks: int) -> tuple[list[ScoredPost], list[float]]:
        """Every post once and in order, on every rank."""
        tallies = from_all_ranks(self, ranks)
        posts = {place: post for tally in tallies for place, post in tally.posts.items()}
        losses = [loss for tally in tallies for loss in tally.losses]
        return [posts[place] for place in sorted(posts)], losses
