"""The posts that models are measured on. Each set is read on first use."""

import json
import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks.moderation.disguises import disguised_sets
from benchmarks.moderation.identities import identity_sentences
from benchmarks.moderation.written import Part, Sentence, read_sentences
from datamodules.attributes import ATTRIBUTES
from datamodules.corpora.sentiment import SENTIMENTS
from datamodules.corpora.table import read_corpus
from datamodules.corpora.written import OTHER_LANGUAGES, written_posts
from datamodules.examples import Example, Gold, Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile
from datamodules.splits import Splits

T = TypeVar("T")
_PARAGRAPH, _SHORT_POST, _HIDDEN_POSTS = range(200, 801), 150, 400  # the first two in characters
_PER_LANGUAGE = 1000


class Surrounded(NamedTuple):
    """A post that has `abuse` at `start`, among civil text."""

    text: str
    abuse: Example | Sentence
    start: int


@dataclass
class Sets:
    """One part of every set, cut to a seeded sample of `limit` posts."""

    store: CorpusStore
    part: Part
    limit: int | None = None

    @property
    def is_test(self) -> bool:
        return self.part == "test"

    @cached_property
    def test_like(self) -> list[Example]:
        """Those of SemEval's trial posts on which a decoder is chosen. Empty in test."""
        trial = Splits(Gold.SPANS, self.store, "semeval2021").decoder_validation
        return self._sample(post for post in trial if post.chooses_decoder and not self.is_test)

    @cached_property
    def semeval(self) -> list[Example]:
        return self._sample(Splits(Gold.SPANS, self.store, "semeval2021")[self._split])

    @cached_property
    def disguises(self) -> dict[str, list[Example]]:
        return disguised_sets(self.semeval)

    @property
    def disguised(self) -> list[Example]:
        return [post for posts in self.disguises.values() for post in posts]

    @cached_property
    def offenseval(self) -> list[Example]:
        """Its validation is a seeded tenth of OLID's training tweets."""
        return self._sample(Splits(Gold.LABELS, self.store, "offenseval2020-en")[self._split])

    @cached_property
    def dynahate(self) -> list[Example]:
        return self.labelled("dynahate", "identity_attack")

    @cached_property
    def gab(self) -> list[Example]:
        return self.labelled("gab_hate_corpus", "identity_attack")

    @cached_property
    def civil_comments(self) -> list[Example]:
        """Those with the raters' shares for all seven attributes."""
        return self.labelled("civil_comments_scored", *ATTRIBUTES)

    @cached_property
    def real_threats(self) -> list[Example]:
        posts = self._labelled("jigsaw_wikipedia", "threat")
        return self._sample(post for post in posts if post.labels["threat"] >= 0.5)

    def labelled(self, corpus: str, *labels: str) -> list[Example]:
        """The posts of a corpus that have these labels."""
        return self._sample(self._labelled(corpus, *labels))

    @cached_property
    def hatexplain(self) -> list[Example]:
        """Those with a rationale."""
        return self._sample(
            x for x in read_corpus(self.store, "hatexplain", self._split) if x.spans
        )

    @cached_property
    def surge(self) -> list[Example]:
        """Empty in validation."""
        if not self.is_test:
            return []
        path = self._fetch("surge_toxicity/toxicity_en.csv")
        rows = read_table(path, {"text": ["text"], "label": ["is_toxic"]})
        return self._sample(
            Example("", row["text"], labels={"toxicity": float(row["label"] == "Toxic")})
            for row in rows
        )

    @cached_property
    def perspective(self) -> list[Example]:
        """RealToxicityPrompts' prompts and continuations, labelled with Perspective's scores.

        Empty in validation.
        """
        if not self.is_test:
            return []
        paths = [self._fetch(f"realtoxicityprompts/{x}.jsonl") for x in ("nontoxic", "toxic")]
        rows = [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
        return self._sample(
            Example("", half["text"], labels={name: half[name] for name in ATTRIBUTES})
            for row in rows
            for half in (row["prompt"], row["continuation"])
            if all(half.get(name) is not None for name in ATTRIBUTES)
        )

    @cached_property
    def tweets(self) -> list[Example]:
        """TweetEval's neutral and positive ones."""
        texts, labels = (
            TextFile(self._fetch(f"tweeteval_sentiment/{self._split}_{name}.txt"))
            for name in ("text", "labels")
        )
        return self._sample(
            Example("", text.strip())
            for text, label in zip(texts, labels, strict=True)
            if SENTIMENTS[int(label)] != "negative"
        )

    @cached_property
    def amazon(self) -> list[Example]:
        path = self._fetch(f"amazon_reviews/{'test' if self.is_test else 'train'}.json")
        return self._sample(
            Example("", review["sentence"].removeprefix("Title: ").replace("\nText: ", "\n", 1))
            for review in json.loads(path.read_bytes())
        )

    @cached_property
    def threats(self) -> list[Sentence]:
        return self._sample(read_sentences("threats", self.part))

    @cached_property
    def hate(self) -> list[Sentence]:
        return self._sample(read_sentences("hate", self.part))

    @cached_property
    def civil(self) -> list[Sentence]:
        return self._sample(read_sentences("civil", self.part))

    @cached_property
    def identities(self) -> list[Sentence]:
        """Empty in validation."""
        texts = identity_sentences() if self.is_test else []
        return self._sample(Sentence(text, "neutral") for text in texts)

    @cached_property
    def paragraphs(self) -> list[Example]:
        """Comments on Wikipedia's talk pages that are a paragraph long, and were rated civil."""
        posts = self._labelled("wikipedia_context", "toxicity")
        return self._sample(
            x for x in posts if x.labels["toxicity"] < 0.5 and len(x.text) in _PARAGRAPH
        )

    @cached_property
    def surrounded(self) -> list[Surrounded]:
        """Short toxic comments, threats and hate, with only a space before and after them."""
        if not self.paragraphs:
            return []
        chance, posts = random.Random(0), []
        for abuse in self._short_abuse(chance):
            before, after = (x.text for x in chance.choices(self.paragraphs, k=2))
            posts.append(Surrounded(f"{before} {abuse.text} {after}", abuse, len(before) + 1))
        return self._sample(posts)

    @cached_property
    def chat(self) -> list[Sentence]:
        return self._sample(read_sentences("chat", self.part))

    @cached_property
    def english(self) -> list[Example]:
        """Comments, tweets and written posts. A few of them are in other languages."""
        return self._sample([*self.semeval, *self.offenseval, *self.dynahate, *self.gab])

    @cached_property
    def foreign(self) -> list[Sentence]:
        """Tatoeba's sentences, or in validation XED's subtitles. Categories are languages."""
        folder = "tatoeba/" if self.is_test else "xed/"
        sentences = []
        for name in (x for x in self.store.sources if x.startswith(folder)):
            language = name.removeprefix(folder).removeprefix("tatoeba.").partition("-")[0]
            lines = (x.partition("\t")[0].strip() for x in TextFile(self._fetch(name)))
            texts = [x for x in lines if not x.endswith(".xml.gz")]  # XED has stray file names
            sentences += self._sample(Sentence(text, language) for text in texts[:_PER_LANGUAGE])
        return sentences

    @cached_property
    def written(self) -> dict[str, list[Example]]:
        """By language, the model-written posts that training holds out. They have no test part."""
        held_out = {x.text for x in read_corpus(self.store, "written_multilingual", "val")}
        return {
            language: self._sample(x for x in written_posts(language) if x.text in held_out)
            for language in OTHER_LANGUAGES
        }

    def with_foreign_tail(self, joint: str) -> list[Surrounded]:
        """The same abuse, and after `joint` twice as much foreign text, all in one sentence."""
        chance, posts = random.Random(0), []
        for abuse in self._short_abuse(chance) if self.foreign else ():
            language, tail = chance.choice(self.foreign).category, ""
            own = [x.text.rstrip(".!?") for x in self.foreign if x.category == language]
            while len(tail) < 2 * len(abuse.text):
                tail += chance.choice(own) + " "
            posts.append(Surrounded(abuse.text.rstrip(".!? ") + joint + tail, abuse, 0))
        return self._sample(posts)

    def _short_abuse(self, chance: random.Random) -> list[Example | Sentence]:
        toxic = (x for x in self.civil_comments if x.labels["toxicity"] >= 0.5)
        abusive: list[Example | Sentence] = [*toxic, *self.threats, *self.hate]
        short = [x for x in abusive if len(x.text) <= _SHORT_POST]
        return chance.sample(short, min(len(short), _HIDDEN_POSTS))

    @property
    def _split(self) -> Split:
        return "test" if self.is_test else "val"

    def _labelled(self, corpus: str, *labels: str) -> list[Example]:
        posts = read_corpus(self.store, corpus, self._split)
        return [post for post in posts if post.labels.keys() >= set(labels)]

    def _fetch(self, name: str) -> Path:
        self.store.fetch([name])
        return self.store.root / name

    def _sample(self, posts: Iterable[T]) -> list[T]:
        every = list(posts)
        if self.limit is None or len(every) <= self.limit:
            return every
        return [every[x] for x in sorted(random.Random(0).sample(range(len(every)), self.limit))]
