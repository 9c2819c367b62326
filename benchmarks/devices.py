"""Fit every model from a randomly initialised encoder, offline; report throughput and memory."""

import argparse
import gc
import inspect
import logging
import os
import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
from lightning.pytorch import seed_everything

import zoo
from benchmarks.synthetic import write_encoder, write_posts
from benchmarks.timing import EpochTimer, timed_trainer
from datamodules import ToxicDataModule
from zoo.training.recorder import describe_devices


def offline_model(name: str, folder: Path) -> Any:
    """The model at its default sizes, with every pretrained part and corpus replaced."""
    replaced = {
        "backbone": folder / "encoder",
        "vectors": folder / "encoder",
        # A tagger cannot teach attributes. An epoch on gold takes the same steps.
        "teacher": None if name == "ModeratorStudent" else folder / "ToxicRoBERTa.ckpt",
        **dict.fromkeys(["unlabelled", "sentiment_corpus", "opinion_corpus"], "sample"),
        "layers": [1, 2, -1] if name == "FlairCRF" else [-1],
        "language_models": [],
        "byte_pairs": None,
    }
    model_class = getattr(zoo, name)
    accepted = inspect.signature(model_class).parameters
    return model_class(**{key: x for key, x in replaced.items() if key in accepted})


def measure(name: str, folder: Path, options: argparse.Namespace) -> str:
    """A row of the table."""
    seed_everything(0, verbose=False)
    model, timer = offline_model(name, folder), EpochTimer()
    trainer = timed_trainer(
        timer, accelerator=options.accelerator, devices=1, precision=options.precision, max_epochs=2
    )
    on_cuda = trainer.strategy.root_device.type == "cuda"
    if on_cuda:
        gc.collect()
        torch.cuda.reset_peak_memory_stats()
    files = {split: str(folder / f"{split}.jsonl") for split in ("train", "val")}
    trainer.fit(model, ToxicDataModule(train=files["train"], val=files["val"]))
    if name == "ToxicRoBERTa":
        trainer.save_checkpoint(folder / f"{name}.ckpt", weights_only=True)
    posts = len(trainer.train_dataloader.dataset.examples)  # type: ignore[union-attr]
    memory = f"{torch.cuda.max_memory_allocated() / 1e9:.2f}" if on_cuda else "-"
    cells = name, model.default_batch_size, round(posts / timer.seconds), memory
    return f"| {' | '.join(map(str, cells))} | {describe_devices(trainer)['device']} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accelerator", default="gpu")
    parser.add_argument("--precision", default="bf16-mixed")
    parser.add_argument("--posts", type=int, default=640)
    parser.add_argument("--layers", type=int, default=12)
    parser.add_argument("--width", type=int, default=768)
    options = parser.parse_args()
    if options.accelerator == "gpu" and not torch.cuda.is_available():
        parser.error("there is no CUDA GPU here; pass another --accelerator")
    logging.disable(logging.INFO)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["TOXIC_ZOO_CACHE"] = str(folder / "cache")
        write_encoder(folder / "encoder", options.layers, options.width)
        write_posts(folder / "train.jsonl", options.posts, seed=0)
        (folder / "val.jsonl").write_text('{"text": "Unused.", "spans": [], "label": 0}', "utf-8")
        print("| Model | Batch | Posts/s | Peak GPU memory, GB | Device |")
        print("| --- | ---: | ---: | ---: | --- |")
        for name in zoo.MODELS:
            print(measure(name, folder, options), flush=True)


if __name__ == "__main__":
    main()
