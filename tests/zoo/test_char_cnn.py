import pickle
import shutil
from itertools import compress

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from benchmarks.moderation import identities
from datamodules.corpora.templates import generate_tagged_posts
from datamodules.examples import Example, Schema, gold_spans
from datamodules.text import words
from datamodules.text.words import split_words
from ensembles import Calibration
from tests.helpers import record, refusal, run, write_table
from zoo.distillation.noisy_copies import NoisyCopies
from zoo.distillation.teacher import Teacher
from zoo.features.featurizer import Featurizer
from zoo.features.ngrams import CharacterNGrams
from zoo.models.core.checkpoint import load_model


def test_disguises_read_as_the_plain_word_but_double_letters_count():
    spelling = CharacterNGrams.learn(["stupid", "as", "ass"] * 2, 100, reach=3)
    plain, *disguised = spelling.rows(["stupid", "STÜP1D", "stuuupid", "ѕtupіd", "𝐬𝐭𝐮𝐩𝐢𝐝"])
    assert plain.any() and all((row == plain).all() for row in disguised)
    short, long, stretched, unknown = spelling.rows(["as", "ass", "asssss", "zebra"])
    assert (long == stretched).all() and (short != long).any() and not unknown.any()
    assert not spelling.rows(["аѕѕ"]).any()  # Cyrillic throughout
    assert (pickle.loads(pickle.dumps(spelling)).rows(["ass"]) == long).all()


@settings(derandomize=True, database=None)
@given(st.text(st.characters(max_codepoint=127), max_size=80) | st.just("a" * 120))
def test_the_quick_split_of_ascii_is_the_general_one(text):
    assert split_words(text) == [(x[0], *x.span()) for x in words._WORD.finditer(text)]


def test_post_scores_are_calibrated_on_validation(workshop, sample):
    posts = zoo.load(workshop.trained("CharCNN")).predict(x.text for x in sample["val"])
    again = Calibration.fit([x.score for x in posts], [bool(x.offsets) for x in sample["val"]])
    assert (again.slope, again.intercept) == pytest.approx((1, 0), abs=0.05)


def test_variations_keep_each_label_on_its_word():
    post = ("Those boneheads, honestly \u0301", np.float32([0, 1, 0, 0, 0]))
    copies = NoisyCopies([post, ("", np.float32([]))], {"oaf": 0.5}).copies(300)
    assert all(len(split_words(text)) == len(labels) for text, labels in copies)
    toxic = {
        label: {
            "".join(compress((x.text for x in split_words(text)), y == label)) for text, y in copies
        }
        for label in (1, 0.5)
    }
    assert toxic[0.5] <= {"", "oaf", "oafoaf"} and "oaf" in toxic[0.5]
    assert len(toxic[1]) > 20 and all(x[0] == "b" and 6 <= len(x) <= 12 for x in toxic[1] - {""})


def test_generated_posts_share_no_template_or_unseen_group_with_the_identity_test():
    posts = generate_tagged_posts(5000)
    assert (
        posts == generate_tagged_posts(5000) and 0.25 < np.mean([x.offensive for x in posts]) < 0.6
    )
    whole = " ".join(post.text for post in posts).lower()
    assert not set("{}[]") & set(whole)
    longest_parts = [max(x.split("{}"), key=len) for x in identities.TEMPLATES]
    assert [x for x in [*longest_parts, *identities.UNSEEN] if x.lower() in whole] == []


def test_all_added_text_is_filtered_and_recorded(workshop, sample, tmp_path):
    rows = [
        ("A calm day", 0),
        ("A quiet walk", 0),
        ("Not so calm", 0.3),
        (sample["test"][0].text, 0),
    ]
    write_table(tmp_path / "civil.csv", ["text", "toxicity"], rows)
    added = ["--model.civil=civil.csv", "--model.generated=30", "--model.rare_words=40"]
    run(*workshop.fit_command("CharCNN"), *added, "--model.min_threshold=0.99", "--run_dir=mine")
    assert zoo.load("mine").threshold == 0.99
    extra = record(tmp_path / "mine")["extra_data"]
    assert (extra["civil"]["texts"], extra["civil"]["removed_by_leak_filter"]) == (2, 1)
    assert (extra["generated"]["texts"], extra["dictionary"]["words"]) == (30, 40)
    assert "teacher" in refusal("fit", "--model=zoo.CharCNN", "--model.rare_words=1")


def teachers_scores(teacher, texts):
    posts = Teacher(teacher).annotate(texts, Featurizer({}), Schema(), torch.device("cpu"))
    return [post.soft_scores for post in posts]


def test_a_mean_ensemble_teaches_with_the_scores_that_it_detects_by(workshop, sample):
    members = [shutil.copytree(workshop.trained(x), x) for x in ("Lexicon", "ToxicRoBERTa")]
    run("ensemble", *members, "--method=mean", "--run_dir=mean")
    texts = [x.text for x in sample["test"]]
    expected = np.hstack([x.scores for x in zoo.load("mean").scored_posts(texts)])
    taught = np.hstack(teachers_scores("mean", texts))
    np.testing.assert_allclose(taught, expected, atol=1e-4)
    command = [*workshop.fit_command("CharCNN"), "--model.teacher=nowhere"]
    assert "no trained teacher at nowhere" in refusal(*command)


def test_the_built_in_model_teaches_by_name():
    (taught,) = teachers_scores("builtin", ["What an idiot"])
    assert (taught > 0.5).tolist() == [False, False, True]


def test_votes_become_soft_targets_and_tags_follow_the_majority(workshop):
    fool, both = frozenset(range(4, 8)), frozenset(range(8))
    post = Example(
        "", "big fool", gold_spans(fool), votes=tuple(map(gold_spans, (fool, fool, both, ())))
    )

    def targets(name):
        model = load_model(workshop.trained(name) / "best.ckpt")
        return model.raters_targets(post, split_words(post.text))

    assert targets("CharCNN")["toxic"].tolist() == [0.25, 0.75]
    assert targets("Lexicon")["tags"].tolist() == [0, 1]
