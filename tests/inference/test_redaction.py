import re

import pytest

from zoo import Prediction, Span


def redacted(marked, mask=None):
    """What stands in braces is flagged."""
    found = enumerate(re.finditer(r"(?s)\{(.*?)\}", marked))
    spans = tuple(Span(x.start() - 2 * n, x.end() - 2 * n - 2, x[1], 1) for n, x in found)
    return Prediction(re.sub("[{}]", "", marked), 1, spans).redact(mask)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("You {stupid idiot}!", "You ############!"),
        ("f*{ck} that a$${hole}, {sh}!t", "#### that #######, ####"),
        ("the {idiot}'s hat", "the #####'s hat"),
        ("{idiot}: https://example.org/{idiot}?a=1", "#####: https://example.org/idiot?a=1"),
        ("[an {idiot](/wiki/idiot})", "[an #####](/wiki/idiot)"),
        ("@{idiot}_7, u/{idiot}, {idiot}@example.org", "@idiot_7, u/idiot, idiot@example.org"),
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
