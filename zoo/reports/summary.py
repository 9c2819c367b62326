"""A run's scores in a few lines."""

from textwrap import indent
from typing import Any

from zoo.reports.highlight import one_line
from zoo.reports.tables import Grid, format_grid

_SPLITS = {"val": "Validation", "test": "Test", "out_of_fold": "Out-of-fold score"}
_DECODINGS = {
    "tuned": "tuned decoding",
    "native": "native decoding",
    "test_like": "tuned, on the test-like posts",
    "labels": "the post's labels",
}


def summarise(record: dict[str, Any], split: str) -> str:
    scores, dataset = record["scores"][split], record["dataset"]
    posts = next(iter(scores.values()))["posts"]
    if (source := record.get("trained_on", dataset)) != dataset:
        dataset = f"{dataset} (trained on {source})" if split == "test" else source
    lines = [f"{_SPLITS[split]} of {record['model']} on {dataset}, {posts} posts"]
    for decoding, score in scores.items():
        note = f"  ({_DECODINGS[decoding]})" if "accuracy" not in score or len(scores) > 1 else ""
        lines.append(f"  {format_score(score)}{note}")
        lines += indent(_by_name(decoding, score), "    ").splitlines()
    if learned := record.get("learned", {}).get(split):
        lines += format_learned(learned)
    return "\n".join(map(one_line, lines))


def format_learned(learned: dict[str, Any]) -> list[str]:
    """Say how many of the scored posts the weights learned from, and give the others' scores."""
    without = learned["without"]
    heading = f"The weights learned from {learned['posts']} of these posts, or from their copies."
    notes = {x: f"  ({_DECODINGS[x]})" * (len(without) > 1) for x in without}
    return [
        heading + (" Without them:" if without else " No others are left to score."),
        *(f"  {format_score(score)}{notes[decoding]}" for decoding, score in without.items()),
    ]


def format_score(score: dict[str, Any]) -> str:
    if "accuracy" in score:
        return f"macro-F1 {100 * score['f1']:.2f}  accuracy {100 * score['accuracy']:.2f}"
    f1, precision, recall = (100 * score[name] for name in ("f1", "precision", "recall"))
    return f"F1 {f1:.2f}  precision {precision:.2f}  recall {recall:.2f}"


def score_tables(score: dict[str, Any]) -> list[Grid]:
    """The figures of each class or label, or of each kind of span, if the score has any."""
    tables = {"classes": _class_table, "kinds": _kind_table}
    return [table(score) for key, table in tables.items() if key in score]


def percent(share: float | None, digits: int = 2) -> str:
    return "" if share is None else f"{100 * share:.{digits}f}"


def _by_name(decoding: str, score: dict[str, Any]) -> str:
    """A line for each kind, class or label, where there is more to say than OFF and NOT."""
    named = score.get("classes", {}).keys() - {"NOT", "OFF"}
    said = named or ("kinds" in score and decoding != "native")
    return "\n".join(map(format_grid, score_tables(score))) if said else ""


def _class_table(score: dict[str, Any]) -> Grid:
    """A row for each gold class or label: its figures, and any row of the confusion matrix."""
    called = list(next(iter(score["confusion"].values()), {}))
    rows = [["gold", "F1", "precision", "recall", *(f"called {name}" for name in called)]]
    for name, figures in score["classes"].items():
        shares = (percent(figures[key]) for key in ("f1", "precision", "recall"))
        rows.append([name, *shares, *map(str, score["confusion"].get(name, {}).values())])
    return rows


def _kind_table(score: dict[str, Any]) -> Grid:
    """A row for each kind of gold span. F1 is there if the model names that kind."""
    rows = [["kind", "characters", "found", "F1"]]
    for kind, x in score["kinds"].items():
        rows.append([kind, str(x["characters"]), percent(x["recall"]), percent(x.get("f1"))])
    return rows
