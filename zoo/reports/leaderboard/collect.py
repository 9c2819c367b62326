"""From folders and files to rows, grouped by the posts that they were scored on."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Split
from datamodules.io.options import FileOptions
from datamodules.io.span_predictions import require_same_ids
from datamodules.io.storage import fingerprint
from zoo.pretrained import name_of_run, published_folder
from zoo.reports.leaderboard.gold import LocalGold
from zoo.reports.leaderboard.origins import Origin
from zoo.reports.leaderboard.rows import Posts, Row, recorded_row
from zoo.runs.folder import RunFolder
from zoo.runs.gold import find_gold, gold_needed, read_answers, task_of_gold
from zoo.runs.record import RECORD_FILE, Record, read_record
from zoo.tasks import stored_task, task_for

log = logging.getLogger(__name__)

_SIGNS_OF_A_RUN = (RECORD_FILE, "kfold.json", "last.ckpt", "spans-pred.txt", "labels-pred.csv")
_DAMAGE = (InputError, OSError, LookupError, TypeError, ValueError, AttributeError, RecursionError)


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
        self.splits, self.root, self.gold = splits, root, LocalGold(root)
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
            run = RunFolder(folder, self.gold.store)
            try:
                rows = {
                    self.gold.board_of(posts, run): self._row(run, ours, posts)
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
                same = fingerprint(posts, _identity(record, folder), row._recipe, row.f1)
                if same not in self._seen:
                    self._seen.add(same)
                    self.rows[posts].append(row)

    def add_file(self, path: Path, gold_source: str | None, options: FileOptions) -> None:
        needed, split = gold_needed(path), (self.splits or ["test"])[0]
        predicted = task_for(needed).read_ids(path)
        if gold_source:
            gold = find_gold(gold_source, needed, split, self.root, options)
            matches = [self.gold.add(Path(gold_source).name, needed, split, gold)]
        else:
            matches = self.gold.with_ids(needed, split, predicted)
        if len(matches) != 1:
            raise InputError(
                f"{'several sets' if matches else 'no set'} of {split} posts at hand "
                f"{'have' if matches else 'has'} the {len(predicted)} ids of {path}; "
                "name its dataset or gold file with --gold"
            )
        origin = Origin(self.gold.names.get(matches[0], ""))
        row = Row(str(path), "rescored", _origin=origin, _path=path.resolve())
        gold, board = self.gold.found[matches[0]], self.gold.board_of(matches[0])
        task, ordered = task_of_gold(needed, gold), self.gold.in_board_order(matches[0], gold)
        answers = read_answers(path, task, gold, split, self.root)
        by_id = {post.id: answer for post, answer in zip(gold, answers, strict=True)}
        row.rescore(task, ordered, {"tuned": [by_id[post.id] for post in ordered]})
        self.rows[board].append(row)

    def _row(self, run: RunFolder, ours: bool, posts: Posts) -> Row:
        folder, record = run.path, run.record
        row = recorded_row(
            folder.resolve().name if ours else str(folder), record, posts.split, ours
        )
        row._path, row.shipped_as = folder.resolve(), name_of_run(folder) or ""
        whole = stored_task(record)
        names = whole.files(posts.split)
        task = whole.task_of(next(iter(names)))  # a tagger that also labels is ranked by its spans
        recorded_decodings = record["scores"][posts.split].keys() & task.files(posts.split).keys()
        files = {decoding: folder / names[decoding] for decoding in sorted(recorded_decodings)}
        if not all(path.is_file() for path in files.values()):
            row.add_note("no predictions at hand")
            return row
        answers = {decoding: task.read_answers(path) for decoding, path in files.items()}
        if (gold := self.gold.of_run(posts, run)) is None:
            row.add_note("no gold at hand")
            return row
        for decoding, path in files.items():
            require_same_ids([example.id for example in gold], answers[decoding], str(path))
        recorded, known = (
            row.f1 or 0,
            list(filter(task.is_known, self.gold.in_board_order(posts, gold))),
        )
        row.rescore(task, known, {name: [x[e.id] for e in known] for name, x in answers.items()})
        if abs(recorded - (row.f1 or 0)) > 1e-6:
            row.add_note(f"its record says {100 * recorded:.2f}")
        return row


def _open(folder: Path) -> tuple[Record, dict[Split, Posts]]:
    if (record := read_record(folder)) is None:
        raise InputError(f"it has no {RECORD_FILE}; finish the run, or pass its predictions file")
    task, data = stored_task(record).name, record["data"]
    splits: list[Split] = ["test", "val"]
    scored = {
        split: Posts(task, split, int(data[split]["posts"]), str(data[split]["sha256"]))
        for split in splits
        if split in record["scores"]
    }
    if not scored:
        raise InputError(f"its {RECORD_FILE} has no scores of spans or labels")
    return record, scored


def _identity(record: Record, folder: Path) -> object:
    """What a run shares with its copies. An ensemble has no id, and is known by its members'."""
    members = [member.get("run_id") for member in record.get("members", [])]
    if members and all(members) and "run_id" not in record:
        return members, record.get("config")
    return record.get("run_id", str(folder))


def _skip(folder: Path, error: Exception) -> None:
    plain = isinstance(error, InputError | OSError)
    log.warning("Skipped %s: %s", folder, error if plain else f"its record is damaged ({error!r})")
