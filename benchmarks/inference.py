"""From text to spans on SemEval's test posts: a tagger's bundles beside transformers' pipeline."""

import argparse
import logging
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import torch
import transformers

import zoo
from benchmarks.timing import print_table, seconds_of
from datamodules.examples import Example, Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits
from datamodules.text.spans import to_offsets
from zoo.metrics import score_spans
from zoo.models.core.checkpoint import load_model

_BATCH_SIZES = (1, 2, 4, 8, 16)
_TRIAL_POSTS = 100


def pipeline_speed(name: str, texts: Sequence[str]) -> tuple[int, float]:
    """Its best batch size, and posts per second. Its head flags nothing, which spares it work."""
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        name, id2label={0: "O", 1: "TOXIC"}, dtype=torch.float32
    )
    model.classifier.bias.data[0] = 100
    pipeline = transformers.pipeline(
        "token-classification", model, tokenizer=name, aggregation_strategy="simple", device="cpu"
    )

    def rate(size: int, posts: Sequence[str]) -> float:
        return len(posts) / seconds_of(partial(pipeline, list(posts), batch_size=size))

    trial = texts[:: max(1, len(texts) // _TRIAL_POSTS)]
    rate(1, trial[:32])
    finalists = sorted(_BATCH_SIZES, key=lambda size: rate(size, trial))[-2:]
    return max(((size, rate(size, texts)) for size in finalists), key=lambda x: x[1])


def rows(checkpoint: str, posts: Sequence[Example], scratch: Path) -> Iterator[list[str]]:
    texts, gold = [post.text for post in posts], [post.offsets or () for post in posts]
    encoder = load_model(checkpoint).embeddings["encoder"].blueprint["backbone"]["name"]
    batch, theirs = pipeline_speed(encoder, texts)
    yield [f"transformers' pipeline, batch {batch}", f"{theirs:.0f}", "1.00", "", ""]

    zoo.load(checkpoint).save(scratch / "fp32")
    zoo.load(scratch / "fp32").save(scratch / "int8", int8=True)
    exact: list[zoo.Prediction] = []
    for name in ("fp32", "int8"):
        detector = zoo.load(scratch / name, threads=torch.get_num_threads())
        detector.predict(["Warming up"])
        started = time.perf_counter()
        predictions = detector.predict(texts)
        ours = len(texts) / (time.perf_counter() - started)
        exact = exact or predictions
        found = [to_offsets((x.start, x.end) for x in post.spans) for post in predictions]
        moved = max(abs(a.score - b.score) for a, b in zip(exact, predictions, strict=True))
        speed = [f"{ours:.0f}", f"{ours / theirs:.2f}"]
        yield [f"{name} bundle", *speed, f"{100 * score_spans(found, gold).f1:.2f}", f"{moved:.3f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.inference", description=__doc__)
    parser.add_argument("checkpoint", help="of a tagger with an encoder")
    parser.add_argument("--split", choices=["val", "test"], default="test")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    examples = Splits(Gold.SPANS, CorpusStore(), "semeval2021")[options.split]
    with tempfile.TemporaryDirectory() as folder:
        header = ["System", "Posts/s", "Ratio", "F1", "Largest move of a post's score"]
        print_table(header, rows(options.checkpoint, examples, Path(folder)))
