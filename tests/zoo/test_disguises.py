import random
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datamodules.text.words import split_words
from zoo.text import disguises
from zoo.text.disguises import chunks, plain_words, spaced
from zoo.text.markup import hide_markup
from zoo.text.vocabulary import RUDE, ranks

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=400)
PIECES = [
    *"abfuckist *_~|`<>[]()@#$&;!.-/'\n\t015",
    *("fuck", "idiot", "ass", "you", "&amp;", "&#105;", "&#0;", "&#10;", "&#xD800;", "<b>", "URL"),
    *("&c", "§", "a55", "Kunt", "\u3164", '<b alt="', '">', " - "),
    *("http://", "[USER]", "s h i t", "tupid", " a ", "\u200b", "\u200d", "\ufe0f", "\u0301"),
    *("🖕", "🏽", "🇺", "é", "і", "ｆ", "İ", "ß", "ﬁ", "\ud800", "\x7f", "\0", "\xa0", "\u20e3"),
]
awkward = st.lists(st.sampled_from(PIECES), max_size=16).map("".join) | st.text(max_size=40)
DISGUISES = {
    "bastard": "b*stard|b@st@rd|b4574rd|bas***d|b a s t a r d|b.a.s.t.a.r.d|ba-stard|baaaastard",
    "wanker": "w#nker|w_a_n_k_e_r|wa**nk**er|wa<i>nk</i>er|wa&#110;ker|wan\u200bker|wa nk er",
    "fucking": "f***ing|f**ing|****ing|phucking|fcuking|fxcking|f - u - c - k - i - n - g",
    "shit": "sh!t|$hit|s***|5h1t|s h ! t|ｓｈｉｔ|ⓢⓗⓘⓣ|ꜱʜɪᴛ|𝐬𝐡𝐢𝐭|ѕhіt|shít|ｓ ｈ ｉ ｔ|s̶h̶i̶t̶",
    "asshole": "a$$hole|@sshole|a55hole|*sshole|azzhole|ass[b]h[/b]ole",
    "imbecile": "imbeceele|imbceile|1mb3c1l3|!mbecile",
    "cretin": "cr&eetin|cre§6§ltin|cre^3tin|cre{00ff00}tin|cre<#00ff00>tin|cre<size=9>tin",
    "dimwit": "dim:wit|dim🔥wit|d(i)mwit|di\u3164mwit|d\u2009i\u2009m\xa0w i t",
    "nitwit": "🇳 🇮 🇹 🇼 🇮 🇹|🇳\u200b🇮\u200b🇹\u200b🇼\u200b🇮\u200b🇹",
    "wankers": "🇼🇦🇳🇰🇪🇷🇸",
    "scumbag": "scum - bag|scambag|scuambag|scubag|ᔕᑕᑌᗰᗷᗩᘜ|丂匚ㄩ爪乃卂Ꮆ|ƃɐqɯnɔs",
    "everyone": "3v3ry0ne|everyyyyone|ev**ery**one|e v e r y o n e|everyo-ne|evеryone",
}


def read(text):
    return "|".join(word.text for word in plain_words(text))


@pytest.mark.parametrize(
    ("plain", "written"), [(x, y) for x, all_ in DISGUISES.items() for y in all_.split("|")]
)
def test_a_disguised_word_is_one_plain_word(plain, written):
    before, word, after = plain_words(f"the {written}, ")
    assert (before.text, word, after.text) == ("the", (plain, 4, 4 + len(written)), ",")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("such a l o s e r", "such|a|loser"),
        ("I h a t e  y o u", "I|hate|you"),
        ("#WhatALoser #bestdayever", "#|What|A|Loser|#|best|day|ever"),
        ("youstupidbitch", "you|stupid|bitch"),
        ("qqtwatqq vcretin twatwaffle", "qq|twat|qq|v|cretin|twat|waffle"),
        ("lickmyass dumb_cunt42", "lick|my|ass|dumb|cunt|42"),
    ],
)
def test_words_come_apart(text, words):
    assert read(text) == words


def test_a_masked_word_comes_apart_from_its_neighbours():
    assert plain_words("yousl*t") == [("you", 0, 3), ("slut", 3, 7)]


