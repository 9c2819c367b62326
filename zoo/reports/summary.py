"""A run's scores in a few lines."""

from typing import Any

_SPLITS = {"val": "Validation", "test": "Test"}
_KINDS = {"tuned": "tuned decoding", "native": "native decoding", "strict": "tuned, strict labels"}


def summarise(record: dict[str, Any], split: str) -> str:
    posts = record["data"][split]["posts"]
    lines = [f"{_SPLITS[split]} of {record['model']} on {record['dataset']}, {posts} posts"]
    for kind, score in record["scores"][split].items():
        lines.append(f"  {format_score(score)}  ({_KINDS[kind]})")
    return "\n".join(lines)


def format_score(score: dict[str, Any]) -> str:
    f1, precision, recall = (100 * score[name] for name in ("f1", "precision", "recall"))
    return f"F1 {f1:.2f}  precision {precision:.2f}  recall {recall:.2f}"
