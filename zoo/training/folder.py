"""A run folder with checkpoints: which commands may write to it, and where a job left off.

On SLURM's requeue signal Lightning saves `hpc_ckpt_N.ckpt`. SLURM then runs the same command
again, under the same job id.
"""

import os
import secrets
import shutil
import time
from pathlib import Path

from lightning.fabric.plugins.environments.slurm import SLURMEnvironment

from datamodules.errors import InputError
from datamodules.io.storage import atomic_path
from zoo.models.core.checkpoint import Checkpoint, read_checkpoint, stored_record
from zoo.runs.folder import RunFolder
from zoo.runs.output_checks import CONFIG_FILE, files_in
from zoo.runs.record import PLAN_FILE

_REQUEUE_FILES = ["hpc_ckpt_*.ckpt"]


def new_run_name(model_class: type) -> str:
    stamp = time.strftime("%Y%m%d-%H%M%S")
    return f"{model_class.__name__.lower()}-{stamp}-{secrets.token_hex(3)}"


class TrainingFolder(RunFolder):
    @property
    def latest_checkpoint(self) -> Path | None:
        """The one that has trained furthest."""
        paths = files_in(self.path, ["last.ckpt", *_REQUEUE_FILES, "best.ckpt"])
        paths = paths[:-1] if len(paths) > 1 and paths[-1].name == "best.ckpt" else paths
        return max(paths, key=_steps_trained) if len(paths) > 1 else next(iter(paths), None)

    def requeued_checkpoint(self) -> Path | None:
        """Where this SLURM job got to before it was requeued. None for any other job."""
        job, restarts = SLURMEnvironment.job_id(), int(os.environ.get("SLURM_RESTART_COUNT") or 0)
        if job is None or not (restarts or files_in(self.path, _REQUEUE_FILES)):
            return None
        latest = self.latest_checkpoint
        ours = latest and stored_record(read_checkpoint(latest)).get("slurm_job") == job
        return latest if ours else None

    def remove_requeue_checkpoints(self) -> None:
        for path in files_in(self.path, _REQUEUE_FILES):
            path.unlink()

    def check_unused(self) -> None:
        if self.record or self.model_files:
            latest = self.latest_checkpoint
            resume = f"resume it with --ckpt_path {latest}, or " if latest else ""
            raise InputError(f"{self} holds a run already; {resume}choose another --run_dir")
        self.refuse_to_replace(self.path / CONFIG_FILE)

    def check_resumable(self, checkpoint: Checkpoint) -> None:
        """Refuse a folder where resuming would replace another run, or later work of this one."""
        if not self.record and not self.model_files:
            return self.refuse_to_replace(self.path / CONFIG_FILE)
        latest = self.latest_checkpoint
        held = read_checkpoint(latest) if latest else checkpoint
        others = {_run_id(held), self.record.get("run_id") if self.record else _run_id(held)}
        if (self.path / PLAN_FILE).exists() or others != {_run_id(checkpoint)}:
            raise InputError(f"{self} holds another run; choose another --run_dir")
        if held["global_step"] > checkpoint["global_step"]:
            raise InputError(
                f"the run has trained on from step {checkpoint['global_step']} to "
                f"{held['global_step']}, and that work would be lost\n"
                f"Resume it with --ckpt_path {latest}, or branch off with a new --run_dir"
            )

    def check_scorable(self, checkpoint: Checkpoint) -> None:
        """Earlier scores may be replaced, but not the record of another model that is kept here."""
        if not self.model_files and "members" not in self.record:
            return
        latest = self.latest_checkpoint
        held = self.record or (stored_record(read_checkpoint(latest)) if latest else {})
        if not checkpoint or held.get("run_id") != _run_id(checkpoint):
            raise InputError(f"{self} holds another run; choose another --run_dir")

    def bring_best_checkpoint(self, source: Path, checkpoint: Checkpoint) -> None:
        """A run that carries on in a new folder keeps its best epoch so far."""
        best = source / "best.ckpt"
        if (self.path / best.name).exists() or not best.is_file():
            return
        saved = read_checkpoint(best)
        if (
            _run_id(saved) == _run_id(checkpoint)
            and saved["global_step"] <= checkpoint["global_step"]
        ):
            with atomic_path(self.path / best.name) as scratch:
                shutil.copyfile(best, scratch)


def _run_id(checkpoint: Checkpoint) -> str | None:
    return stored_record(checkpoint).get("run_id")


def _steps_trained(path: Path) -> int:
    checkpoint = read_checkpoint(path)
    # One that was saved while a model was being scored holds no run.
    return int(checkpoint["global_step"]) if stored_record(checkpoint) else -1
