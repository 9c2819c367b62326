"""A run's scores in a few lines."""

from typing import Any

from zoo.reports.highlight import one_line
from zoo.reports.tables import aligned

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
        if decoding != "native" or "accuracy" in score:
            lines += [f"    {line}" for line in _by_name(score)]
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


def _by_name(score: dict[str, Any]) -> list[str]:
    """A line for each kind, class or label, where there is more to say than OFF and NOT."""
    if "kinds" in score:
        return format_kinds(score).split("\n")
    plain = score.get("classes", {}).keys() <= {"NOT", "OFF"}
    return [] if plain else format_classes(score).split("\n")


def format_score(score: dict[str, Any]) -> str:
    if "accuracy" in score:
        return f"macro-F1 {100 * score['f1']:.2f}  accuracy {100 * score['accuracy']:.2f}"
    f1, precision, recall = (100 * score[name] for name in ("f1", "precision", "recall"))
    return f"F1 {f1:.2f}  precision {precision:.2f}  recall {recall:.2f}"


def format_classes(score: dict[str, Any]) -> str:
    """A line for each gold class or label: its figures, and any row of the confusion matrix."""
    called = list(next(iter(score["confusion"].values()), {}))
    rows = [["gold", "F1", "precision", "recall", *(f"called {name}" for name in called)]]
    for name, figures in score["classes"].items():
        shares = (_percent(figures[key]) for key in ("f1", "precision", "recall"))
        rows.append([name, *shares, *map(str, score["confusion"].get(name, {}).values())])
    return aligned(rows, numeric=[False] + [True] * (len(rows[0]) - 1))


def format_kinds(score: dict[str, Any]) -> str:
    """A line for each kind of gold span. F1 is there if the model names that kind."""
    rows = [
        [kind, str(x["characters"]), _percent(x["recall"]), _percent(x["f1"]) if "f1" in x else ""]
        for kind, x in score["kinds"].items()
    ]
    return aligned([["kind", "characters", "found", "F1"], *rows], [False, True, True, True])


def _percent(share: float) -> str:
    return f"{100 * share:.2f}"
