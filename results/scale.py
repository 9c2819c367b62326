"""Calibrate a moderation model on validation posts, and write the points of its scale."""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression

import zoo
from datamodules.corpora.table import read_corpus
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.mixture import Part

_BINS = 16


def calibrate(scores: NDArray[np.float64], positive: NDArray[np.bool_]) -> list[list[float]]:
    """Isotonic regression, with the posts that have the attribute weighing as much as the others.

    Scores are first pooled into bins of equal weight, so that a few posts cannot bend the line.
    """
    order = scores.argsort()
    scores, positive = scores[order], positive[order]
    weights = np.where(positive, 0.5 / positive.sum(), 0.5 / (~positive).sum())
    _, bins = np.unique(((weights.cumsum() - weights / 2) * _BINS).astype(int), return_inverse=True)
    weight, raw, share = (np.bincount(bins, weights * x) for x in (1, scores, positive))
    fitted = isotonic_regression(share / weight, weights=weight)
    starts = fitted.blocks[:-1]
    middles = np.add.reduceat(raw, starts) / fitted.weights
    line = [[0.0, 0.0]]
    for x, y in np.round([middles, fitted.x[starts].clip(0.005, 0.99)], 3).T.tolist():
        if line[-1][0] < x < 1 and line[-1][1] < y:
            line.append([x, y])
    return [*line, [1.0, 1.0]]


def scale_of(detector: zoo.Detector, posts: Sequence[Example]) -> dict[str, list[list[float]]]:
    """A post has an attribute if half of its raters or more say so."""
    points = {}
    scored = list(zip(posts, detector.scored_posts(x.text for x in posts), strict=True))
    for name in detector.attributes:
        pairs = [(y.label_scores[name], x.labels[name]) for x, y in scored if name in x.labels]
        scores, gold = np.array(pairs).T
        points[name] = calibrate(scores, gold >= 0.5)
    return points


def _validation_posts(entries: Sequence[str]) -> Iterator[Example]:
    store = CorpusStore()
    for source, count in map(Part.parse, entries):
        yield from read_corpus(store, source, "val")[:count]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m results.scale", description=__doc__)
    parser.add_argument("model", help="one that has no scale yet")
    parser.add_argument("target", type=Path)
    parser.add_argument("corpora", nargs="+", metavar="CORPUS[:POSTS]")
    parser.add_argument("--device", default="cpu", help="where the model computes, such as cuda")
    options = parser.parse_args()
    detector = zoo.load(options.model, device=options.device)
    scale = scale_of(detector, list(_validation_posts(options.corpora)))
    options.target.write_text(json.dumps(scale) + "\n")
