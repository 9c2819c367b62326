"""Fit on SemEval and on ten times as much, and report time, memory and the size of the cache."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import transformers

from benchmarks.timing import print_table
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits
from zoo.runs.record import read_record


def write_encoder(folder: Path) -> None:
    """One cheap random layer, so that the time goes into what must scale: cache and batches."""
    config = transformers.BertConfig(
        num_hidden_layers=1, hidden_size=512, intermediate_size=64, num_attention_heads=8
    )
    transformers.BertModel(config).save_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained("google-bert/bert-base-uncased")
    tokenizer.save_pretrained(folder)


def measure(copies: int) -> list[str]:
    train = Splits(Gold.SPANS, CorpusStore(), "semeval2021")["train"]
    rows = [  # a number at the end keeps the copies from sharing a cache entry
        {"text": f"{post.text} {copy}", "spans": sorted(post.offsets or ())}
        for copy in range(copies)
        for post in train
    ]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_encoder(folder / "encoder")
        (folder / "train.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
        (folder / "val.jsonl").write_text('{"text": "Unused.", "spans": []}', "utf-8")
        model = ["--model=zoo.ToxicRoBERTa", "--model.backbone=encoder", "--model.frozen_layers=1"]
        data = ["--data.train=train.jsonl", "--data.val=val.jsonl", "--data.batch_size=64"]
        subprocess.run(
            [
                *(sys.executable, str(Path(__file__).parents[1] / "cli.py"), "fit", *model, *data),
                *("--trainer.max_epochs=1", "--trainer.accelerator=cpu", "--run_dir=run"),
            ],
            cwd=folder,
            env=os.environ | {"TOXIC_ZOO_CACHE": str(folder / "cache")},
            stdout=sys.stderr,
            check=True,
        )
        on_disk = sum(path.stat().st_size for path in folder.glob("cache/features-*/*/*/*"))
        training = (read_record(folder / "run") or {})["training"]
    seconds = [f"{training[key]:.0f}" for key in ("preparation_seconds", "seconds")]
    return [f"{len(rows):,}", *seconds, f"{on_disk / 1e9:.1f}", f"{training['peak_memory_gb']:.1f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10])
    header = ["Posts", "Reading and encoding, s", "Epoch, s", "Cache, GB", "Peak memory, GB"]
    print_table(header, map(measure, parser.parse_args().copies))
