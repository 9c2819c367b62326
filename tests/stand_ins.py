"""Tiny stand-ins for all that the papers read, under the real names and in the real formats."""

import csv
import random
import shutil

import numpy as np
import torch
import transformers
from gensim.models import KeyedVectors

from datamodules.corpora.sample import read_sample
from datamodules.io.storage import write_text
from tests import tiny
from tests.helpers import write_posts, write_table

TRAIN, VAL, TEST = (read_sample(None, split)[:24] for split in ("train", "val", "test"))
WORDS = sorted({word.strip(".,;!?") for post in TRAIN for word in post.text.lower().split()} - {""})
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 8)).astype(np.float32)


def write_corpora(root):
    for name in ("semeval2021", "toxic_spans_raters", "olid", "offenseval2020/en"):
        (root / name).mkdir(parents=True)
    for name, posts in {"train": TRAIN, "trial": VAL, "test": TEST}.items():
        write_posts(root / f"semeval2021/tsd_{name}.csv", posts)
    _write_raters(root / "toxic_spans_raters")
    _write_tweets(root / "olid", root / "offenseval2020/en")
    for part in ("val", "test"):
        write_text(root / f"tweeteval_sentiment/{part}_text.txt", "\n".join(_texts(30, 6, part)))
        write_text(root / f"tweeteval_sentiment/{part}_labels.txt", "0\n1\n2\n" * 10)
    opinions = "s_id\tsentence\ttarget_tags\topinion_words_tags\n" + "".join(
        f"{n}\tthe {word}\tthe\\O {word}\\O\tthe\\O {word}\\B\n"
        for n, word in enumerate(WORDS[:30])
    )
    for name in ("14lap", "14res", "15res", "16res"):
        for part in ("train", "test"):
            write_text(root / f"towe/{name}/{part}.tsv", opinions)


def write_own_files(folder):
    """What a user brings. The language models' batches need this much text."""
    for name in ("civil_comments", "solid"):
        (folder / name).mkdir()
    comments = [(n, [0, 0.2, 0.5, 0.9][n % 4], x) for n, x in enumerate(_texts(600, 60, "civil"))]
    write_table(folder / "civil_comments/train.csv", ["id", "target", "comment_text"], comments)
    tweets = [(n, x, [0.2, 0.7][n % 2], 0.1) for n, x in enumerate(_texts(80, 8, "solid"))]
    _write_tsv(folder / "solid/task_a_distant.tsv", ["id", "text", "average", "std"], tweets)
    lines = [f"{x} {' '.join(map(str, row))} \n" for x, row in zip(WORDS, VECTORS, strict=True)]
    write_text(folder / "fasttext/crawl-300d-2M.vec", f"{len(WORDS)} 8\n{''.join(lines)}")


def write_encoder(folder, hub, like, layers):
    """A folder that is spelt like a hub name takes its place."""
    shutil.copytree(tiny.snapshot(hub, like), folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": layers}
    torch.manual_seed(0)
    config = transformers.AutoConfig.from_pretrained(folder, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)


def write_flair_cache(root, workshop):
    (folder := root / "embeddings").joinpath("en").mkdir(parents=True)
    table = KeyedVectors(8)
    table.add_vectors(WORDS, VECTORS)
    for name in ("glove.gensim", "en-fasttext-crawl-300d-1M"):
        table.save(str(folder / name), separately=["vectors"])
    for way in ("forward", "backward"):
        shutil.copy(workshop.language_model(way) / "best-lm.pt", folder / f"news-{way}-0.4.1.pt")
    pairs = workshop.byte_pairs()
    shutil.copy(pairs / "pairs.model", folder / "en/en.wiki.bpe.vs100000.model")
    shutil.copy(pairs / "pairs.w2v.bin", folder / "en/en.wiki.bpe.vs100000.d50.w2v.bin")


def _write_raters(folder):
    """Three raters agree on each post."""
    posts = list(enumerate(TRAIN + VAL))
    raters = [(3 * n + rater, n, post) for n, post in posts for rater in range(3)]
    spans = [(name, "Insult", *span[:2]) for name, _, post in raters for span in post.spans]
    texts = [(n, post.text) for n, post in posts]
    write_table(folder / "comments.csv", ["comment_id", "comment_text"], texts)
    write_table(folder / "annotations.csv", ["annotation", "comment_id"], [x[:2] for x in raters])
    write_table(folder / "spans.csv", ["annotation", "type", "start", "end"], spans)


def _write_tweets(olid, offenseval):
    """A quarter of the test tweets are offensive."""
    train = [(n, x.text, "OFF" if x.offensive else "NOT") for n, x in enumerate(TRAIN)]
    _write_tsv(olid / "olid-training-v1.0.tsv", ["id", "tweet", "subtask_a"], train)
    files = {olid / f"testset-level{x}.tsv": f"labels-level{x}.csv" for x in "abc"}
    for tweets, name in (files | {offenseval / "test_a_tweets.tsv": "test_a_labels.csv"}).items():
        _write_tsv(tweets, ["id", "tweet"], [(n, post.text) for n, post in enumerate(TEST)])
        labels = (f"{n},{'NOT' if n % 4 else 'OFF'}\n" for n in range(len(TEST)))
        write_text(tweets.with_name(name), "".join(labels))


def _write_tsv(path, header, rows):
    write_table(path, header, rows, delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None)


def _texts(count, words, seed):
    generator = random.Random(seed)
    return [" ".join(generator.choices(WORDS, k=words)) for _ in range(count)]
