"""Train and test a small TPOSD on frozen MiniLM, and show what it finds."""

import argparse
import logging
import sys
from collections.abc import Sequence

from datamodules.io.downloads import CorpusStore, DownloadError
from zoo.commands import train
from zoo.commands.data_flags import add_root_flag
from zoo.reports.highlight import highlight

log = logging.getLogger(__name__)

_SMALL_MODEL = {
    "model": "zoo.TPOSD",
    "model.backbone": "sentence-transformers/all-MiniLM-L6-v2",
    "model.layers": "[1, -1]",
    "model.hidden_size": 64,
    "model.sentiment_hidden_size": 32,
    "model.neighbour_candidates": 2,
    "model.learning_rate": 3e-3,
    "trainer.devices": 1,
}
_ON_SEMEVAL = {"data.dataset": "semeval2021", "data.batch_size": 32, "trainer.max_epochs": 2}
_ON_SAMPLE = {"data.dataset": "sample", "data.batch_size": 8, "trainer.max_epochs": 12}
_POSTS = (
    "Only an idiot would believe this stupid story.",
    "The minister is a liar, and his advisers are morons.",
    "What a pathetic excuse for a newspaper.",
    "Thanks, that was a clear and helpful answer.",
)


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "toxic-zoo quickstart",
        description=__doc__,
        epilog="Other flags go to fit.",
        allow_abbrev=False,
    )
    add_root_flag(parser)
    parser.add_argument("--data.dataset", dest="dataset", choices=["semeval2021", "sample"])
    options, fit_flags = parser.parse_known_args(args[1:])
    store = CorpusStore(options.root)
    real = options.dataset == "semeval2021" or (not options.dataset and _has_semeval(store))
    root = f"--data.root={store.root}"
    settings = _SMALL_MODEL | (_ON_SEMEVAL if real else _ON_SAMPLE)

    fitted = train.main(["fit", *(f"--{key}={x}" for key, x in settings.items()), root, *fit_flags])
    checkpoint = fitted.folder.path / "best.ckpt"
    model = train.main(["test", f"--ckpt_path={checkpoint}", "--trainer.devices=1", root]).model
    print("\nWhat it finds in posts that it has not seen:")
    for post in model.tag(_POSTS):
        print(" ", highlight(post.example.text, post.spans, colour=sys.stdout.isatty()))
    if not real:
        print("\nThese scores are on the model-written, model-labelled sample, not on SemEval.")


def _has_semeval(store: CorpusStore) -> bool:
    try:
        for folder in ("semeval2021", "toxic_spans_raters", "tweeteval_sentiment"):
            store.fetch_folder(folder)
    except DownloadError as error:
        log.warning("%s\nSemEval is out of reach, so this run uses the packaged sample.", error)
        return False
    return True