@pytest.mark.parametrize(
    "text",
    [
        "the 1980s, 78s and 5s; an A55, S55 or RX-7; T1T 2A3, 0xdeadb00b, B00B5, 1080p, 4x4",
        "7*6 = 42, 2**8, a*b*c, A* or B+, C# and C++, $5, US$, $HOME, ***** and p<0.05",
        "U.S.A., a.m., Ph.D., A.S.S.I.S.T, a b c d e, x y z, and/or, e-mail, t-shirt",
        "Penistone Cockburn Slutsky Dickinson Matsushita Fuchs McDonald WhiteHouse killProcess",
        "cocktail assassin therapist snigger tweets; the pen is red, he'll go, it's hit",
        "nice colors!Its gears!it cranks!it runs!!It",
        "Q&A, r&b, salt&butter, fish&chips, x^2y, who're, air / head, the dumb ass",
        "Professor Fuks, Lena Kunt, from Twatt to Shitterton; a Galaxy a55, shotting, idiote",
        "ticket K4TIT9Z, Q2SHIT88Z or ZqKxFagWv31",
        "Привет, соска и сор. 日本語 ½ x² ©",
    ],
)
def test_what_is_no_disguise_is_read_as_written(text):
    assert plain_words(text) == split_words(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("**Plan A** is ~~not~~ _so_ `good` ||now||", "Plan|A|is|not|so|good|now"),
        ("# Title\n> quoted\n* item >!hidden!<", "Title|quoted|item|hidden"),
        ('<p>one<br/>two <a href="http://a.org/b c">three</a></p>', "one|two|three"),
        ("tea &amp; cake &lt;3 &nonsense;", "tea|&|cake|<|3|&|nonsense|;"),
        ("see https://a.org/Moron_(film), www.ass.net or a.com/dumb", "see|or"),
        ("write to dick@example.org URL [URL] <url>", "write|to"),
        ("[a fool](https://a.org/idiot) ![cat](/c.png)", "a|fool|cat"),
        ("@jo_1 @USER [USER] <user> u/kim @white_house", "|".join(["@|user"] * 6)),
        ("@SillyBitch_7 hi", "@|Silly|Bitch|7|hi"),
    ],
)
def test_markup_links_and_mentions(text, words):
    assert read(text) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("'https://b.org/c',cretin", "'|,|cretin"),
        ("https://b.org/c...fool https://b.org/c\u2800dolt", ".|.|.|fool|dolt"),
        ("`b.org/c`fool https://b.org/c,d,e?f=1;go=2", "`|`|fool"),
        ("total.cretin.org b@stard.uk", "total|.|cretin|.|org|bastard|.|uk"),
        ("total.cretin@example.org", "total|.|cretin"),
        ("me@home.Come over", "me|@|home|.|Come|over"),
        ("<i kill=yourself>", "<|i|kill|=|yourself|>"),
        ('<img src="/idiot.png" alt="a red fox"> [see](/a "the den")', "a|red|fox|see|the|den"),
        ('<font color=black face=serif><a href="/wiki/Idiot">hi</a>', "hi"),
        ("&eGood &2luck", "Good|luck"),
        ("your a55, you Kunt", "your|ass|,|you|cunt"),
        ("🇸🇭🇮🇹", "st helena ascension tristan da cunha|italy"),
    ],
)
def test_what_only_looks_like_a_link_a_tag_or_a_name(text, words):
    assert read(text) == words


def test_an_emoji_is_one_word_with_its_name():
    assert plain_words("no🖕🏿👩‍🚒 ❤️🇮🇪") == [
        ("no", 0, 2),
        ("middle finger", 2, 4),
        ("woman firefighter", 4, 7),
        ("red heart", 8, 10),
        ("ireland", 10, 12),
    ]


@seeded
@given(awkward)
def test_words_are_ordered_and_inside_the_text(text):
    position = 0
    for word, start, end in plain_words(text):
        assert position <= start < end <= len(text) and word and word == word.strip()
        word.encode()
        position = end


@seeded
@given(awkward)
def test_the_shortcuts_change_nothing(text):
    shown, words, position = hide_markup(text), [], 0
    for chunk in shown.replace("\n", " ").split(" "):
        words += [(x, position + a, position + b) for x, a, b in chunks.undo_chunk(chunk)]
        position += len(chunk) + 1
    located = tuple([word[part] for word in words] for part in range(3))
    assert disguises.locate_plain_words(text) == spaced.joined_up(shown, located)


def test_plain_sentences_are_read_as_they_are_split():
    chance = random.Random(0)
    words = [word for word in list(ranks())[:15_000] if len(word) > 3] + list(RUDE)
    for _ in range(1000):
        picked = (chance.choice([x, x.title(), x.upper()]) for x in chance.choices(words, k=12))
        text = "".join(
            x + chance.choice([" ", " ", ", ", ". ", "!\n", "'s ", "?  "]) for x in picked
        )
        assert plain_words(text) == split_words(text)


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "a ",
        "f:",
        "&ca",
        "🇫",
        "Fuk ",
        "f*",
        "$",
        "a.",
        "@a",
        "<a ",
        "[a](",
        "&#1;",
        "**a ",
        "🖕\u200d",
        "fuck",
    ],
)
def test_work_grows_in_step_with_hostile_text(unit):
    def calls(text):
        counted = []
        sys.setprofile(lambda *_: counted.append(None))
        try:
            plain_words(text)
        finally:
            sys.setprofile(None)
        return len(counted)

    plain_words(unit * 200)
    assert calls(unit * 800) < 5 * calls(unit * 200)


@pytest.mark.parametrize(
    "unit",
    ["<a x=1 ", "[a](/", "[", "*a ", "> ", "a@a.", "a-", "a.", "http://(", "www.a,", "a.co/."],
)
def test_no_pattern_backtracks_over_a_megabyte(unit):
    """Quadratic work would never end."""
    text = unit * (1_000_000 // len(unit))
    assert len(hide_markup(text)) == len(text)
    assert len(chunks.rendered(text)[0]) == len(text)
