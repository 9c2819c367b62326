"""The file of suggestions, as the server writes it and as training reads it."""

from pathlib import Path

import pytest

from datamodules import InputError
from datamodules.examples import Gold
from datamodules.io.posts import read_posts
from tests.serving.test_clients import SUGGEST, corals_verdict

KEPT = Path("kept.jsonl")
CIVIL = '{"format": 1, "text": "Hi", "labels": {"toxicity": 0.0}}\n'
RUDE = CIVIL.replace("Hi", r"\"\u00e9\" {fool}").replace("0.0", '1.0, "threat": 1e-05')


def posts():
    return read_posts(KEPT, Gold.LABELS)


def test_the_last_verdict_on_each_attribute_stands(serve):
    client = serve(suggestions=KEPT)
    for verdict in [("Die", 1), ("Idiot", 1), ("Die", 0.5, "THREAT"), ("Die", 0)]:
        client.send(SUGGEST, corals_verdict(*verdict))
    expected = [("Die", {"toxicity": 0, "threat": 0.5}), ("Idiot", {"toxicity": 1})]
    assert [(x.text, x.labels) for x in posts()] == expected


@pytest.mark.parametrize("layout", ["{half}{civil}", "{civil}{half}\n{civil}", "{civil}{half}"])
def test_a_line_that_is_cut_anywhere_costs_no_other(layout, caplog):
    for length in range(1, len(RUDE) - 1):
        caplog.clear()
        KEPT.write_text(layout.format(half=RUDE[:length], civil=CIVIL))
        assert [(x.text, x.offensive) for x in posts()] == [("Hi", False)], length
        assert "cut short" in caplog.text


def test_the_server_starts_a_new_line_after_half_of_one(serve):
    KEPT.write_text(RUDE[:30])
    serve(suggestions=KEPT).send(SUGGEST, corals_verdict("Hi", 0))
    assert KEPT.read_text() == f"{RUDE[:30]}\n{CIVIL}"


def test_a_verdict_that_cannot_be_stored_is_refused(serve):
    client = serve(suggestions=KEPT)
    KEPT.unlink()
    KEPT.mkdir()
    assert client.send(SUGGEST, corals_verdict("Hi", 0))[0] == 503


def test_a_users_own_lines_are_kept_and_their_mistakes_named():
    own = '{"text": "Hi", "labels": {"toxicity": 1}}\n'
    KEPT.write_text(own + CIVIL + own)
    assert [x.offensive for x in posts()] == [True, False, True]
    for mistake in (CIVIL.replace(', "labels', ' "labels'), CIVIL.replace("0.0", "0..0")):
        KEPT.write_text(CIVIL + mistake)
        with pytest.raises(InputError, match="line 2: not JSON"):
            posts()
