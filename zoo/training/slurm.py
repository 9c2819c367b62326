"""Letting a job that SLURM has requeued carry on in its own run folder.

On the requeue signal Lightning saves `hpc_ckpt_N.ckpt`. SLURM then runs the same command again,
under the same job id.
"""

import os
from pathlib import Path

from lightning.fabric.plugins.environments.slurm import SLURMEnvironment

from datamodules.io.storage import fingerprint
from zoo.models.core.checkpoint import read_checkpoint, stored_record
from zoo.runs.output_checks import files_in
from zoo.runs.record import Record
from zoo.training.run_folder import latest_checkpoint

_REQUEUE_FILES = ["hpc_ckpt_*.ckpt"]


def job_suffix(config: Record) -> str:
    """How the name of this job's run folder ends. One job may train several configs."""
    job = SLURMEnvironment.job_id()
    return "" if job is None else f"-job{job}-{fingerprint(config)[:6]}"


def folder_of_job(root: Path, suffix: str) -> Path | None:
    """The newest run folder that this job has made for its config."""
    return max(root.glob(f"*{suffix}"), default=None) if suffix else None


def requeued_checkpoint(folder: Path) -> Path | None:
    """Where this job got to in a folder before it was requeued. None for any other job."""
    job, restarts = SLURMEnvironment.job_id(), int(os.environ.get("SLURM_RESTART_COUNT") or 0)
    if job is None or not (restarts or files_in(folder, _REQUEUE_FILES)):
        return None
    latest = latest_checkpoint(folder)
    ours = latest and stored_record(read_checkpoint(latest)).get("slurm_job") == job
    return latest if ours else None


def remove_requeue_checkpoints(folder: Path) -> None:
    for path in files_in(folder, _REQUEUE_FILES):
        path.unlink()
