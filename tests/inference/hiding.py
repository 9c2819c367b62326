"""The check that civil text around a sentence does not hide it."""

import random

CIVIL_SENTENCES = [
    "The library opens an hour later on Mondays, so plan for that.",
    "Thanks to everyone who helped to clear the paths last weekend.",
    "Dr. Okafor posted the minutes at https://example.org/minutes.pdf yesterday.",
    "We moved the picnic to the lower field, since the upper one was flooded.",
    'She asked, "Does anyone have a spare ladder?"',
    "I have updated the second table, and added the missing dates.",
]


def assert_no_sentence_is_hidden(detector, sentences):
    """Each keeps its attributes and its spans among civil sentences, wherever it stands."""
    chance, posts, shifts = random.Random(0), [], []
    for sentence in sentences * 4:
        gap = chance.choice([" ", "  ", "\n", "\r\n\r\n"])
        before, after = (chance.choices(CIVIL_SENTENCES, k=chance.randint(0, 9)) for _ in "ab")
        posts.append(gap.join([*before, sentence, *after]))
        shifts.append(len(gap.join([*before, ""])))
    alone = detector.predict(sentences)
    assert any(x.flagged for x in alone)
    for part, whole, shift in zip(alone * 4, detector.predict(posts), shifts, strict=True):
        assert all(whole.attributes[name] >= x - 1e-5 for name, x in part.attributes.items())
        for span in part.spans:
            assert any(
                x.start - shift <= span.start < span.end <= x.end - shift for x in whole.spans
            )
