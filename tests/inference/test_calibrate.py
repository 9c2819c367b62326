import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binomtest

import zoo
from tests.helpers import refusal, run, write_table
from zoo.metrics.tradeoff import Share, Tradeoff, sharing_false_alarms

CIVIL = ["The bus was late", "A fine day", "That was silly of me", "Damn, it rains", "Hello"]
TOXIC = ["You idiot", "Shut up, moron", "Nobody likes you", "What a stupid fool"]


def labelled(no, yes, header=("text", "label")):
    write_table(Path("posts.csv"), header, [*([x, no] for x in CIVIL), *([x, yes] for x in TOXIC)])
    return "posts.csv"


def flagged(texts):
    return sum(x.flagged for x in zoo.load("bundle").predict(texts))


@pytest.mark.parametrize("rate", [0, 0.07, 0.29, 0.9])
def test_the_chosen_threshold_is_the_best_that_meets_the_target(rate):
    chance = np.random.default_rng(0)
    civil, toxic = (chance.uniform(low, low + 0.6, 100).round(2) for low in (0.05, 0.3))
    tradeoff = Tradeoff(civil, toxic)
    points = [tradeoff.at(x) for x in np.arange(0.005, 1, 0.01)]
    within = [x.recall.hits for x in points if x.false_alarms.value <= rate]
    chosen = tradeoff.for_false_alarms(rate)
    assert chosen.false_alarms.value <= rate and chosen.recall.hits == max(within)
    reaching = [x.false_alarms.hits for x in points if x.recall.value >= rate]
    chosen = tradeoff.for_recall(rate)
    assert chosen.recall.value >= rate and chosen.false_alarms.hits == min(reaching)


@pytest.mark.parametrize("share", [Share(0, 20), Share(3, 500), Share(9, 9)])
def test_intervals_are_wilsons(share):
    expected = binomtest(*share).proportion_ci(method="wilson")
    assert share.interval == pytest.approx(tuple(expected), abs=1e-4)


def test_the_bundle_keeps_the_rate_of_false_alarms():
    printed = run("calibrate", labelled(0, 1), "--false_alarms=20%", "--output=bundle")
    assert flagged(CIVIL) == 1
    threshold, recall = zoo.load("bundle").threshold, 25 * flagged(TOXIC)
    assert f"--threshold {threshold} flags {recall}.0% of the toxic posts and 20.0%" in printed.out
    assert "3.6% to 62.4%" in printed.out and "░" in printed.out
    assert "5 civil posts are too few" in printed.err


def test_the_bundle_reaches_the_recall_on_named_columns_and_classes():
    posts = [labelled("keep", "remove", ["remark", "verdict"]), "--data.text_column=remark"]
    posts += ["--data.label_columns=verdict", "--recall=1"]
    assert "keep, remove; name each toxic one with --toxic" in refusal("calibrate", *posts)
    run("calibrate", *posts, "--toxic=remove", "--output=bundle")
    assert flagged(TOXIC) == 4


def test_spans_or_suggested_scores_tell_which_posts_are_toxic():
    spans = [{"text": "You idiot", "spans": [[4, 9]]}, {"text": "Hello", "spans": []}]
    scores = [{"text": "Die", "labels": {"threat": 1}}, {"text": "Hi", "labels": {"toxicity": 0}}]
    for rows in (spans, scores):
        Path("posts.jsonl").write_text("\n".join(map(json.dumps, rows * 100)))
        printed = run("calibrate", "posts.jsonl")
        assert printed.out.startswith("100 civil posts and 100 toxic") and "few" not in printed.err
    assert "label 1,000 or more" in run("calibrate", "posts.jsonl", "--false_alarms=0.01").err


@pytest.mark.parametrize("rate", [0, 0.05, 0.3])
def test_attributes_share_the_false_alarms(rate):
    scores = dict(zip("abc", np.random.default_rng(0).uniform(0, 0.9, (3, 200)), strict=True))
    points = sharing_false_alarms({x: Tradeoff(y, [0.95]) for x, y in scores.items()}, rate)
    together = np.any([scores[x] >= y.threshold for x, y in points.items()], axis=0).sum()
    assert 200 * rate - 3 < together <= 200 * rate


def test_each_attribute_gets_a_threshold_from_its_own_labels():
    threats, insults = ["I will kill you", "I will break your arm"], TOXIC[:2]
    allowed = [*CIVIL, "This is fucking great"]
    rows = [[x, int(x in threats), int(x in insults), int("fuck" in x)] for x in threats + insults]
    rows += [[x, 0, 0, int("fuck" in x)] for x in allowed]
    write_table(Path("posts.csv"), ["text", "threat", "insult", "obscene"], rows)
    flags = ["--flag_on=threat", "--flag_on=insult=0.99", "--recall=1", "--output=bundle"]
    printed = run("calibrate", "posts.csv", *flags).out
    chosen = zoo.load("bundle").flag_on
    assert printed.startswith("6 civil posts and 4 toxic") and chosen["insult"] < 0.99
    line = "--flag_on insult={insult} --flag_on threat={threat} flags 100.0% of the toxic posts"
    assert line.format(**chosen) in printed
    assert (flagged(threats + insults), flagged(allowed)) == (4, 0)


def test_attributes_without_labels_of_their_own_go_by_the_toxic_one():
    flags = [labelled(0, 1), "--flag_on=profanity", "--flag_on=insult"]
    assert "no recall of its own" in refusal("calibrate", *flags, "--recall=0.9")
    printed = run("calibrate", *flags, "--false_alarms=0", "--output=bundle").out
    assert flagged(CIVIL) == 0 and f"flags {25 * flagged(TOXIC)}.0% of the toxic" in printed


def test_mistakes_are_named():
    assert "no civil posts" in refusal("calibrate", labelled(1, 1))
    posts = labelled(0, 1)
    for flags, cause in [
        (["--output=bundle"], "needs a target"),
        (["--recall=90"], "from 0 to 1"),
        (["--recall=1", "--output=."], "new or empty folder"),
        (["--toxic=rude"], "no label or class 'rude'"),
        (["--false_alarms=0", "--always=bus"], "score 1"),
        (["--recall=1", "--never=you idiot"], "score 0"),
    ]:
        assert cause in refusal("calibrate", posts, *flags)
