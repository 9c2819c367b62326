"""Model-written, model-labelled posts for what the public corpora lack.

The YAML files here hold topics, each with its labels and templates. In a template, `{name}` is one
of a list of fillers, `{a|b}` is one of these, `[words]` is a span of the topic's kind, and
`[insult: words]` one of another. They hold slurs and threats, because a detector has to know them.

The files in `grammar/` cross far more frames with far more words. A model that learns from scratch
needs those, since it knows no synonyms. The file in `tagger/` has spans alone, and no topics.
"""

import random
import re
from collections.abc import Mapping, Sequence
from importlib import resources
from typing import Any

import yaml

from datamodules.attributes import ATTRIBUTES, KINDS
from datamodules.examples import OFFENSIVE, Example, GoldSpan

_INNERMOST_SLOT = re.compile(r"\{([^{}]*)\}")
_SPAN = re.compile(rf"\[(?:({'|'.join(KINDS)}): )?\s*([^\[\]]*?)\s*\]")
_STRAY_SPACE = re.compile(r" +(?=[ ,.!?])")
_ENDS = ("", "", ".", ".", ".", "!", "!!", "...")
_WITH_A_CIVIL_NEIGHBOUR = 0.25
_CIVIL = 0.25


def generate_moderation_posts(count: int, *, grammar: bool = False) -> list[Example]:
    """Always the same posts. Some come with a civil sentence before or after."""
    topics, fillers = _read_templates(grammar)
    civil = [topic for topic in topics if topic["labels"]["toxicity"] < _CIVIL]
    chance, posts = random.Random(0), []
    for topic in chance.choices(topics, [x["share"] for x in topics], k=count):
        sentences = [_sentence(topic, fillers, chance)]
        if chance.random() < _WITH_A_CIVIL_NEIGHBOUR:
            sentences.append(_sentence(chance.choice(civil), fillers, chance))
            chance.shuffle(sentences)
            sentences[0] += "." * sentences[0].rstrip("]")[-1].isalnum()
        text, spans = unmark(" ".join(sentences), topic.get("kind"))
        posts.append(Example("", text, spans, dict.fromkeys(ATTRIBUTES, 0.0) | topic["labels"]))
    return posts


def generate_tagged_posts(count: int) -> list[Example]:
    """Always the same short posts, with spans of no kind, for what news comments lack.

    That is neutral talk of identities, harmless words that look like swearing, and casual abuse.
    """
    source = yaml.safe_load((resources.files(__package__) / "tagger/posts.yaml").read_text("utf-8"))
    fillers = {name: re.split(r",\s+", listed) for name, listed in source["fillers"].items()}
    chance = random.Random(0)
    templates = chance.choices(source["templates"], k=count)
    return [marked_example(str(n), _filled(x, fillers, chance)) for n, x in enumerate(templates)]


def marked_example(name: str, marked: str) -> Example:
    """A post whose toxic spans stand in [brackets]. It is offensive if it has one."""
    text, spans = unmark(marked, None)
    return Example(name, text, spans, {OFFENSIVE: float(bool(spans))})


def _read_templates(grammar: bool) -> tuple[list[Any], dict[str, list[str]]]:
    root = resources.files(__package__)
    folders = [root, root / "grammar"] if grammar else [root]
    files = [x for folder in folders for x in sorted(folder.iterdir(), key=lambda x: x.name)]
    sources = [yaml.safe_load(x.read_text("utf-8")) for x in files if x.name.endswith(".yaml")]
    topics = [topic for source in sources for topic in source.get("topics", [])]
    return topics, {k: x for source in sources for k, x in source.get("fillers", {}).items()}


def _filled(text: str, fillers: Mapping[str, Sequence[str]], chance: random.Random) -> str:
    def fill(slot: re.Match[str]) -> str:
        return chance.choice(slot[1].split("|") if "|" in slot[1] else fillers[slot[1]])

    slots = 1
    while slots:
        text, slots = _INNERMOST_SLOT.subn(fill, text)
    return text


def _sentence(topic: Any, fillers: Mapping[str, Sequence[str]], chance: random.Random) -> str:
    text = _filled(chance.choice(topic["templates"]), fillers, chance)
    text = _STRAY_SPACE.sub("", text).strip(" ,")
    return text if text.rstrip("]").endswith(("?", ".", "!")) else text + chance.choice(_ENDS)


def unmark(marked: str, kind: str | None) -> tuple[str, tuple[GoldSpan, ...]]:
    """The text without its [brackets], and their spans, which have `kind` unless they name one."""
    text, spans, done = "", [], 0
    for match in _SPAN.finditer(marked):
        text += marked[done : match.start()]
        spans.append(GoldSpan(len(text), len(text) + len(match[2]), match[1] or kind))
        text, done = text + match[2], match.end()
    return text + marked[done:], tuple(spans)
