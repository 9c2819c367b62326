"""A bundle's README."""

from collections.abc import Sequence

from zoo.inference.systems import System
from zoo.reports.safe_text import markdown_cell
from zoo.runs.record import Record

_PURPOSE = {
    "spans": ("token-classification", "marks the toxic words in a post"),
    "labels": ("text-classification", "tells offensive posts from civil ones"),
}
_CARD = """\
---
library_name: toxic-zoo
pipeline_tag: {tag}
---

# A toxic-zoo detector

It {purpose}, on ONNX Runtime. `manifest.json` holds its decoder settings.

```python
import zoo

(prediction,) = zoo.load("THIS/FOLDER").predict(["You absolute idiot."])
```

| Network | Trained on | Built on | Extra data | Precision | Largest score difference at export |
| --- | --- | --- | --- | --- | ---: |
{rows}

## Limits

- It knows only the language and the kind of posts that it was trained on. SemEval holds only toxic
  English posts, so a model trained on it alone flags too much in ordinary traffic.
- It can flag harmless mentions of identities, and miss disguised words. Choose the threshold, now
  {threshold}, on your own posts.
- The weights include those of the parts that it is built on, whose licences apply, as do the terms
  of its training data.
"""


def model_card(system: System, networks: Sequence[Record]) -> str:
    tag, purpose = _PURPOSE[system.task.name]
    rows = "\n".join(map(_row, networks))
    policy = system.decoding.policy
    named = policy and ", ".join(f"{x} {y:.3g}" for x, y in policy.thresholds.items())
    threshold = markdown_cell(named) if named else f"{system.threshold:.3g}"
    return _CARD.format(tag=tag, purpose=purpose, rows=rows, threshold=threshold)


def _row(facts: Record) -> str:
    cells = [
        facts["model"],
        facts["trained_on"] or "not recorded",
        *(", ".join(facts[key]) or "none" for key in ("built_on", "extra_data")),
        facts["precision"],
        f"{facts['parity']:.2g}",
    ]
    return f"| {' | '.join(map(markdown_cell, cells))} |"
