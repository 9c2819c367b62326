import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from datamodules.text.words import split_words
from zoo import Prediction, Span
from zoo.inference.inputs import Post
from zoo.inference.output.row_redaction import redacted_row
from zoo.inference.redaction import redact
from zoo.text.disguises import plain_words

PIECES = [
    *" \n*_~`|[]()<>@#.,:/!\"'-1",
    *("idiot", "a$$", "f*ck", "🖕", "é", "jo", "u/", "https://a.org", "www.", ".com", "@a.org"),
    *("](", "[url=http://a.org]", "[/url]", "<b>", "</b>", "&#105;", "**", "\n1. ", "\n> "),
]


def predicted(marked):
    """What stands in braces is flagged."""
    found = enumerate(re.finditer(r"(?s)\{(.*?)\}", marked))
    spans = tuple(Span(x.start() - 2 * n, x.end() - 2 * n - 2, x[1], 1) for n, x in found)
    return Prediction(re.sub("[{}]", "", marked), 1, spans)


def redacted(marked, mask=None):
    return predicted(marked).redact(mask)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("You {stupid idiot}!", "You ############!"),
        ("f*{ck} that a$${hole}, {sh}!t", "#### that #######, ####"),
        ("the {idiot}'s hat", "the #####'s hat"),
        ("{idiot}: https://example.org/idiot?a=1", "#####: https://example.org/idiot?a=1"),
        ("{idiot}!https://a.org/{idiot}?a=1", "#####!https://a.org/#####?a=1"),
        ("[an {idiot}](/wiki/idiot)", "[an #####](/wiki/idiot)"),
        ("a [{huge](fool)}", "a [####](####)"),
        ("@{idiot}_7, u/{idiot}, {idiot}@example.org", "@#####_7, u/#####, #####@example.org"),
        ("@jo, {(((} you", "@jo, ### you"),
        ("{**stupid** _idiot_ `fool`}", "**######**#_#####_#`####`"),
        ("{> stupid\n- idiot}", "> ######\n- #####"),
    ],
)
def test_whole_words_are_masked_and_the_rest_keeps_working(marked, expected):
    assert redacted(marked, "#") == expected


def test_stars_do_not_run_into_markdowns_own():
    assert redacted("an {idiot}, 2*3") == "an *****, 2*3"
    assert redacted("an **{idiot}**") == "an **∗∗∗∗∗**"
    assert redacted("an **{idiot}**", "*") == "an *********"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.data())
def test_what_is_marked_is_masked(text, data):
    words = data.draw(st.sampled_from([plain_words, split_words]))(text)
    spans = [(start, end) for _, start, end in words if data.draw(st.booleans())]
    masked = redact(text, spans, "█")
    assert all(new in (old, "█") for old, new in zip(text, masked, strict=True))
    for start, end in spans:
        assert "█" in masked[start:end] and not re.search(r"[^\W_]|🖕", masked[start:end])


@pytest.mark.parametrize(
    ("text", "word", "kept"),
    [
        ("Listen @dumbass that is false", "dumbass", "that is false"),
        ("he is a [total](asshole)", "asshole", "]("),
        ("you [url=http://b.example]moron[/url]", "moron", "[url=http://b.example]"),
        ("'<https://b.example>',asshole", "asshole", "https://b.example"),
        ("https://b.example🖕", "🖕", "https://b.example"),
        ("Shut up b@stard.I mean it", "stard", "mean it"),
    ],
)
def test_abuse_beside_a_link_or_in_a_mention_is_masked(text, word, kept):
    masked = zoo.load().predict([text])[0].redact()
    assert word not in masked and kept in masked


@pytest.mark.parametrize("unit", ["_", "a_", "*", "~", "- ", "\n ", "a@", "1."])
def test_no_pattern_backtracks_over_a_long_run(unit):
    """Quadratic work would take minutes."""
    text = "idiot a" + unit * (300_000 // len(unit)) + "a"
    assert redact(text, [(0, 5)], "#") == "#####" + text[5:]


@pytest.mark.parametrize(
    ("marked", "field", "expected"),
    [
        ("a {stupid idiot}", "<p>a <i>Stupid</i> idiot</p>", "<p>a <i>######</i> #####</p>"),
        ("a {stupid idiot}", [{"x": ["stupid", 7, None]}], [{"x": ["######", 7, None]}]),
        ("{stupid moron idiot}", {"moron": 1, "idiot": 2}, {"#####": 1, "##### 2": 2}),
        ("an {idiot}", "&#105;diot, id<b>io</b>t", "##########, ############"),
        ("an {idiot}", r"a\nidiot /an_idiot/ ?q=an%20idiot", r"a\n##### /an_#####/ ?q=an%20#####"),
        ("{f*ck}", "f*ck, F, 2*3", "####, F, 2*3"),
        ("so {🖕}", "so 🖕", "so #"),
        ("an {ass}", "classic https://a.org/pass", "classic https://a.org/pass"),
        ("{I will kill you}", ["I will kill you", "you"], ["# #### #### ###", "you"]),
        ("{go back home}", ["go back home", "back"], ["## #### ####", "back"]),
        ("{evil.com}", ["http://evil.com", "http://a.com"], ["http://########", "http://a.com"]),
        ("{@jo}", "@jo or @kim", "### or @kim"),
    ],
)
def test_other_fields_lose_the_flagged_words_and_nothing_else(marked, field, expected):
    prediction = predicted(marked)
    row = redacted_row(Post("t1_a", prediction.text, {"idiot": field}), prediction, "#")
    assert row == Post("t1_a", prediction.redact("#"), {"idiot": expected})
