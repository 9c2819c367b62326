import csv
import json
import re
import shlex
import shutil
from importlib import metadata

import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from tests import tiny
from tests.helpers import record, refusal, run, spawn, write_posts, write_table


@pytest.fixture
def fit(workshop):
    return workshop.fit_command("ToxicRoBERTa")


@pytest.fixture
def trained(workshop, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(workshop.trained("ToxicRoBERTa"), tmp_path / "trained")


def logged(folder):
    (path,) = folder.glob("logs/*/metrics.csv")
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_log_gives_scores_only_for_the_epochs_that_were_validated(fit):
    log = spawn(*fit, "--trainer.max_epochs=3", "--trainer.check_val_every_n_epoch=2").err
    assert re.findall(r"Epoch \d, \d+ s: (\w+)", log) == ["not", "val_f1", "val_f1"]


def test_fit_ends_with_the_score_and_a_command_that_works(fit, tmp_path):
    lines = run(*fit).out.splitlines()
    assert lines[0] == "Validation of zoo.ToxicRoBERTa on sample, 43 posts"
    program, *command = shlex.split(lines[-1].removeprefix("Next: "))
    assert (program, command[0]) == ("lightning", "test")
    (folder,) = (tmp_path / "runs").iterdir()
    assert record(folder)["times_scored_on_test"] == 0
    printed = run(*command).out
    run(*command)
    assert f"F1 {100 * record(folder)['scores']['test']['tuned']['f1']:.2f}" in printed
    assert record(folder)["times_scored_on_test"] == 2


def test_the_saved_config_repeats_the_run_in_a_folder_of_its_own(fit, tmp_path):
    run(*fit, "--lr_scheduler=StepLR", "--lr_scheduler.step_size=1")
    (first,) = (tmp_path / "runs").iterdir()
    run("fit", "--config", first / "config.yaml")
    one, other = (torch.load(path)["state_dict"] for path in tmp_path.glob("runs/*/best.ckpt"))
    torch.testing.assert_close(one, other, rtol=0, atol=0)


def test_the_record_describes_the_run(workshop):
    saved = record(workshop.trained("TPOSD"))
    assert saved["backbone"] == f"tiny/bert@{tiny.revision('tiny/bert')}"
    assert saved["embeddings"]["vectors"].startswith("embedding table of tiny/bert")
    assert saved["extra_data"]["sentiment"]["source"] == "sample"
    assert (saved["format"], saved["seed"], saved["training"]["epochs"]) == (3, 0, 8)
    assert [saved["data"][split]["posts"] for split in ("train", "val", "test")] == [166, 43, 42]
    assert 0 < saved["parameters"]["trainable"] < saved["parameters"]["total"]
    assert saved["versions"]["torch"] == metadata.version("torch")
    assert saved["training"]["seconds"] > 0 and saved["posts_per_second"] > 0


def test_csv_has_each_loss_term_and_the_best_epoch_is_kept(workshop):
    folder = workshop.trained("TPOSD")
    rows = logged(folder)
    last = [row for row in rows if row["train_loss_epoch"]][-1]
    main, aux, reg, cons, loss = (
        float(last[f"train_{x}_epoch"]) for x in ("main", "aux", "reg", "cons", "loss")
    )
    assert loss == pytest.approx(main + 0.1 * aux + 0.1 * reg + 0.05 * cons, rel=1e-4)
    scores = [float(row["val_score"]) for row in rows if row["val_score"]][:8]
    assert record(folder)["checkpoint"]["epoch"] == scores.index(max(scores))


def test_tensorboard(fit, tmp_path):
    run(*fit, "--trainer.logger=TensorBoardLogger", "--trainer.logger.save_dir=board")
    events = EventAccumulator(str(tmp_path / "board/lightning_logs/version_0")).Reload()
    assert {"train_loss_epoch", "val_f1"} <= set(events.Tags()["scalars"])


def test_it_stops_early_by_default(workshop, tmp_path):
    run(
        *workshop.fit_command("ToxicRoBERTa", epochs=9),
        "--optimizer=SGD",
        "--optimizer.lr=1e-30",
        "--run_dir=run",
    )
    assert record(tmp_path / "run")["training"]["epochs"] == 4


def test_a_run_resumes_and_is_never_overwritten(fit, tmp_path):
    run(*fit, "--run_dir=run")
    first = record(tmp_path / "run")
    assert "holds a run already" in refusal(*fit, "--run_dir=run")
    assert "another --optimizer" in refusal(*fit, "--ckpt_path=run/last.ckpt", "--optimizer=SGD")
    run("fit", "--ckpt_path=run/last.ckpt", "--trainer.max_epochs=2")
    second = record(tmp_path / "run")
    assert (second["run_id"], second["training"]["epochs"]) == (first["run_id"], 2)
    assert second["training"]["seconds"] >= first["training"]["seconds"]


def test_a_training_file_alone_is_enough(workshop, sample, tmp_path, monkeypatch):
    monkeypatch.setattr(CorpusStore, "fetch_folder", lambda _, name: pytest.fail(f"fetched {name}"))
    path = write_posts(tmp_path / "mine.csv", [*sample["train"], Example("", "", ())])
    printed = run(
        *workshop.fit_command("ToxicRoBERTa", None), "--data.train", path, "--run_dir=run"
    ).out
    data = record(tmp_path / "run")["data"]
    assert (data["train"]["posts"], data["val"]["posts"]) == (150, 17)
    assert "Next: lightning predict" in printed
    assert "--data.test" in refusal("test", "--ckpt_path=run/best.ckpt")

    path.unlink()
    posts = write_table(tmp_path / "new.csv", ["id", "text"], [("b", "You idiot"), ("a", " ")])
    run("predict", "--ckpt_path=run/best.ckpt", "--data.predict", posts, "--output=found.txt")
    first, second = (tmp_path / "found.txt").read_text().splitlines()
    assert first.startswith("b\t[") and second == "a\t[]"


def test_other_data_or_settings_leave_the_run_as_it_was(trained, sample, tmp_path):
    before, checkpoint = record(trained), trained / "best.ckpt"
    run(
        "test",
        "--ckpt_path",
        checkpoint,
        "--data.test",
        write_posts(tmp_path / "x.csv", sample["val"]),
    )
    run("test", "--ckpt_path", checkpoint, "--trainer.limit_test_batches=2")
    terms = ["--model.post_process=true", "--model.identity_terms=[idiot, stupid, fool, moron]"]
    run("test", "--ckpt_path", checkpoint, *terms, "--run_dir=without")
    assert record(trained) == before
    assert sorted(
        record(folder)["data"]["test"]["posts"] for folder in tmp_path.glob("runs/*")
    ) == [14, 43]
    assert (
        record(tmp_path / "without")["scores"]["test"]["tuned"]["f1"]
        < before["scores"]["test"]["tuned"]["f1"]
    )


def test_a_checkpoint_may_be_named_in_a_config(trained, tmp_path):
    config = {"ckpt_path": str(trained / "best.ckpt"), "run_dir": "post"}
    config["model"] = {"class_path": "zoo.ToxicRoBERTa", "init_args": {"post_process": True}}
    (tmp_path / "post.yaml").write_text(json.dumps(config))
    run("validate", "--config=post.yaml")
    settings = record(tmp_path / "post")["config"]["model"]["init_args"]
    assert (settings["post_process"], settings["hidden_size"]) == (True, 16)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fit", "needs --model"),
        ("fly", "no command 'fly'"),
        ("test", "pass --ckpt_path"),
        ("test --ckpt_path=nowhere.ckpt", "run folder at 'nowhere.ckpt'"),
        ("fit --model zoo.TPSOD", "zoo.TPOSD, "),
        ("fit --model zoo.TPOSD --model.colour=red", "colour"),
        ("fit --model zoo.TPOSD --model.alpha=-1", "alpha must be 0 or more"),
        ("fit --model zoo.TPOSD --data.batch_size=0", "at least 1"),
        ("fit --model zoo.TPOSD --data.dataset=olid", "no dataset 'olid' with spans"),
        ("fit --model zoo.TPOSD --data.train=nowhere.csv", "nowhere.csv does not exist"),
        ("fit --model zoo.ToxicRoBERTa --data.dataset=sample", "'unitary/unbiased-toxic-roberta'"),
        ("fit --model zoo.ToxicRoBERTa --data.dataset=sample", "--model.backbone FacebookAI/"),
        ("fit --model zoo.SelfTrainingStudent --data.dataset=sample", "--model.teacher"),
    ],
)
def test_mistakes_get_a_short_message(command, cause):
    message = refusal(*command.split())
    assert cause in message
    assert len(message.splitlines()) <= 2


