import json
from pathlib import Path

import pytest

from datamodules.attributes import ATTRIBUTES
from datamodules.examples import Gold, Schema
from datamodules.io.downloads import CorpusStore
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from datamodules.splits import Splits

BOTH = Gold.SPANS | Gold.LABELS
JIGSAW = {"toxic": 1, "obscene": 0, "identity_hate": 1}
OURS = {"toxicity": 1, "profanity": 0, "identity_attack": 1}


def write(*rows):
    posts = (json.dumps({"text": f"post {n}", **row}) for n, row in enumerate(rows))
    Path("posts.jsonl").write_text("\n".join(posts))
    return "posts.jsonl"


@pytest.mark.parametrize("like", [None, Schema(labels=ATTRIBUTES)])
@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (JIGSAW, OURS),
        ({"obscene": 1}, {"profanity": 1}),
        ({"INSULT": 1, "Identity Hate": 0, "ad": 1}, {"insult": 1, "identity_attack": 0, "ad": 1}),
        ({"toxic": 1, "toxicity": 0.7}, {"toxic": 1, "toxicity": 0.7}),
    ],
)
def test_a_moderation_model_takes_columns_as_its_attributes(cells, labels, like):
    (post,) = read_posts(write(cells), BOTH, FileOptions(label_columns=list(cells)), like=like)
    assert post.labels == labels


def test_ticked_names_become_attributes_too():
    posts = read_posts(write({"labels": ["obscene", "INSULT"]}, {"labels": []}), BOTH)
    assert [x.labels for x in posts] == [{"insult": n, "profanity": n} for n in (1, 0)]


def test_a_classifier_keeps_the_columns_names():
    assert read_posts(write(JIGSAW), Gold.LABELS)[0].labels == JIGSAW


def test_a_model_that_learned_the_columns_names_keeps_them():
    splits = Splits(BOTH, CorpusStore("."), files={"train": write(*[JIGSAW] * 20)})
    splits.trained_schema = Schema(labels=(*ATTRIBUTES, *JIGSAW))
    assert splits["val"][0].labels == JIGSAW
