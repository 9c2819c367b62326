import csv
import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import numpy as np

import cli
import zoo
from datamodules.corpora.sample import read_sample
from datamodules.examples import Example

ROOT = Path(__file__).parents[1]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AWKWARD_TEXTS = [
    "",
    " \r\n\t",
    "\u200b\ufeff",
    "\ufffd",
    "\u0301",
    "lone \ud83d surrogate and \x00 NUL",
    "fool\U0001f921\U0001f921 <s> [SEP] </s> <pad>",
    "x" * 3000,
    "\U0001d518" * 60,
    "The bus was late. " * 200 + "What an idiot.",
]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def attempt(*args):
    """Run the real entry point in this process."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            code = cli.main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
    return Result(code, out.getvalue(), err.getvalue())


def run(*args):
    result = attempt(*args)
    assert result.code == 0, result.err
    return result


def refusal(*args):
    """The message of a command that must fail cleanly."""
    result = attempt(*args)
    assert (result.code, result.out) == (2, "")
    message = result.err[result.err.rindex("error: ") :]
    assert "Traceback" not in result.err
    return message


def spawn(*args, env=None, cwd=None):
    """Run it in a process of its own."""
    loopback = {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, ROOT / "cli.py", *map(str, args)],
        env=(env or dict(os.environ)) | loopback,
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return Result(0, done.stdout, done.stderr)


def record(folder):
    return json.loads((folder / "run.json").read_text())


def scores(post):
    """All of a scored post's numbers, in one row."""
    return np.hstack([post.scores, *post.kind_scores.values(), *post.label_scores.values()])


def whole_batch(model, examples):
    batches = model.training_batches(examples)
    return batches[list(range(len(batches)))]


def write_rich_posts(path, examples):
    """With kinds of span and two labels. Some posts lack their spans, and others a label."""

    def row(index, post):
        spans = [[a, b, "long" if b - a > 6 else "short"] for a, b, _ in post.spans]
        return {
            "text": post.text,
            "spans": None if index % 7 == 6 else spans,
            "rude": int(post.offensive),
            "civil": None if index % 5 == 4 else int(not post.offensive),
            "length": "none" if not spans else spans[0][2],
        }

    path.write_text("\n".join(json.dumps(row(*x)) for x in enumerate(examples)))
    return path


def embed(embedding, texts):
    """Each text's word vectors, from one padded batch."""

    from zoo.features.featurizer import Featurizer, channel_part
    from zoo.models.core.batches import WindowBatches

    batches = WindowBatches([Example("", x) for x in texts], Featurizer({"x": embedding.channel}))
    batch = batches[list(range(len(texts)))]
    vectors = embedding.eval()(channel_part(batch, "x"), batch["mask"])
    return [post[mask] for post, mask in zip(vectors, batch["mask"], strict=True)]


def write_table(path, header, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    return path


def write_posts(path, examples):
    return write_table(path, ["spans", "text"], [(sorted(e.offsets), e.text) for e in examples])


class Workshop:
    """Makes tiny versions of any model from its signature, and trains each once."""

    def __init__(self, folder):
        self.folder = folder

    def settings(self, name):
        tiny = {
            "backbone": lambda: "tiny/bert" if name == "TPOSD" else "tiny/roberta",
            "layers": lambda: [1, -1],
            "hidden_size": lambda: 16,
            "sentiment_hidden_size": lambda: 8,
            "learning_rate": lambda: 0.002 if "encoder_dropout" in parameters else 0.01,
            "vectors": lambda: "tiny/bert",
            "teacher": lambda: str(self.trained("ToxicRoBERTa") / "best.ckpt"),
            "language_models": lambda: [
                str(self.language_model(x)) for x in ("forward", "backward")
            ],
            "byte_pairs": lambda: str(self.byte_pairs()),
        }
        if name == "Moderator":
            tiny |= {"hidden_size": lambda: 96, "learning_rate": lambda: 0.004}
        if name == "ModeratorStudent":
            del tiny["teacher"]  # it must know the labels of the data, which differs by test
        parameters = inspect.signature(getattr(zoo, name)).parameters
        return {key: make() for key, make in tiny.items() if key in parameters}

    def fit_command(self, name, dataset="sample", epochs=1):
        settings = [f"--model.{key}={value}" for key, value in self.settings(name).items()]
        data = [f"--data.dataset={dataset}"] if dataset else []
        if name.startswith("Moderator") and dataset == "sample":
            data = [*self.rich_data(), "--model.kinds=true"]
        trainer = [f"--trainer.max_epochs={epochs}", "--trainer.accelerator=cpu"]
        return ["fit", "--model", f"zoo.{name}", *settings, *data, "--data.batch_size=8", *trainer]

    def rich_data(self, labels="[rude, civil]"):
        """Flags for the sample with kinds and labels."""
        files = {x: self.folder / f"rich-{x}.jsonl" for x in ("train", "val", "test")}
        for split, path in files.items():
            if not path.exists():
                write_rich_posts(path, read_sample(None, split))
        return [
            *(f"--data.{x}={path}" for x, path in files.items()),
            f"--data.label_columns={labels}",
        ]

    def trained(self, name):
        if not (self.folder / name).exists():
            patient = [
                "--trainer.callbacks+=EarlyStopping",
                "--trainer.callbacks.monitor=val_score",
                "--trainer.callbacks.patience=99",
            ]
            run(*self.fit_command(name, epochs=8), *patient, "--run_dir", self.folder / name)
            run("test", "--ckpt_path", self.folder / name / "best.ckpt")
        return self.folder / name

    def language_model(self, direction):
        flags = [
            "--direction",
            direction,
            "--hidden_size=8",
            "--batch_size=2",
            "--sequence_length=50",
        ]
        return self._made("train-lm", direction, *flags, "--epochs=1", "--learning_rate=1")

    def byte_pairs(self):
        return self._made("train-bpe", "pairs", "--pieces=150", "--width=4")

    def _made(self, command, name, *flags):
        if not (self.folder / name).exists():
            run(command, "sample", "--data.dataset=sample", "--output", self.folder / name, *flags)
        return self.folder / name


def documented(page, heading):
    """The code blocks under a heading of a page of the manual, up to the next heading."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    section = re.search(rf"(?ms)^#+ {heading}\n(.*?)(?=^##+ |\Z)", text)[1]
    return re.findall(r"(?s)```\w+\n(.*?)```", section)
