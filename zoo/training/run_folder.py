"""The folder that a training command writes to: naming it, guarding what it holds, tidying it."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from datamodules.errors import InputError
from datamodules.io.storage import atomic_path
from zoo.models.core.checkpoint import read_checkpoint, stored_record
from zoo.runs.output_checks import MODEL_FILES, files_in
from zoo.runs.record import PLAN_FILE, RECORD_FILE, Record, read_record

_WORTHLESS_ALONE = ("hparams.yaml", PLAN_FILE, ".lock")


def new_run_name(model_class: type) -> str:
    stamp = time.strftime("%Y%m%d-%H%M%S")
    return f"{model_class.__name__.lower()}-{stamp}-{secrets.token_hex(3)}"


def latest_checkpoint(folder: Path) -> Path | None:
    """The one that has trained furthest: last.ckpt, or one that SLURM's requeue signal saved."""
    paths = files_in(folder, ("last.ckpt", "hpc_ckpt_*.ckpt")) or files_in(folder, ["best.ckpt"])
    return max(paths, key=_steps_trained) if len(paths) > 1 else next(iter(paths), None)


def check_unused(folder: Path) -> None:
    if files_in(folder, (RECORD_FILE, *MODEL_FILES)):
        latest = latest_checkpoint(folder)
        resume = f"resume it with --ckpt_path {latest}, or " if latest else ""
        raise InputError(f"{folder} holds a run already; {resume}choose another --run_dir")


def check_resumable_in(folder: Path, checkpoint: Record) -> None:
    """Refuse a folder where resuming would replace another run, or later work of this one."""
    latest = latest_checkpoint(folder)
    held = read_checkpoint(latest) if latest else checkpoint
    records = [stored_record(held), *filter(None, [read_record(folder)])]
    run_id = stored_record(checkpoint).get("run_id")
    if (folder / PLAN_FILE).exists() or any(x.get("run_id") != run_id for x in records):
        raise InputError(f"{folder} holds another run; choose another --run_dir")
    if held["global_step"] > checkpoint["global_step"]:
        raise InputError(
            f"the run has trained on from step {checkpoint['global_step']} to "
            f"{held['global_step']}, and that work would be lost\n"
            f"Resume it with --ckpt_path {latest}, or branch off with a new --run_dir"
        )


def check_scorable_in(folder: Path, checkpoint: Record) -> None:
    """Earlier scores may be replaced, but not the record of another model that is kept there."""
    if not files_in(folder, MODEL_FILES):
        return
    latest = latest_checkpoint(folder)
    held = read_record(folder) or (stored_record(read_checkpoint(latest)) if latest else None)
    if held is None or held.get("run_id") != stored_record(checkpoint).get("run_id"):
        raise InputError(f"{folder} holds another run; choose another --run_dir")


def bring_best_checkpoint(source: Path, folder: Path, checkpoint: Record) -> None:
    """A run that carries on in a new folder keeps its best epoch so far."""
    best = source / "best.ckpt"
    if (folder / best.name).exists() or not best.is_file():
        return
    saved = read_checkpoint(best)
    same_run = stored_record(saved).get("run_id") == stored_record(checkpoint).get("run_id")
    if same_run and saved["global_step"] <= checkpoint["global_step"]:
        with atomic_path(folder / best.name) as scratch:
            shutil.copyfile(best, scratch)


@contextmanager
def removed_if_left_empty(folder: Path) -> Iterator[None]:
    """Remove a folder that the block makes, and its new parents, if it leaves no work there."""
    folder = folder.resolve()
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        yield
    finally:
        if new and all(x.is_dir() or x.name in _WORTHLESS_ALONE for x in folder.rglob("*")):
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # another run may be using a parent
                for parent in new[1:]:
                    parent.rmdir()


def _steps_trained(path: Path) -> int:
    checkpoint = read_checkpoint(path)
    # One that was saved while a model was being scored holds no run.
    return int(checkpoint["global_step"]) if stored_record(checkpoint) else -1
