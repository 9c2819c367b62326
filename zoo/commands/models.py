"""List the trained models that ship with the zoo. Their names work wherever a run does."""

import argparse
import json
from collections.abc import Sequence

from zoo.pretrained import FOLDER, PRETRAINED, published_folder
from zoo.reports.tables import aligned
from zoo.runs.record import Record, read_record


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo models", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    models = list(map(_describe, PRETRAINED))
    if parser.parse_args(args[1:]).json:
        print(json.dumps(models, indent=2))
        return
    rows = [
        [
            *(x["name"], x["task"], f"{100 * x['f1']:.2f}", x["dataset"]),
            *(
                f"{x['bytes'] / 1e6:.1f}" if x["bytes"] > 1e5 else "not installed",
                ", ".join(x["downloads"]) or "nothing",
            ),
        ]
        for x in models
    ]
    header = ["Name", "Task", "Test F1", "On", "MB", "Downloads"]
    print(aligned([header, *rows], [False, False, True, False, True, False]))


def _describe(name: str) -> Record:
    model = PRETRAINED[name]
    record = read_record(published_folder() / model.run) or {}
    return {
        "name": name,
        "task": record["task"],
        "dataset": record["dataset"],
        "f1": next(iter(record["scores"]["test"].values()))["f1"],
        "bytes": sum(x.stat().st_size for x in (FOLDER / name).rglob("*") if x.is_file()),
        "downloads": list(model.downloads),
        "card": str(FOLDER / name / "README.md"),
    }
