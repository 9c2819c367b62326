"""What scored posts leave in a run folder."""

from collections.abc import Sequence
from pathlib import Path

from datamodules.examples import Gold
from datamodules.io.storage import write_text
from datamodules.scored import ScoredPost
from zoo.runs.record import Record
from zoo.runs.scores import scores_file, write_scores
from zoo.tasks import Task, task_for


def save_posts(folder: Path, task: Task, posts: Sequence[ScoredPost], split: str) -> Record:
    """Write the posts' scores, and each decoding's predictions. Returns each decoding's figures."""
    write_scores(scores_file(folder, split), posts, task.schema)
    for decoding, name in task.files(split).items():
        write_text(folder / name, task.format_posts(posts, decoding))
    return task.score_posts(posts)


def result_files(folder: Path) -> list[Path]:
    """All that scoring a run of any task can write, besides its record."""
    every_task = task_for(Gold.SPANS | Gold.LABELS)
    return [
        folder / name
        for split in ("val", "test")
        for name in (scores_file(folder, split).name, *every_task.files(split).values())
    ]


def clear_results(folder: Path) -> None:
    """What a former run left in a folder must not pass for the next one's."""
    for path in result_files(folder):
        path.unlink(missing_ok=True)
