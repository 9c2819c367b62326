"""The table of corpora: datasets, the parts of mixtures, and auxiliary text."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from datamodules.corpora import civil_comments, moderation, raters, sample, sentiment
from datamodules.corpora import other_languages as other
from datamodules.corpora.corpus import Corpus
from datamodules.corpora.files import CorpusFile, Reader, lines, tables
from datamodules.corpora.opinions import towe
from datamodules.corpora.semeval import SEMEVAL_FILES
from datamodules.corpora.templates import generate_moderation_posts
from datamodules.corpora.written import OTHER_LANGUAGES, written_posts
from datamodules.examples import Example, Gold, Split
from datamodules.io.downloads import CorpusStore
from datamodules.text.leaks import LeakFilter

log = logging.getLogger(__name__)


def read_corpus(store: CorpusStore, name: str, split: Split) -> list[Example]:
    """A split's posts, with ids that name their corpus. Leaks stay in. A missing split is empty."""
    posts = CORPORA[name].read(store, split) if CORPORA[name].has(store, split) else []
    return [replace(post, id=f"{name}-{index}") for index, post in enumerate(posts)]


def held_out_texts(store: CorpusStore, any_language: bool = False) -> Iterator[str]:
    """The posts that moderation models are scored on, which no mixture may hold."""
    scored_on = (x for x in CORPORA.values() if x.benchmark)
    wanted = (x for x in scored_on if any_language or x.language == "en")
    return (text for corpus in wanted for text in corpus.held_out_texts(store))


def posts_to_mix(store: CorpusStore, name: str, held_out: LeakFilter) -> list[Example]:
    """A corpus's training posts, with each text once and none that is held out."""
    whole = read_corpus(store, name, "train")
    posts = [x for x in {post.text: post for post in whole}.values() if not held_out.leaks(x.text)]
    log.info("%s: %d of %d posts are no leak or repeat", name, len(posts), len(whole))
    return posts


def _every_english_post(store: CorpusStore) -> list[Example]:
    held_out = LeakFilter(held_out_texts(store))
    english = (name for name in MIXABLE if CORPORA[name].language == "en")
    posts = (post for name in english for post in posts_to_mix(store, name, held_out))
    return [replace(post, id=str(index)) for index, post in enumerate(posts)]


def _olid(level: str) -> dict[Split, CorpusFile]:
    return {
        "train": CorpusFile("olid", "olid-training-v1.0.tsv", label_column=f"subtask_{level}"),
        "test": CorpusFile("olid", f"testset-level{level}.tsv", f"labels-level{level}.csv"),
    }


def _users_own_copy(language: str) -> Corpus:
    file = partial(CorpusFile, f"offenseval2020/{language}")
    splits: dict[Split, CorpusFile] = {
        "train": file("*train*.tsv"),
        "val": file("*dev*.tsv", optional=True),
        "test": file("*test*.tsv", "*label*"),
    }
    return Corpus(splits, Gold.LABELS, language=language)


def _semeval_for_development(votes: bool) -> Corpus:
    train = partial(raters.without_development_posts, votes=votes)
    return _like_semeval(
        {**SEMEVAL_FILES, "train": train, "test": raters.read_development_posts},
        scored_as="semeval2021-dev" if votes else None,
        pooled=votes,
        part_of="semeval2021",
    )


def _in_language(language: str, splits: dict[Split, Reader]) -> Corpus:
    """One with a train may be mixed, and the splits that it lacks are drawn from that."""
    held_out: tuple[Split, ...] = ("val", "test")
    mixable = "train" in splits
    drawn = tuple(split for split in held_out if mixable and split not in splits)
    return Corpus(splits, mixable=mixable, benchmark=True, drawn=drawn, language=language)


_like_semeval = partial(Corpus, gold=Gold.SPANS, for_decoder=raters.mark_test_like)
_mixable = partial(Corpus, mixable=True)
_BOTH = Gold.SPANS | Gold.LABELS
_DYNAHATE = "dynabench.zip!dynabench/db_{}.csv"
_TURKISH = "turkish_off_lang_detection.zip!{}.csv"
_SEVERAL = "mul"  # ISO 639's code for several languages

