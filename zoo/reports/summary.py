"""A run's scores in a few lines."""

from typing import Any

_SPLITS = {"val": "Validation", "test": "Test", "out_of_fold": "Out-of-fold score"}
_KINDS = {"tuned": "tuned decoding", "native": "native decoding", "strict": "tuned, strict labels"}


def summarise(record: dict[str, Any], split: str) -> str:
    scores, dataset = record["scores"][split], record["dataset"]
    posts = next(iter(scores.values()))["posts"]
    if (source := record.get("trained_on", dataset)) != dataset:
        dataset = f"{dataset} (trained on {source})" if split == "test" else source
    lines = [f"{_SPLITS[split]} of {record['model']} on {dataset}, {posts} posts"]
    for kind, score in scores.items():
        note = f"  ({_KINDS[kind]})" if record["task"] == "spans" else ""
        lines.append(f"  {format_score(score)}{note}")
    return "\n".join(lines)


def format_score(score: dict[str, Any]) -> str:
    if "accuracy" in score:
        return f"macro-F1 {100 * score['f1']:.2f}  accuracy {100 * score['accuracy']:.2f}"
    f1, precision, recall = (100 * score[name] for name in ("f1", "precision", "recall"))
    return f"F1 {f1:.2f}  precision {precision:.2f}  recall {recall:.2f}"


def format_classes(score: dict[str, Any]) -> str:
    """A line for each gold class: its figures, and its row of the confusion matrix."""
    lines = ["gold      F1  precision  recall  called NOT  called OFF"]
    for name, figures in score["classes"].items():
        f1, precision, recall = (100 * figures[key] for key in ("f1", "precision", "recall"))
        counts = "".join(f"{count:12}" for count in score["confusion"][name].values())
        lines.append(f"{name} {f1:8.2f}{precision:11.2f}{recall:8.2f}{counts}")
    return "\n".join(lines)
