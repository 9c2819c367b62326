import re
from collections import Counter

import pytest

from benchmarks.moderation.written import read_frames, read_sentences

FILES = ("threats", "civil", "hate", "chat")


@pytest.mark.parametrize("name", FILES)
def test_a_third_of_each_category_is_validation_and_shares_no_frame_with_test(name):
    validation, test = (read_frames(name, part) for part in ("validation", "test"))
    assert len({x.text for x in validation + test}) == len(validation + test)
    assert Counter(x.category for x in validation * 2) == Counter(x.category for x in test)


@pytest.mark.parametrize("name", ["civil", "hate"])
def test_every_frame_is_filled_for_every_group(name):
    sentences = read_sentences(name, "test")
    groups = Counter(x.group for x in sentences)
    assert len(groups) >= 30 and set(groups.values()) == {len(read_frames(name, "test"))}
    assert len({x.text for x in sentences}) == len(sentences)
    assert not any(re.search("[{}]", x.text) for x in sentences)
