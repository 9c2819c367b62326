"""Reading posts in other languages and scripts."""

import pytest

from tests.helpers import AWKWARD_TEXTS
from zoo.features.featurizer import Featurizer, running_text

ANY = Featurizer({}, plain_reading=True, any_language=True)


@pytest.mark.parametrize(
    "text",
    [
        "Qué idiota, también está aquí",
        "çok güzel bir şey",
        "сор и оса",
        "यह बहुत अच्छा है।",
        "هذا جيدٌ جدًا",
        "今天天气很好",
        "今日はコーヒーを飲みました",
        "오늘 날씨가 좋네요",
    ],
)
def test_the_encoder_sees_plain_text_as_it_is_written(text):
    assert running_text(ANY.words(text), any_language=True)[0] == text


def test_a_script_without_spaces_is_cut_into_a_few_characters():
    text = "お前はバカだ、笨蛋idiot"
    pieces = [text[start:end] for _, start, end in ANY.words(text)]
    assert pieces == ["お", "前", "は", "バカ", "だ", "、", "笨", "蛋", "idiot"]


def test_masks_and_spacing_are_still_undone_and_links_and_names_hidden():
    words = ANY.words("@ana f*ck, i d i o t https://a.example/x")
    assert [word.text for word in words] == ["@", "user", "fuck", ",", "idiot"]


@pytest.mark.parametrize("text", [*AWKWARD_TEXTS, "笨\u200b蛋<b>了</b>", "&#31528;蛋 ﾊﾞｶ"])
def test_words_are_in_order_and_inside_the_post(text):
    words = ANY.words(text)
    edges = [edge for word in words for edge in word[1:]]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
    assert all(word.text and word.start < word.end for word in words)
