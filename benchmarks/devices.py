"""Every model's training speed and memory, on a GPU if there is one. It needs no network."""

import argparse
import gc
import inspect
import logging
import math
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Any

import torch
import transformers

import zoo
from benchmarks.moderation.markdown import Table
from benchmarks.speed.epochs import Fit
from benchmarks.speed.timing import Row, posts_of
from datamodules.examples import Example
from datamodules.text.words import split_words


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.devices", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the posts and the width")
    if not (scale := parser.parse_args().scale) > 0:
        parser.error("--scale must be above 0")
    device = torch.cuda.get_device_name() if torch.cuda.is_available() else "the CPU"
    with tempfile.TemporaryDirectory() as scratch:
        rows = map(Row.cells, _epochs(Path(scratch), scale))
        Table(f"An epoch of every model on {device}", Row.HEADER, rows).print()


def _epochs(scratch: Path, scale: float) -> Iterator[Row]:
    sample, on_gpu = posts_of("sample", "train"), torch.cuda.is_available()
    _write_encoder(scratch, sample, heads=min(12, math.ceil(12 * scale)))
    # Said one to nine times, a post of the sample is about as long as one of SemEval's.
    numbered = zip(range(math.ceil(640 * scale)), cycle(sample))
    posts = [replace(x, text=f"{x.text} " * (1 + n % 9) + str(n)) for n, x in numbered]
    settings = {"accelerator": "gpu", "precision": "bf16-mixed"} if on_gpu else {}
    for name in zoo.MODELS:
        fit, notes = Fit(posts, None, scratch), ""
        trainer = fit.run(_offline_model(name, scratch), max_epochs=2, **settings)
        if name == "ToxicRoBERTa":
            trainer.save_checkpoint(scratch / "teacher.ckpt", weights_only=True)
        seen = len(trainer.train_dataloader.dataset)  # type: ignore[union-attr]
        if on_gpu:
            notes = f"{torch.cuda.max_memory_allocated() / 1e9:.2f} GB of the GPU"
            del trainer
            gc.collect()
            torch.cuda.reset_peak_memory_stats()
        yield Row(name, seen, fit.seconds, notes=notes)


def _offline_model(name: str, folder: Path) -> Any:
    """The model at its default sizes, with every pretrained part and corpus replaced."""
    replaced = {
        **dict.fromkeys(["backbone", "vectors"], folder / "encoder"),
        # A tagger cannot teach attributes. An epoch on gold takes the same steps.
        "teacher": None if name == "ModeratorStudent" else folder / "teacher.ckpt",
        **dict.fromkeys(["unlabelled", "sentiment_corpus", "opinion_corpus"], "sample"),
        "layers": [1, 2, -1] if name == "FlairCRF" else [-1],
        "language_models": [],
        "byte_pairs": None,
    }
    accepted = inspect.signature(model_class := getattr(zoo, name)).parameters
    return model_class(**{key: x for key, x in replaced.items() if key in accepted})


def _write_encoder(folder: Path, sample: list[Example], heads: int) -> None:
    """BERT with random weights and the sample's words. Twelve heads make it the base size."""
    words = sorted({word.text.lower() for post in sample for word in split_words(post.text)})
    (folder / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n" + "\n".join(words), "utf-8")
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder / "encoder")
    sizes = {"hidden_size": 64 * heads, "intermediate_size": 256 * heads}
    config = transformers.BertConfig(num_attention_heads=heads, **sizes)
    transformers.BertModel(config).save_pretrained(folder / "encoder")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    main()
