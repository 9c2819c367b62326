"""The corpora in other languages, and what their labels say about our attributes.

Values are shares of raters, as in `moderation`. None of these corpora has spans.
"""

from collections.abc import Iterator

from datamodules.attributes import ATTRIBUTES
from datamodules.corpora.files import Cells, cells
from datamodules.corpora.moderation import share
from datamodules.examples import Example, Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.formats.archives import Member
from datamodules.io.textfiles import TextFile

_XED_LANGUAGES = ("ar", "br", "cn", "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "tr", "zh")
_ANGER_AND_DISGUST = frozenset("13")


def _toxic(text: str, answer: float, yes: float = 0.85) -> Example:
    return Example("", text, labels={"toxicity": share(answer, yes)})


def _lines(store: CorpusStore, folder: str, pattern: str) -> Iterator[str]:
    for path in sorted(store.fetch_folder(folder).glob(pattern)):
        yield from (line for _, line in TextFile(path).numbered())


def jigsaw(store: CorpusStore, language: str) -> Iterator[Example]:
    rows = cells(store.fetch_folder("jigsaw_multilingual") / "validation.csv", "comment_text")
    return (_toxic(row["text"], int(row["toxic"])) for row in rows if row["lang"] == language)


def told_br(row: Cells) -> Example:
    """Each column counts the votes of three raters."""

    def votes(*columns: str) -> float:
        return min(1, sum(float(row[name]) for name in columns) / 3)

    hate = ("homophobia", "racism", "misogyny", "xenophobia")
    answers = {
        "toxicity": votes("obscene", "insult", *hate),
        "insult": votes("insult"),
        "identity_attack": votes(*hate),
    }
    return Example("", row["text"], labels={name: share(x, 0.95) for name, x in answers.items()})


def gahd(store: CorpusStore, split: Split) -> Iterator[Example]:
    for row in cells(store.fetch_folder("gahd") / "gahd.csv"):
        if row["split"] == split.replace("val", "dev"):
            yield Example(
                "", row["text"], labels={"identity_attack": share(int(row["label"]), 0.8)}
            )


def germeval(store: CorpusStore, part: str) -> Iterator[Example]:
    for line in _lines(store, "germeval2018", f"germeval2018.{part}.txt"):
        text, verdict, _ = line.rsplit("\t", 2)
        yield _toxic(text.replace("|LBR|", "\n"), verdict == "OFFENSE", 0.8)


def cold(row: Cells) -> Example:
    """Nearly all of its offence is aimed at a race, a gender or a region."""
    answer = int(row["label"])
    labels = {"toxicity": share(answer, 0.8), "identity_attack": share(answer, 0.7)}
    return Example("", row["text"], labels=labels)


def turkish_offensive(row: Cells) -> Example:
    return _toxic(row["text"], int(row["label"]))


def korean_hate(row: Cells) -> Example:
    """Its "offensive" includes mere sarcasm."""
    return _toxic(row["text"], {"none": 0, "offensive": 0.65, "hate": 1}[row["hate"]])


def korean_curse(store: CorpusStore) -> Iterator[Example]:
    for line in _lines(store, "korean_curse", "dataset.txt"):
        text, _, answer = line.rpartition("|")
        yield _toxic(text, int(answer))


def mlma(store: CorpusStore, language: str) -> Iterator[Example]:
    """`sentiment` joins the raters' answers. They are noisy, so neither end is sure."""
    archive = TextFile(store.fetch_folder("mlma") / "hate_speech_mlma.zip")
    for row in cells(Member(archive, f"hate_speech_mlma/{language}_dataset.csv"), "tweet"):
        answers = row["sentiment"].split("_")
        civil = sum(x in ("normal", "fearful") for x in answers) / len(answers)
        yield Example("", row["text"], labels={"toxicity": round(0.8 - 0.6 * civil, 4)})


def japanese_toxic(row: Cells) -> Example:
    toxic = int(row["Toxic"]) + int(row["Very Toxic"]) + int(row["Hard to Say"]) / 2
    return _toxic(row["text"], toxic / int(row["annotation_num"]), 0.95)


def xed_as_civil(store: CorpusStore) -> Iterator[Example]:
    """Subtitles that show neither anger nor disgust, which we take for civil."""
    civil = dict.fromkeys(ATTRIBUTES, 0.0) | {"toxicity": 0.03}
    for language in _XED_LANGUAGES:
        for line in _lines(store, "xed", f"{language}-*.tsv"):
            text, _, emotions = line.rpartition("\t")
            is_a_line = text and not text.endswith(".xml.gz")  # it has stray file names
            if is_a_line and _ANGER_AND_DISGUST.isdisjoint(emotions):
                yield Example("", text, (), civil)


def tatoeba(store: CorpusStore, language: str = "*") -> Iterator[Example]:
    """`language` is a code of three letters."""
    return (Example("", line) for line in _lines(store, "tatoeba", f"tatoeba.{language}-*"))


def offendes(row: Cells) -> Example:
    """Its NOE swears without offence, which is toxic to us and civil to it, so it has no label."""
    if row["label"] == "NOE":
        return Example("", row["text"])
    return _toxic(row["text"], row["label"] != "NO")


def russian_distorted(row: Cells) -> Example:
    return _toxic(row["text"], int(row["toxicity"]))


def poleval(store: CorpusStore) -> Iterator[Example]:
    texts, tags = (_lines(store, "poleval2019", f"*_{part}.txt") for part in ("text", "tags"))
    return (_toxic(text, tag != "0") for text, tag in zip(texts, tags, strict=True))


def hasoc_hindi(row: Cells) -> Example:
    return _toxic(row["text"], row["task_1"] == "HOF")
