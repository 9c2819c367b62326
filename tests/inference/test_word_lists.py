import json
from pathlib import Path

import pytest

import zoo
from datamodules import InputError
from tests.inference.fakes import fake_detector


def flagged(detector, text):
    (prediction,) = detector.predict([text])
    return [span.text for span in prediction.spans]


@pytest.mark.parametrize(
    ("entry", "matches", "others"),
    [
        ("turnip", ["Turnips", "7urn1p", "turnіp", "tüürnip", "tuuuurnips"], ["turnipseed"]),
        ("ass", ["asses", "a55", "assss"], ["as", "class", "assess", "455"]),
        ("god", ["gods", "goood"], ["good", "goods"]),
        ("bully", ["bullies"], ["bull"]),
        ("con man", ["con men"], ["con"]),
        ("a hole", ["a h0les"], ["as hole"]),
        ("1488", ["1488"], ["148", "148888"]),
        ("сор", ["СОР"], ["cop"]),
        ("turn*", ["turn", "TURNIPS", "7uuurned"], ["return"]),
        ("*nip* soup", ["parsnips soup"], ["parsnips", "nap soup"]),
        ("f*ck", ["f*ck", "feck"], ["fake"]),
        (r"f\*ck", ["f*ck"], ["feck"]),
        ("*", ["*"], ["word"]),
    ],
)
def test_what_an_entry_matches(entry, matches, others):
    detector = fake_detector().with_options(always=[entry])
    assert [flagged(detector, text) for text in matches] == [[text] for text in matches]
    assert [text for text in others if flagged(detector, text)] == []


def test_an_exact_entry_beats_a_loose_one_and_a_longer_entry_beats_both():
    lists = {"always": ["turn*", "ano", "kill you"], "never": ["turnip", "año", "kill"]}
    detector = fake_detector().with_options(**lists)
    assert flagged(detector, "turnip and turned, año or ano") == ["turned", "ano"]
    assert flagged(detector, "kill the job or I will kill you") == ["kill you"]


def test_a_never_word_leaves_the_rest_of_the_post_to_be_judged():
    detector, text = fake_detector(relative=0.9), "damn that idiot"
    assert flagged(detector, text) == ["idiot"]
    assert flagged(detector.with_options(never=["idiot"]), text) == ["damn"]


def test_a_bundle_keeps_the_way_that_its_lists_match():
    zoo.load(threshold=1, always=["turnip", "p*r"]).save("bundle")
    text, manifest = "turnip or turnips or p*r or pear", Path("bundle/manifest.json")
    assert flagged(zoo.load("bundle"), text) == ["turnip", "turnips", "p*r", "pear"]
    older = json.loads(manifest.read_text()) | {"format": 1}
    del older["system"]["literal"]
    manifest.write_text(json.dumps(older))
    zoo.load("bundle").save("again")
    assert flagged(zoo.load("again"), text) == ["turnip", "p*r"]


def test_too_many_wildcards_are_refused():
    with pytest.raises(InputError, match="at most 1,000"):
        fake_detector().with_options(always=[f"w{n}*" for n in range(1001)])


def test_toxicity_follows_the_word_lists_and_no_attribute_outranks_it():
    detector = fake_detector().with_options(never=["damn"], always=["pear"])
    allowed, listed, other = (x.attributes for x in detector.predict(["a damn", "a pear", "idiot"]))
    assert (allowed["toxicity"], allowed["profanity"], listed["toxicity"]) == (0.125, 0.125, 1)
    assert other == fake_detector().predict(["idiot"])[0].attributes