CORPORA: dict[str, Corpus] = {
    # Datasets
    "semeval2021": _like_semeval(SEMEVAL_FILES, benchmark=True),
    "semeval2021-votes": _like_semeval(
        {**SEMEVAL_FILES, "train": raters.read_rated}, scored_as="semeval2021", pooled=True
    ),
    "semeval2021-dev": _semeval_for_development(votes=False),
    "semeval2021-dev-votes": _semeval_for_development(votes=True),
    "olid": Corpus(_olid("a"), Gold.LABELS, benchmark=True),
    "olid-b": Corpus(_olid("b"), Gold.LABELS),
    "olid-c": Corpus(_olid("c"), Gold.LABELS),
    "offenseval2020-en": Corpus(
        {
            "train": _olid("a")["train"],  # SOLID's text cannot be downloaded
            "test": CorpusFile("offenseval2020/en", "test_a_tweets.tsv", "test_a_labels.csv"),
        },
        Gold.LABELS,
        benchmark=True,
        trained_as="olid",
    ),
    "offenseval2020-ar": _users_own_copy("ar"),
    "offenseval2020-da": Corpus(
        {
            "train": CorpusFile(
                "offenseval2020/da", "offenseval-da-training-v1.tsv", broken_lines=(2962,)
            ),
            "test": CorpusFile("offenseval2020/da", "offenseval-da-test-v1.tsv"),
        },
        Gold.LABELS,
        language="da",
    ),
    "offenseval2020-el": Corpus(
        {
            "train": CorpusFile("offenseval2020/el", "offenseval-greek-training-v1.tsv"),
            "test": CorpusFile(
                "offenseval2020/el", "offenseval-gr-test-v1.tsv", "greek-goldlabels.csv"
            ),
        },
        Gold.LABELS,
        language="el",
    ),
    "offenseval2020-tr": _users_own_copy("tr"),
    "civil-comments": Corpus({"train": civil_comments.without_leaks}, Gold.LABELS, pooled=True),
    "moderation": _like_semeval(
        {**SEMEVAL_FILES, "train": _every_english_post},
        gold=_BOTH,
        scored_as="semeval2021",
        pooled=True,
    ),
    "sample": Corpus(
        {split: partial(sample.read_sample, split=split) for split in get_args(Split)},
        _BOTH,
        auxiliary={
            "text": partial(sample.read_sample, split="extra"),
            "sentiment": sample.sample_sentiment,
            "opinion": partial(sample.read_sample, split="train"),  # insults stand in for them
        },
    ),
    # Parts of mixtures, in the order that `moderation` has them
    "toxic_spans_raters": _mixable(
        {"train": moderation.raters}, auxiliary={"text": raters.unlabelled_posts}
    ),
    "civil_comments_scored": _mixable(
        {"train": civil_comments.with_scores}, drawn=("val", "test"), benchmark=True
    ),
    "civil_comments_verdicts": _mixable({"train": civil_comments.with_verdicts}),
    "jigsaw_wikipedia": _mixable(
        {"train": moderation.jigsaw_wikipedia}, drawn=("val", "test"), benchmark=True
    ),
    "jigsaw_wikipedia_balanced": _mixable({"train": moderation.jigsaw_wikipedia_balanced}),
    "wikipedia_context": _mixable(
        tables("wikipedia_context", moderation.wikipedia_context, train="gc.csv gn.csv"),
        drawn=("val", "test"),
        benchmark=True,
    ),
    "dynahate": _mixable(
        tables("dynahate", moderation.dynahate, _DYNAHATE, train="train", val="dev", test="test"),
        benchmark=True,
    ),
    "hatemoji": _mixable(
        tables(
            "hatemoji", moderation.hatemoji, "{}.csv", train="train", val="validation", test="test"
        )
    ),
    "measuring_hate_speech": _mixable(
        tables(
            "measuring_hate_speech",
            moderation.measuring_hate_speech,
            train="train_20692.csv",
            val="dev_500.csv",
            test="test_2000.csv",
        )
    ),
    "edos": _mixable({x: partial(moderation.edos, split=x) for x in get_args(Split)}),
    "hatexplain": _mixable(
        tables(
            "hatexplain",
            moderation.hatexplain,
            text_column="post_tokens",
            train="hatexplain_train.csv",
            test="hatexplain_test.csv",
        ),
        drawn=("val",),
        benchmark=True,
    ),
    "gab_hate_corpus": _mixable(
        tables("gab_hate_corpus", moderation.gab, val="dev.jsonl", test="test.jsonl"),
        benchmark=True,
    ),
    "sbic": _mixable(
        tables("sbic", moderation.sbic, "SBIC.v2.agg.{}.csv", "post", train="dev tst")
    ),
    "convabuse": _mixable(
        tables(
            "convabuse",
            moderation.convabuse,
            text_column="user",
            train="ConvAbuseEMNLPtrain.csv",
            val="ConvAbuseEMNLPvalid.csv",
            test="ConvAbuseEMNLPtest.csv",
        )
    ),
    "paradetox": _mixable({"train": moderation.paradetox}),
    "dynasent": _mixable(
        {"train": moderation.dynasent_as_civil},
        auxiliary={"text": sentiment.dynasent, "sentiment": sentiment.dynasent},
    ),
    "templates": _mixable({"train": lambda _store: generate_moderation_posts(100_000)}),
    "written": _mixable({"train": lambda _store: written_posts("en")}, drawn=("val",)),
    # Other languages
    **{
        f"jigsaw_{code}": _in_language(code, {"train": partial(other.jigsaw, language=code)})
        for code in ("es", "it", "tr")
    },
    **{
        f"mlma_{code}": _in_language(code, {"train": partial(other.mlma, language=code)})
        for code in ("ar", "fr")
    },
    "told_br": _in_language("pt", tables("told_br", other.told_br, train="ToLD-BR.csv")),
    "gahd": _in_language("de", {x: partial(other.gahd, split=x) for x in get_args(Split)}),
    "germeval2018": _in_language(
        "de",
        {
            "train": partial(other.germeval, part="training"),
            "test": partial(other.germeval, part="test"),
        },
    ),
    "cold": _in_language(
        "zh", tables("cold", other.cold, "{}.csv", "TEXT", train="train", val="dev", test="test")
    ),
    "turkish_offensive": _in_language(
        "tr",
        tables(
            "turkish_offensive",
            other.turkish_offensive,
            _TURKISH,
            train="train",
            val="valid",
            test="test",
        ),
    ),
    "korean_hate": _in_language(
        "ko",
        tables("korean_hate", other.korean_hate, "{}.tsv", "comments", train="train", val="dev"),
    ),
    "korean_curse": _in_language("ko", {"train": other.korean_curse}),
    "japanese_toxic": _in_language(
        "ja", tables("japanese_toxic", other.japanese_toxic, train="subset.csv")
    ),
    "xed": _in_language(_SEVERAL, {"train": other.xed_as_civil}),
    "written_multilingual": _mixable(
        {"train": lambda _store: written_posts(*OTHER_LANGUAGES)}, drawn=("val",), language=_SEVERAL
    ),
    "offendes": _in_language(
        "es", tables("offendes", other.offendes, text_column="comment", test="test_set.tsv")
    ),
    "russian_distorted": _in_language(
        "ru",
        tables(
            "russian_distorted",
            other.russian_distorted,
            text_column="comments",
            test="russian_distorted_toxicity.tsv",
        ),
    ),
    "poleval2019": _in_language("pl", {"test": other.poleval}),
    "hasoc2020_hindi": _in_language(
        "hi", tables("hasoc2020_hindi", other.hasoc_hindi, test="has20_hi.csv")
    ),
    "tatoeba": _in_language(_SEVERAL, {"test": other.tatoeba}),
    # Auxiliary text, and sets that are only scored on
    "civil_comments": Corpus(auxiliary={"text": civil_comments.joined_posts}),
    "jigsaw_sentences": Corpus(
        auxiliary={"text": lines("jigsaw_sentences", "dev_toxic", "test_10k_toxic", "dev_normal")}
    ),
    "towe": Corpus(auxiliary={"opinion": towe}),
    "tweeteval_sentiment": Corpus(
        {"test": lines("tweeteval_sentiment", "test_text.txt")},
        auxiliary={"sentiment": sentiment.tweeteval},
        benchmark=True,
    ),
    "amazon_reviews": Corpus(
        tables("amazon_reviews", text_column="sentence", test="test.json"),
        auxiliary={"sentiment": sentiment.amazon},
        benchmark=True,
    ),
    "surge_toxicity": Corpus(
        {"test": CorpusFile("surge_toxicity", "toxicity_en.csv")}, benchmark=True
    ),
    "realtoxicityprompts": Corpus({"test": moderation.real_toxicity_prompts}, benchmark=True),
}
DATASETS = {name: corpus for name, corpus in CORPORA.items() if corpus.gold}
MIXABLE = [name for name, corpus in CORPORA.items() if corpus.mixable]
