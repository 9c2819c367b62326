"""Flagging by a site's own attributes, and the one rule for which attributes flag a post."""

import json
import pickle

import pytest

import zoo
from datamodules import InputError
from datamodules.examples import Gold
from tests.helpers import refusal, run
from tests.inference.fakes import fake_detector
from zoo.inference.output.tally import findings

MIXED = "You fucking idiot, I will kill you"


def marked(detector, text):
    (prediction,) = detector.predict([text])
    return [span.text for span in prediction.spans], prediction.flagged_by


def test_only_the_named_attributes_flag_and_only_their_words_are_marked():
    detector, text = fake_detector(), "damn this idiot I kill"
    for flag_on, expected in [
        ({"threat": 0.75}, (["kill"], ("threat",))),
        ({"threat": 0.76}, ([], ())),
        ({"THREAT": 0.6, "insult": 0.8}, (["idiot", "kill"], ("insult", "threat"))),
        ({"obscene": None, "insult": 0.9}, (["damn"], ("profanity",))),
    ]:
        assert marked(detector.with_options(flag_on=flag_on), text) == expected


def test_a_games_forum_allows_swearing_and_catches_threats():
    swearing, mixed = zoo.load(flag_on={"threat": 0.5}).predict(["fuck this shit game", MIXED])
    assert not swearing.flagged and swearing.redact() == swearing.text and swearing.score > 0.8
    assert mixed.redact().startswith("You fucking idiot, ") and "kill" not in mixed.redact()
    assert {span.kind for span in mixed.spans} == {"threat"}


@pytest.mark.parametrize("threshold", [0.05, 0.4, 0.9])
def test_flagging_on_toxicity_is_a_plain_threshold(threshold):
    texts = [MIXED, "Damn, it rains", "That was silly. You are a worthless moron.", "Hello", ""]
    plain, named = zoo.load(threshold=threshold), zoo.load(flag_on={"toxicity": threshold})
    assert [x.spans for x in named.predict(texts)] == [x.spans for x in plain.predict(texts)]


def test_a_flagged_post_has_a_span_though_the_attribute_is_no_kind():
    assert marked(zoo.load(flag_on={"sexually_explicit": 0}), "A fine day")[0]


def test_word_lists_overrule_the_policy():
    detector = fake_detector().with_options(flag_on={"threat": 0.6}, always=["turnip"])
    assert marked(detector, "an idiot turnip") == (["turnip"], ())
    assert marked(detector, "a turnip to kill") == (["turnip", "kill"], ("threat",))
    assert marked(detector.with_options(never=["kill", "turnip"]), "kill idiot turnip") == ([], ())


def test_a_classifier_is_flagged_by_its_labels():
    classifier = fake_detector(Gold.LABELS, ("insult", "threat"))
    both, civil = classifier.predict(["kill the idiot", "Hi"])
    assert (both.flagged, both.flagged_by, civil.flagged) == (True, ("insult", "threat"), False)
    both, insult = classifier.with_options(flag_on={"threat": 0.6}).predict([both.text, "idiot"])
    assert (both.label, insult.label, insult.flagged) == ("threat", "NOT", False)


def test_attributes_count_from_the_threshold_that_flags():
    damn, both = fake_detector().with_options(threshold=0.7).predict(["damn", "damn idiot"])
    assert damn.attributes["toxicity"] > 0.5
    assert (findings(damn), findings(both)) == ([], ["insult", "toxicity"])
    assert findings(fake_detector(Gold.SPANS, ()).predict(["damn"])[0]) == ["profanity"]


def test_a_bundle_keeps_the_policy_until_a_threshold_replaces_it():
    run("export", "builtin", "bundle", "--flag_on=threat=0.6", "--flag_on=insult=0.9")
    detector = pickle.loads(pickle.dumps(zoo.load("bundle")))
    assert detector.flag_on == {"insult": 0.9, "threat": 0.6}
    assert detector.version != detector.with_options(flag_on={"threat": 0.6}).version
    assert marked(detector, "This is fucking great") == ([], ())
    assert marked(detector.with_options(threshold=0.5), "This is fucking great")[0] == ["fucking"]


def test_detect_keeps_masks_and_counts_by_the_policy():
    posts = ["--text=fuck this game", f"--text={MIXED}"]
    printed = run("detect", *posts, "--flag_on=threat=0.5", "--flagged", "--redact")
    kept = json.loads(printed.out)
    assert kept["text"].startswith("You fucking idiot, *") and kept["flagged_by"] == ["threat"]
    assert printed.err == "2 posts, 1 flagged; threat 1\n"


def test_mistakes_are_named():
    for flags, cause in [
        (["--flag_on=spam=0.5"], "cannot flag on 'spam'; the model scores identity_attack"),
        (["--flag_on=threat=60"], "from 0 to 1"),
        (["--flag_on=threat=nan"], "from 0 to 1"),
        (["--flag_on=threat=high"], "as in threat=0.6"),
        (["--flag_on=threat=0.5", "--flag_on=threat=0.6"], "twice"),
        (["--flag_on=obscene", "--flag_on=profanity"], "twice"),
        (["--flag_on=threat", "--threshold=0.5"], "not both"),
    ]:
        assert cause in refusal("detect", "--text=Hi", *flags)
    with pytest.raises(InputError, match="no attributes"):
        fake_detector(Gold.SPANS, ()).with_options(flag_on={"threat": 0.5})
    with pytest.raises(InputError, match="attributes with thresholds"):
        fake_detector().with_options(flag_on=["threat"])
    with pytest.raises(InputError, match="to the ensemble"):
        zoo.combine([fake_detector().with_options(flag_on={"threat": 0.5})] * 2, "mean")
