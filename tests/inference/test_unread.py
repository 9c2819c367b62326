"""Posts in a language that the model does not know."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import zoo
from datamodules import InputError
from datamodules.examples import Gold
from tests.helpers import ROOT, refusal, run
from tests.inference.fakes import fake_detector
from zoo.text.languages import foreign_language, languages_of

GARDEN = "Guten Morgen, die Sonne scheint und die Kinder spielen im Garten"
FOREIGN = {
    "de": GARDEN,
    "fr": "Ce retard nous a fait manquer la correspondance à Lyon",
    "sv": "Filmen tog slut efter två timmar och vi gick hem",
    "ru": "Сегодня вечером мы идём в театр",
    "ja": "今日はとてもいい天気ですね",
}
ENGLISH = "you are an idiot and nobody wants to hear your stupid opinion on anything at all"


@pytest.fixture(scope="module")
def builtin():
    return zoo.load()


def knowing(language, *args):
    return fake_detector(*args).with_options(languages=[language])


def marked(prediction):
    return [span.text for span in prediction.spans]


def test_civil_foreign_posts_are_unread_and_not_flagged(builtin):
    assert {x: builtin.language_of(text) for x, text in FOREIGN.items()} == {x: x for x in FOREIGN}
    assert {(x.understood, x.flagged) for x in builtin.predict(FOREIGN.values())} == {
        (False, False)
    }
    (guess,) = builtin.with_options(languages="any").predict([GARDEN])
    assert guess.understood and guess.score > builtin.predict([GARDEN])[0].score


@pytest.mark.parametrize(
    "disguise",
    [
        lambda text: text.translate(str.maketrans("aceiopsxy", "асеіорѕху")),
        lambda text: text.translate(str.maketrans("aeiouy", "äéíøûý")),
        lambda text: text.translate(str.maketrans("adehinortuy", "ᴀᴅᴇʜɪɴᴏʀᴛᴜʏ")),
        lambda text: text.translate({code: code + 0xFEE0 for code in range(33, 127)}),
        lambda text: text.translate(str.maketrans("aeio", "4310")),
        lambda text: text.replace("o", "oo").replace("a", "aa").replace("i", "ii"),
        "\u200b".join,
        "\u0336".join,
        " ".join,
    ],
)
def test_disguised_english_is_no_other_language(disguise):
    assert foreign_language(disguise(ENGLISH), ["en"]) is None


def test_what_is_in_no_language_is_understood(builtin):
    odd = ["", " ", "42", "gg wp", "haha", "a" * 300, "\U0001f600" * 9, "\ud83d", "@Jürgen_Müller"]
    assert [x.text for x in builtin.predict(odd) if not x.understood] == []


def test_a_rude_word_that_other_languages_share_is_no_sign_of_them():
    for text in ("Moron! Dumb moron!", "ignorant moron", "dumb slut"):
        assert foreign_language(text, ["en"]) is None


def test_a_link_does_not_make_a_post_english():
    link = "https://example.com/news/world/what-the-people-said-about-their-new-government-today"
    assert foreign_language(f"Ты опять здесь {link}", ["en"])


@pytest.mark.parametrize("joint", [". ", ", ", " ", "\n"])
@pytest.mark.parametrize("abuse", ["I will kill you", "fuck off", "you are a m0r0n", "sh1t"])
def test_a_foreign_tail_hides_no_english_abuse(builtin, abuse, joint):
    texts = [joint.join(x) for y in FOREIGN.values() for x in ((abuse, y, y), (y, abuse, y))]
    for found in builtin.predict(texts):
        start = found.text.index(abuse)
        assert any(x.start < start + len(abuse) and start < x.end for x in found.spans), found.text
        assert "Kinder" not in "".join(marked(found))


def test_foreign_words_that_resemble_english_abuse_are_not_read(builtin):
    texts = [
        "Abbiamo letto insieme L'idiota durante le vacanze in montagna",
        "Bu film çok uzun",
        "Kaffet är slut",
    ]
    assert [x.text for x in builtin.predict(texts) if x.flagged] == []


def test_no_span_runs_across_what_was_not_read():
    (found,) = knowing("en").predict([f"idiot {GARDEN} idiot"])
    assert (marked(found), found.understood) == (["idiot", "idiot"], False)


def test_word_lists_see_the_whole_of_an_unread_post(builtin):
    listing = builtin.with_options(always=["Sonne"])
    for detector in (listing, zoo.combine([listing, builtin], "union")):
        (found,) = detector.predict([GARDEN])
        assert (marked(found), found.understood) == (["Sonne"], False)


def test_a_model_reads_its_own_languages_and_one_that_names_none_reads_all():
    texts = [GARDEN, ENGLISH, FOREIGN["ru"]]
    for detector, expected in [
        (knowing("de"), [True, False, False]),
        (zoo.combine([knowing("de"), knowing("en")], "mean"), [True, True, False]),
        (fake_detector(), [True] * 3),
        (zoo.combine([knowing("de"), fake_detector()], "union"), [True] * 3),
    ]:
        assert [x.understood for x in detector.predict(texts)] == expected


def test_a_models_languages_are_those_of_its_posts():
    assert languages_of([GARDEN] * 99 + [ENGLISH], "en") == ["de"]
    assert languages_of([ENGLISH] * 80 + [GARDEN] * 20, "en") == ["en", "de"]
    assert languages_of(["Ja"], "de") == ["de"]


def test_a_checkpoint_stores_its_languages_and_an_older_one_keeps_its_answers(workshop):
    import torch

    path = workshop.trained("Lexicon") / "best.ckpt"
    assert zoo.load(path).languages == ("en",)
    checkpoint = torch.load(path)
    del checkpoint["toxic_zoo"]["languages"]
    torch.save(checkpoint, "older.ckpt")
    assert zoo.load("older.ckpt").predict([GARDEN])[0].understood


def test_only_unread_posts_go_to_the_second_model(builtin):
    detector = builtin.with_options(other_languages=knowing("de"), never=["damn"])
    texts = ["Please kill the old process", f"{GARDEN} kill, damn", FOREIGN["ru"]]
    english, german, russian = detector.predict(texts)
    assert english == builtin.predict(texts[:1])[0]
    assert (marked(german), german.understood) == (["kill"], True)
    assert "threat" in german.flagged_by and not russian.understood
    assert detector.languages == ("en", "de") and detector.language_of(GARDEN) == "de"


def test_the_second_model_follows_the_policy_and_hides_no_english_abuse(builtin):
    first = builtin.with_options(flag_on={"threat": 0.5})
    texts = [f"{GARDEN}, idiot", f"I will kill you. {GARDEN}. {GARDEN}"]
    insult, threat = first.with_options(other_languages=knowing("de")).predict(texts)
    assert not insult.flagged and marked(threat) == ["I will kill you"]


def test_a_second_model_that_marks_no_words_flags_the_whole_post(builtin, caplog):
    detector = builtin.with_options(other_languages=knowing("de", Gold.LABELS, ("profanity",)))
    (found,) = detector.predict([f"{GARDEN}, damn"])
    assert marked(found) == [found.text] and found.attributes["toxicity"] == 0.625
    assert (
        list(found.attributes) == list(builtin.attributes) and "not score identity" in caplog.text
    )


def test_a_bundle_keeps_its_languages_and_its_second_model():
    run("export", "builtin", "german", "--language=de")
    run("export", "builtin", "both", "--other_languages=german")
    assert zoo.load("both").languages == ("en", "de")
    assert zoo.load("both").predict([GARDEN]) == zoo.load("german").predict([GARDEN])
    assert zoo.load("both", languages=["any"]).languages == ()


def test_detect_counts_and_keeps_unread_posts():
    Path("posts.txt").write_text(f"Hello\n{GARDEN}\nYou idiot\n")
    printed = run("detect", "posts.txt", "--flagged")
    kept = [(x["flagged"], x["understood"]) for x in map(json.loads, printed.out.splitlines())]
    assert kept == [(False, False), (True, True)]
    assert printed.err.startswith("3 posts, 1 flagged, 1 unread; ")
    assert "--other_languages multilingual" in printed.err


def test_mistakes_are_named(builtin):
    assert "'english' is no language code" in refusal("detect", "--text=Hi", "--language=english")
    with pytest.raises(InputError, match="does not say which languages"):
        fake_detector().with_options(other_languages=builtin)
    with pytest.raises(InputError, match="same labels"):
        knowing("en", Gold.LABELS).with_options(other_languages=builtin)
    with pytest.raises(InputError, match="other_languages: this model has no attributes"):
        builtin.with_options(other_languages=knowing("de", Gold.SPANS), flag_on={"threat": 0.5})


@pytest.mark.slow
def test_english_waits_for_no_identifier_and_nothing_needs_torch():
    code = f"""
import sys, zoo
zoo.load().predict(["You absolute idiot."])
assert "py3langid" not in sys.modules
assert not zoo.load().predict([{GARDEN!r}])[0].understood and "torch" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_spanish_date_is_no_misspelt_insult():
    (found,) = zoo.load().predict(["Gracias por tu ayuda con el artículo. 19:14 23 dic 2007"])
    assert not found.understood and not found.flagged
