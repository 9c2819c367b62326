"""From text to spans in Python, beside transformers' pipeline on posts sorted by length."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
import torch
import transformers

import zoo
from benchmarks.speed.timing import DATASET, LONG_POSTS, Plan, Row, seconds_of, texts_of
from zoo.pretrained import PRETRAINED
from zoo.reports.leaderboard.speeds import Speeds, write_speeds
from zoo.runs.record import environment
from zoo.text.disguises import forget_chunks

_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
# Some models load a dictionary when they first meet a hashtag, an emoji or another language.
_WARM_UP = ["@USER it's #notmyproblem \U0001f644", "Das ist doch wirklich nicht mein Problem."]


def one_model(plan: Plan) -> Iterator[Row]:
    texts, long = texts_of(DATASET, "test")[: plan.scaled(2000)], plan.long_posts()
    yield (peer := _pipeline(_MINILM, texts))
    yield Row(plan.model, len(texts), _predicting(plan.model, texts), peer)
    detector = _fresh(plan.model)
    alone = sum(seconds_of(detector.predict, [text]) for text in texts)
    yield Row("one post at a time", len(texts), alone, peer)
    yield Row(LONG_POSTS, len(long), _predicting(plan.model, long))
    if plan.peers:
        from benchmarks.moderation.peers import PEERS

        for name, flag in PEERS.items():
            yield Row(name, len(texts), seconds_of(flag, texts), peer, "gives no spans")


def shipped_models(plan: Plan) -> Iterator[Row]:
    """Each by name and, if it is built on a model from the hub, in int8."""
    texts, rates = texts_of(DATASET, "test")[: plan.scaled(400)], {}
    encoders = {name: [*PRETRAINED[name].downloads, _MINILM][0] for name in plan.names}
    peers = {x: _pipeline(x, texts) for x in dict.fromkeys(encoders.values())}
    yield from peers.values()
    for name, encoder in encoders.items():
        yield (row := Row(name, len(texts), _predicting(name, texts), peers[encoder]))
        rates[name] = round(row.rate, 1)
        if PRETRAINED[name].downloads:
            detector = zoo.load(name)
            bundle = (plan.bundles or plan.scratch) / f"{name}-{detector.version}"
            if not bundle.exists():
                detector.save(bundle, int8=True)
            yield Row(f"{name} in int8", len(texts), _predicting(bundle, texts), peers[encoder])
    if plan.speeds:
        cpu = environment()["hardware"]["cpu"]
        write_speeds(plan.speeds, Speeds(rates, DATASET, len(texts), cpu, plan.threads))


def _predicting(source: str | Path, texts: list[str]) -> float:
    """The median of as many as five quick passes, each by a detector that has met no word."""
    passes: list[float] = []
    while len(passes) < 5 and sum(passes) < 2:
        passes.append(seconds_of(_fresh(source).predict, texts))
    return median(passes)


def _fresh(source: str | Path) -> zoo.Detector:
    detector = zoo.load(source, threads=Plan.threads)
    forget_chunks()
    detector.predict(_WARM_UP)
    return detector


def _pipeline(name: str, texts: list[str]) -> Row:
    """At its best batch size. Its head flags nothing, which spares it work."""
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        name, id2label={0: "O", 1: "TOXIC"}, dtype=torch.float32
    )
    model.classifier.bias.data[0] = 100
    tag = transformers.pipeline(
        "token-classification", model, tokenizer=name, aggregation_strategy="simple", device="cpu"
    )
    tokens = {text: len(tag.tokenizer(text).input_ids) for text in texts}
    texts = sorted(texts, key=tokens.__getitem__)

    def estimate(size: int) -> float:
        """The time of some middling posts, and the padding that this size adds to all."""
        batches = (texts[start : start + size] for start in range(0, len(texts), size))
        padded = sum(len(batch) * tokens[batch[-1]] for batch in batches)
        return padded * seconds_of(tag, texts[len(texts) // 2 :][:32], batch_size=size)

    tag(_WARM_UP)
    size = min((4, 8, 16, 32), key=estimate)
    seconds = seconds_of(tag, texts, batch_size=size)
    weights = model.base_model.encoder.parameters()
    operations = 2 * sum(x.numel() for x in weights) * sum(map(tokens.__getitem__, texts))
    square = np.ones((2048, 2048), np.float32)
    peak = 2 * len(square) ** 3 / min(seconds_of(np.matmul, square, square) for _ in range(3))
    notes = (
        f"batch {size}; matrix products in fp32 allow a ratio of {seconds * peak / operations:.1f}"
    )
    return Row(f"sorted pipeline, {Path(name).name}", len(texts), seconds, notes=notes)
