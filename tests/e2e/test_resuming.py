import shutil
import signal
from pathlib import Path

import pytest
import torch

from tests.helpers import attempt, record, refusal, run, write_posts
from zoo.models.core.base import ZooModel
from zoo.training import results

RESUME = ["fit", "--ckpt_path=run/last.ckpt", "--trainer.max_epochs=3"]
BARELY_LEARNING = ["--model.learning_rate=1e-30"]  # so that the first epoch stays the best


def steps(path):
    return torch.load(path)["global_step"]


@pytest.mark.parametrize(
    "flag",
    [
        "--model=zoo.Lexicon",
        "--model.dropout=0.4",
        "--model.post_process=true",
        "--data.train=other.csv",
        "--data.val=other.csv",
        "--data.test=other.csv",
        "--data.batch_size=4",
        "--seed_everything=1",
        "--optimizer=SGD",
        "--trainer.gradient_clip_val=1",
        "--trainer.limit_train_batches=4",
        "--trainer.callbacks=ModelCheckpoint",
        "--trainer.max_epochs=1",
    ],
)
def test_another_recipe_is_refused_by_name(finished, flag, sample, contents):
    write_posts(Path("other.csv"), sample["test"])
    before = contents()
    assert f"{flag.partition('=')[0]} (" in refusal(*RESUME, flag)
    assert contents() == before


def test_data_may_move_but_not_change(quick_fit, sample):
    for split in ("train", "val", "test"):
        write_posts(Path(f"{split}.csv"), sample[split])
    run(*quick_fit, *(f"--data.{x}={x}.csv" for x in ("train", "val", "test")), "--run_dir=run")
    for split in ("val", "train"):
        shutil.copy(f"{split}.csv", f"moved-{split}.csv")
        write_posts(Path(f"{split}.csv"), sample[split][1:])
        assert f"other posts than --data.{split} holds" in refusal(*RESUME)
    Path("test.csv").rename("moved-test.csv")
    run(*RESUME, *(f"--data.{x}=moved-{x}.csv" for x in ("train", "val", "test")))
    assert steps("run/last.ckpt") == 9  # with the first command's limit of batches
    assert record(Path("run"))["config"]["trainer"]["max_epochs"] == 3


def test_a_run_that_is_older_than_a_setting_resumes_with_its_default(finished):
    old = torch.load("run/last.ckpt")
    data = old["callbacks"]["Recorder"]["data"]
    del old["hyper_parameters"]["dropout"], data["settings"]["split_seed"], data["tuned_on"]
    torch.save(old, "run/last.ckpt")
    assert "--model.dropout" in refusal(*RESUME, "--model.dropout=0.4")
    assert "--data.split_seed" in refusal(*RESUME, "--data.split_seed=1")
    run(*RESUME)
    assert steps("run/last.ckpt") == 9


def test_a_resume_with_no_step_left_only_finishes_a_missing_record(finished, monkeypatch):
    assert "no step left to train" in refusal("fit", "--ckpt_path=run/last.ckpt")
    with monkeypatch.context() as patch:
        patch.setattr(results, "save_evaluation", lambda *_: signal.raise_signal(signal.SIGTERM))
        assert attempt(*RESUME).code == 143
    assert record(finished)["training"]["epochs"] == 2
    assert "only writes the run's record" in run("fit", "--ckpt_path=run/last.ckpt").err
    assert record(finished)["training"]["epochs"] == 3


def test_the_best_checkpoint_resumes_only_in_a_new_folder(quick_fit, contents):
    run(*quick_fit, *BARELY_LEARNING, "--run_dir=run")
    before, from_best = contents(), ["fit", "--ckpt_path=run/best.ckpt"]
    assert "from step 3 to 6" in refusal(*from_best)
    run(*from_best, "--run_dir=branch")
    assert contents().items() >= before.items()
    assert (steps("branch/best.ckpt"), steps("branch/last.ckpt")) == (3, 6)

    Path("run").rename("moved")
    run("fit", "--ckpt_path=moved/last.ckpt", "--trainer.max_epochs=3")
    assert (steps("moved/best.ckpt"), steps("moved/last.ckpt")) == (3, 9)


def test_no_command_replaces_the_record_of_another_model(finished, quick_fit, contents):
    run(*quick_fit, "--run_dir=other")
    before = contents()
    for command in (RESUME, ["test", "--ckpt_path=run/best.ckpt"]):
        assert "holds another run" in refusal(*command, "--run_dir=other")
    assert contents() == before


@pytest.fixture
def slurm(monkeypatch):
    """Pretends to be a job. With `stop_at`, SLURM warns it after that step, and then ends it."""
    requeued = []
    monkeypatch.setattr(
        "lightning.pytorch.trainer.connectors.signal_connector.call", requeued.append
    )

    def job(number, *command, stop_at=None, restarts=0):
        def stop(model, *_):
            trained.append(model.global_step)
            if model.global_step == stop_at:
                signal.raise_signal(signal.SIGUSR1)
                assert requeued.pop() == ["scontrol", "requeue", str(number)]
                signal.raise_signal(signal.SIGTERM)

        trained = []
        with monkeypatch.context() as patch:
            facts = {"JOB_ID": number, "RESTART_COUNT": restarts, "JOB_NAME": "fit", "NTASKS": 1}
            for name, value in (facts | {"PROCID": 0, "LOCALID": 0, "NODEID": 0}).items():
                patch.setenv(f"SLURM_{name}", str(value))
            patch.setattr(ZooModel, "on_train_batch_start", stop)
            return attempt(*command).code, trained

    return job


@pytest.mark.parametrize("where", [[], ["--run_dir=runs/mine"]])
def test_a_requeued_job_carries_on_in_its_own_folder(quick_fit, slurm, where, tmp_path):
    assert slurm(7, *quick_fit, *where, stop_at=4) == (143, [0, 1, 2, 3, 4])
    (folder,) = tmp_path.glob("runs/*")
    assert slurm(8, *quick_fit, *where) == ((2, []) if where else (0, [0, 1, 2, 3, 4, 5]))
    assert slurm(7, *quick_fit, *where, restarts=1) == (0, [5])
    assert record(folder)["training"]["steps"] == 6
    assert slurm(7, *quick_fit, *where, restarts=2) == (0, [])
    assert not list(tmp_path.rglob("hpc_ckpt*"))


@pytest.mark.parametrize("name", ["CharCNN", "TransformerClassifier"])  # the second warms up
def test_a_stopped_epoch_goes_on_with_the_batches_that_it_had_not_reached(
    workshop, name, monkeypatch
):
    fit = [*workshop.fit_command(name, epochs=2), "--trainer.limit_train_batches=6"]
    fit += ["--trainer.val_check_interval=3", "--data.batch_size=4"]
    seen, stops, training_step = [], [], ZooModel.training_step

    def watched(self, batch, index):
        if self.global_step in stops:
            raise MemoryError
        seen.append(batch["window"].tolist())
        return training_step(self, batch, index)

    monkeypatch.setattr(ZooModel, "training_step", watched)
    run(*fit, "--run_dir=whole")
    whole, seen[:], stops[:] = seen[:], [], [9]
    with pytest.raises(MemoryError):
        run(*fit, "--run_dir=run")
    stops.clear()
    run("fit", "--ckpt_path=run/last.ckpt")
    assert seen == whole and len(whole) == 12
