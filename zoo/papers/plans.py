"""The three papers: their stages in order, what those need, their tables and our departures."""

from collections.abc import Sequence
from typing import NamedTuple

from zoo.papers.needs import CIVIL_COMMENTS, FASTTEXT, SOLID, Needs
from zoo.papers.stages import Ensemble, Fit, Folds, LanguageModel, Rescore, Stage, Student
from zoo.papers.tables import Table


class Paper(NamedTuple):
    """`draws_validation` is the stage whose sample of SOLID the other stages are validated on."""

    title: str
    needs: Needs
    stages: Sequence[Stage]
    tables: Sequence[Table]
    departures: Sequence[str]
    draws_validation: Stage | None = None


_SEMEVAL = ("semeval2021", "toxic_spans_raters")
_BERT, _ROBERTA = "google-bert/bert-base-uncased", "FacebookAI/roberta-base"
_BY_LENGTH = "Batches hold posts of similar length"


def _tposd() -> Paper:
    tposd, pretrained = Fit("tposd"), Fit("pretrain-owe")
    baselines = list(map(Fit, ["bilstm-crf", "bert-crf", "dual-mrc", "saner", "iitk"]))
    removed = ["owe", "auxreg", "cons", "sem", "pred"]
    ablations = [Fit(f"tposd-no-{part}", tested=False) for part in removed]
    scores = ("precision", "recall", "f1")
    return Paper(
        "TPOSD (Pouran Ben Veyseh et al. 2022)",
        Needs(
            [CIVIL_COMMENTS],
            corpora=[*_SEMEVAL, "tweeteval_sentiment", "towe"],
            encoders=[_BERT, _ROBERTA],
            word_vectors=["glove"],
        ),
        stages=[tposd, *baselines, *ablations, pretrained],
        tables=[
            Table("Table 1: SemEval's test set", "test", [*baselines, tposd], scores),
            Table("Table 2: ablations, on the trial set", "val", [tposd, *ablations], scores),
            Table("Table 3: SemEval's test set", "test", [pretrained, tposd], scores),
        ],
        departures=[
            "Our F1 is the official mean over posts. But for IITK's, the paper's is the harmonic "
            "mean of its precision and recall.",
            "The learning rate is 0.001, since training diverges at the paper's 0.3.",
            "The sentiment model learns from TweetEval, since Amazon-2 has no neutral class.",
            f"{_BY_LENGTH}, so a post's neighbour is of similar length too.",
            "The baselines' settings are ours, and DUAL-MRC is an adaptation.",
        ],
    )


def _snlp() -> Paper:
    # The paper does not say how toxic its 600,000 texts are, so one rater is enough.
    texts = [CIVIL_COMMENTS.path, "--min_toxicity=1e-6", "--max_texts=600000"]
    language_models = [
        LanguageModel(f"lm-{direction}", arguments=[*texts, f"--tune=news-{direction}"])
        for direction in ("forward", "backward")
    ]
    roberta, teacher = Fit("roberta"), Fit("toxic-roberta")
    post, student = Rescore("toxic-roberta-post", [teacher]), Student("student", [teacher])
    stacks = [
        Fit("flair-crf-roberta"),
        Fit("flair-crf-static"),
        Fit("flair-crf-lm", language_models),
        Fit("flair-crf-roberta-lm", language_models),
        Fit("flair-crf-roberta-static"),
        whole := Fit("flair-crf", language_models),
        Fit("flair-crf-tuned", language_models),
    ]
    ensembles = [Ensemble(method, [student, whole]) for method in ("union", "intersection")]
    return Paper(
        "S-NLP (Nguyen et al. 2021)",
        Needs(
            [CIVIL_COMMENTS],
            corpora=_SEMEVAL,
            encoders=[_ROBERTA, "unitary/unbiased-toxic-roberta"],
            word_vectors=["crawl"],
            byte_pairs=["en"],
            language_models=["news-forward", "news-backward"],
        ),
        stages=[roberta, teacher, post, student, *language_models, *stacks, *ensembles],
        tables=[
            Table("Table 1: backbones", "test", [roberta, teacher]),
            Table("Table 2: embeddings", "test", stacks),
            Table("Table 3: self-training", "test", [teacher, post, student]),
            Table("Table 4: ensembles", "test", [whole, student, *ensembles]),
        ],
        departures=[
            "The language models learn from up to 600,000 comments that any rater found toxic, "
            "once for all seeds. They and the student see no trial or test post.",
            "The BiLSTMs' width and the byte pairs' sizes are ours.",
            "Post-processing keeps the slur that the paper's Table 7 drops.",
            f"{_BY_LENGTH}.",
        ],
    )


def _capsules() -> Paper:
    others = ["bilstm-attention", "bilstm-capsule", "bigru-attention", "bigru-capsule"]
    names = ["onlstm-attention-olid", "bigru-conv-olid", "onlstm-attention", "bigru-conv", *others]
    variants, folds = [Fit(name, tested=False) for name in names], Folds("bigru-capsule-5fold")
    return Paper(
        "Bi-GRU with capsules (Ou and Li 2020)",
        Needs([SOLID, FASTTEXT], corpora=["olid", "offenseval2020/en"]),
        stages=[*variants, folds],
        tables=[
            Table("Table 1: a sample of SOLID, labelled by models", "val", variants, ["accuracy"]),
            Table("Table 2: OffensEval-2020", "test", ["always NOT", "The task's best", folds]),
        ],
        departures=[
            "Our sample of SOLID is not the paper's. The five folds divide its training and "
            "validation posts together.",
            "Macro-F1 on validation chooses the epoch.",
            f"{_BY_LENGTH}.",
        ],
        draws_validation=variants[-1],
    )


PAPERS = {"tposd": _tposd(), "snlp": _snlp(), "capsules": _capsules()}
