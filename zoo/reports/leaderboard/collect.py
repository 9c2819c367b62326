"""From folders and files to rows, grouped by the posts that they were scored on."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import zoo
from datamodules.errors import InputError
from datamodules.examples import Split
from datamodules.io.predictions import require_same_ids
from datamodules.io.storage import fingerprint
from zoo.reports.leaderboard.gold import GoldAtHand
from zoo.reports.leaderboard.rows import Posts, Row, recorded_row
from zoo.runs.gold import find_gold, read_answers, read_predictions, task_of
from zoo.runs.record import RECORD_FILE, Record, prediction_files, read_record

log = logging.getLogger(__name__)

_SIGNS_OF_A_RUN = (RECORD_FILE, "kfold.json", "last.ckpt", "spans-pred.txt", "labels-pred.csv")
_DAMAGE = (InputError, OSError, LookupError, TypeError, ValueError, AttributeError, RecursionError)


def published_folder() -> Path:
    """Inside the installed package, or beside it in a checkout."""
    package = Path(zoo.__file__).parent
    return package / "results" if (package / "results").is_dir() else package.parent / "results"


def find_runs(folder: Path, seen: set[Path] | None = None) -> Iterator[Path]:
    seen = set() if seen is None else seen
    if folder.resolve() in seen:  # links may lead in a circle
        return
    seen.add(folder.resolve())
    try:
        inside = sorted(folder.iterdir())
    except OSError as error:
        log.warning("Skipped %s: %s", folder, error.strerror)
        return
    names = {path.name for path in inside}
    if not names.isdisjoint(_SIGNS_OF_A_RUN):
        yield folder
    if "kfold.json" not in names:
        for path in inside:
            if path.is_dir() and not path.name.startswith("."):
                yield from find_runs(path, seen)


class Collection:
    """With no `splits`, it has test scores, and validation ones where a user's run is untested."""

    def __init__(self, splits: Sequence[Split] | None, root: str | None) -> None:
        self.splits, self.root, self.gold = splits, root, GoldAtHand(root)
        self.rows: dict[Posts, list[Row]] = defaultdict(list)
        self._seen: set[str] = set()

    def add_runs(self, folders: Sequence[Path]) -> None:
        published = published_folder().resolve()
        runs: list[tuple[Path, bool, Record, dict[Split, Posts]]] = []
        for folder in {folder.resolve(): folder for folder in folders}.values():
            try:
                ours = folder.resolve().is_relative_to(published)
                runs.append((folder, ours, *_open(folder)))
            except _DAMAGE as error:
                _skip(folder, error)
        untested = {x["val"] for _, ours, _, x in runs if not ours and "test" not in x}
        for folder, ours, record, scored in sorted(runs, key=lambda run: not run[1]):
            try:
                rows = {
                    posts: self._row(folder, ours, record, posts)
                    for split, posts in scored.items()
                    if (
                        split in self.splits
                        if self.splits
                        else split == "test" or posts in untested
                    )
                }
            except _DAMAGE as error:
                _skip(folder, error)
                continue
            for posts, row in rows.items():
                # A copy of a run, or its validation beside another test set, is no second row.
                same = fingerprint(posts, record.get("run_id", str(folder)), row._recipe, row.f1)
                if same not in self._seen:
                    self._seen.add(same)
                    self.rows[posts].append(row)

    def add_file(self, path: Path, gold_source: str | None) -> None:
        task, split = task_of(path), (self.splits or ["test"])[0]
        predicted = read_predictions(path, task)
        if gold_source:
            gold = find_gold(gold_source, task, split, self.root)
            require_same_ids([example.id for example in gold], predicted, str(path))
            matches = [self.gold.add(Path(gold_source).name, task, split, gold)]
        else:
            matches = self.gold.with_ids(task, split, predicted)
        if len(matches) != 1:
            raise InputError(
                f"{'several sets' if matches else 'no set'} of {split} posts at hand "
                f"{'have' if matches else 'has'} the {len(predicted)} ids of {path}; "
                "name its dataset or gold file with --gold"
            )
        row = Row(str(path), "rescored", _dataset=self.gold.names.get(matches[0], ""))
        gold = self.gold.found[matches[0]]
        row.rescore(task, gold, {"tuned": [predicted[example.id] for example in gold]})
        self.rows[matches[0]].append(row)

    def _row(self, folder: Path, ours: bool, record: Record, posts: Posts) -> Row:
        row = recorded_row(
            folder.resolve().name if ours else str(folder), record, posts.split, ours
        )
        names = prediction_files(posts.task, posts.split).items()
        files = {kind: folder / x for kind, x in names if kind in record["scores"][posts.split]}
        if not all(path.is_file() for path in files.values()):
            row.add_note("no predictions at hand")
            return row
        gold = self.gold.found.get(posts) or self.gold.of_run(
            posts, record, read_predictions(next(iter(files.values())), posts.task)
        )
        if gold is None:
            row.add_note("no gold at hand")
            return row
        recorded = row.f1 or 0
        row.rescore(
            posts.task, gold, {k: read_answers(x, gold, posts.task) for k, x in files.items()}
        )
        if abs(recorded - (row.f1 or 0)) > 1e-6:
            row.add_note(f"its record says {100 * recorded:.2f}")
        return row


def _open(folder: Path) -> tuple[Record, dict[Split, Posts]]:
    if (record := read_record(folder)) is None:
        raise InputError(f"it has no {RECORD_FILE}; finish the run, or pass its predictions file")
    task, data = record["task"], record["data"]
    splits: list[Split] = ["test", "val"]
    scored = {
        split: Posts(task, split, int(data[split]["posts"]), str(data[split]["sha256"]))
        for split in splits
        if split in record["scores"]
    }
    if not scored or task not in ("spans", "labels"):
        raise InputError(f"its {RECORD_FILE} has no scores of spans or labels")
    return record, scored


def _skip(folder: Path, error: Exception) -> None:
    plain = isinstance(error, InputError | OSError)
    log.warning("Skipped %s: %s", folder, error if plain else f"its record is damaged ({error!r})")