def test_flags_that_a_checkpoint_cannot_follow_are_refused(trained):
    test = ["test", "--ckpt_path", trained / "best.ckpt"]
    assert "hidden_size=16" in refusal(*test, "--model.hidden_size=9")
    assert "holds zoo.ToxicRoBERTa" in refusal(*test, "--model=zoo.TPOSD")


def test_foreign_checkpoints_are_refused(trained, tmp_path):
    good = torch.load(trained / "best.ckpt")
    cases = {
        "upgrade toxic-zoo": good | {"toxic_zoo": good["toxic_zoo"] | {"format": 99}},
        "pass it with --model": good | {"toxic_zoo": good["toxic_zoo"] | {"model": "this.Model"}},
        "plain data": good | {"object": tmp_path},
        "not written by toxic-zoo": {"state_dict": {}},
    }
    for cause, content in cases.items():
        torch.save(content, "bad.ckpt")
        assert cause in refusal("test", "--ckpt_path=bad.ckpt")
    (tmp_path / "bad.ckpt").write_bytes((trained / "best.ckpt").read_bytes()[:5000])
    assert "damaged" in refusal("test", "--ckpt_path=bad.ckpt")


def test_frozen_hub_weights_stay_out_of_a_checkpoint_and_local_ones_go_in(fit, hub, tmp_path):
    def layers(folder):
        keys = torch.load(tmp_path / folder / "best.ckpt")["state_dict"]
        return {part for key in keys for part in ("frozen", "tuned") if f".{part}." in key}

    local = shutil.copytree(tiny.snapshot(hub, tiny.ROBERTA), tmp_path / "backbone")
    run(*fit, "--model.frozen_layers=2", "--run_dir=from-hub")
    run(*fit, "--model.frozen_layers=2", "--model.backbone", local, "--run_dir=from-folder")
    assert (layers("from-hub"), layers("from-folder")) == ({"tuned"}, {"frozen", "tuned"})
    shutil.rmtree(local)
    for folder in ("from-hub", "from-folder"):
        before = record(tmp_path / folder)["scores"]
        run("validate", "--ckpt_path", f"{folder}/best.ckpt")
        assert record(tmp_path / folder)["scores"] == before


@pytest.mark.parametrize(("flag", "steps"), [("max_steps=3", 3), ("check_val_every_n_epoch=2", 42)])
def test_validation_need_not_follow_each_whole_epoch(workshop, flag, steps, tmp_path):
    run(*workshop.fit_command("FlairCRF", epochs=2), f"--trainer.{flag}", "--run_dir=.")
    assert record(tmp_path)["checkpoint"]["step"] == steps
