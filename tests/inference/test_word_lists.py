import json
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from datamodules import InputError
from tests.inference.fakes import fake_detector
from zoo.decoding import word_lists
from zoo.decoding.word_lists import WordLists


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
    (older["system"],) = older["system"]["of"]  # it named no languages
    del older["system"]["literal"]
    manifest.write_text(json.dumps(older))
    zoo.load("bundle").save("again")
    assert flagged(zoo.load("again"), text) == ["turnip", "p*r"]


phrases = st.lists(st.sampled_from(["x", "y", "xy", "x*", "*y"]), min_size=1, max_size=4).map(tuple)


@settings(derandomize=True, database=None, deadline=None)
@given(st.dictionaries(phrases, st.booleans()), st.lists(st.sampled_from(["x", "y", "xy"])))
def test_each_word_gets_the_verdict_of_the_greatest_entry_over_it(entries, words):
    matches = sorted(
        (len(entry), entry == there, always, first)
        for (entry, always), first in product(entries.items(), range(len(words)))
        if len(there := tuple(words[first : first + len(entry)])) == len(entry)
        and all(map(fnmatchcase, there, entry))
    )
    expected = {n: always for size, _, always, first in matches for n in range(first, first + size)}
    lists = WordLists(*([" ".join(x) for x in entries if entries[x] == y] for y in (True, False)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(word_lists, "_BLOCK", 3)
        found = lists.find("".join(word.ljust(3) for word in words))
    assert {n // 3: always for place, always in found for n in range(*place)} == expected


def test_entries_that_all_match_everywhere_give_one_match_for_each_word():
    entries = [
        " ".join(words) for n in range(1, 7) for words in product(["a", "a*", "*a"], repeat=n)
    ]
    assert len(WordLists(entries[:1000]).find("a " * 5000)) == 5000


def test_too_many_wildcards_are_refused():
    with pytest.raises(InputError, match="at most 1,000"):
        fake_detector().with_options(always=[f"w{n}*" for n in range(1001)])


def test_toxicity_follows_the_word_lists_and_no_attribute_outranks_it():
    detector = fake_detector().with_options(never=["damn"], always=["pear"])
    allowed, listed, other = (x.attributes for x in detector.predict(["a damn", "a pear", "idiot"]))
    assert (allowed["toxicity"], allowed["profanity"], listed["toxicity"]) == (0.125, 0.125, 1)
    assert other == fake_detector().predict(["idiot"])[0].attributes


@pytest.mark.parametrize("written", ["ᴍᴏʀᴏɴ", "moroп", "m0røn"])
def test_an_entry_matches_every_look_alike_that_the_models_undo(written):
    assert WordLists(["moron"]).find(written) == [((0, 5), True)]
