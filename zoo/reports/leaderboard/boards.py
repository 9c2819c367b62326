"""A board: the rows on one set of posts, ranked, with their baseline and the published scores."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from datamodules.errors import InputError
from zoo.reports.leaderboard import estimates
from zoo.reports.leaderboard.origins import Origin
from zoo.reports.leaderboard.published import describe_published, place_papers
from zoo.reports.leaderboard.rows import Posts, Row, baseline_row
from zoo.reports.leaderboard.settings import differing
from zoo.reports.leaderboard.speeds import read_speeds


@dataclass
class Board:
    """The rows' differences are from the best one, unless a run was chosen as `against`."""

    origin: Origin
    posts: Posts
    rows: list[Row]
    baseline: Row
    references: list[Row]
    """Published scores that stand beside no row, and systems that were not run."""
    against: Row | None = None
    mark: str = ""
    """What sets it apart from other boards that would have the same title."""

    @property
    def dataset(self) -> str:
        return self.origin.dataset

    @property
    def heading(self) -> str:
        split = "test" if self.posts.split == "test" else "validation"
        return f"{self.dataset}, {split}" + (f" on {self.origin.part}" if self.origin.part else "")

    @property
    def title(self) -> str:
        size = f"{self.posts.size:,} post{'s' * (self.posts.size != 1)}"
        compared = "differences in native F1" * self.baseline._compares_native
        details = filter(None, [size, self.mark, compared])
        return f"{self.heading} ({', '.join(details)})"


def make_boards(rows: Mapping[Posts, list[Row]]) -> list[Board]:
    """Those with the user's runs come first."""
    boards = [_make_board(posts, group) for posts, group in rows.items()]
    _tell_apart(boards)
    if speeds := read_speeds():
        for row in (row for board in boards for row in board.rows):
            row.shipped_posts_per_second = speeds.posts_per_second.get(row.shipped_as)
    return sorted(
        boards,
        key=lambda b: (all(x.published for x in b.rows), b.posts.split, -len(b.rows), b.title),
    )


def of_datasets(boards: Sequence[Board], datasets: Sequence[str]) -> list[Board]:
    known = sorted({board.dataset for board in boards})
    for name in datasets:
        if name not in known:
            raise InputError(f"no board is of {name!r}; --dataset takes {', '.join(known)}")
    return [board for board in boards if board.dataset in datasets]


def compare_with(boards: Sequence[Board], name: str, native: bool = False) -> None:
    """On each board that has this run, measure the differences from it, in F1 or in native F1."""
    for board in boards:
        if (row := _find_run(board, name)) is None:
            continue
        if not row._samples:
            raise InputError(
                f"{name} cannot be compared on {board.title}: {row.note}. "
                "A paired test needs its predictions and the gold; choose another run or --dataset"
            )
        if native:
            estimates.use_native_scores([*board.rows, board.baseline])
        if not row._samples:
            raise InputError(f"{name} has no native decoding; leave --native out, or name another")
        board.against = row
        estimates.compare([*board.rows, board.baseline], row)
    if not any(board.against for board in boards):
        names = sorted({row.name for board in boards for row in board.rows})
        close = ", ".join(get_close_matches(name, names, cutoff=0))
        raise InputError(f"no board has a run {name!r}; --against takes a row's name, like {close}")


def _find_run(board: Board, name: str) -> Row | None:
    """By the name that the board shows, else by its path, its model's name or its last part."""
    rows, path = [*board.rows, board.baseline], Path(name).expanduser().resolve()
    found = (
        [row for row in rows if row.name == name]
        or [row for row in rows if row._path == path or name in filter(None, [row.shipped_as])]
        or [row for row in rows if row._path and row._path.name == name]
    )
    if len(found) > 1:
        paths = ", ".join(str(row._path) for row in found)
        raise InputError(f"{name!r} could be {paths}; give --against the whole path")
    return next(iter(found), None)


def _make_board(posts: Posts, rows: list[Row]) -> Board:
    ranked, baseline = estimates.rank(rows), baseline_row(rows)
    estimates.resample([*ranked, baseline])
    estimates.compare([*ranked, baseline], ranked[0])
    estimates.add_seeds(ranked)
    describe_published(ranked)
    own = [row for row in ranked if not row.published]
    for row, settings in zip(own, differing([row._config for row in own]), strict=True):
        row.settings = settings
    # A stored run may call any private corpus "custom", so another run's name for it wins.
    origin = min((row._origin for row in rows), key=lambda origin: origin.dataset == "custom")
    return Board(origin, posts, ranked, baseline, place_papers(posts, ranked, baseline))


def _tell_apart(boards: Sequence[Board]) -> None:
    """Mark boards of one title by their task, else their file, else the hash of their posts."""
    by_title = defaultdict(list)
    for board in boards:
        by_title[board.title].append(board)
    for alike in (alike for alike in by_title.values() if len(alike) > 1):
        tasks, files = [x.posts.task for x in alike], [x.origin.file for x in alike]
        hashes = [f"{x.posts.task} {x.posts.sha256[:8]}" for x in alike]
        marks = next((x for x in (tasks, files) if len(set(x)) == len(alike)), hashes)
        for board, mark in zip(alike, marks, strict=True):
            board.mark = mark
