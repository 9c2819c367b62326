"""A figure is true of what it names: those weights, those posts, those settings."""

import json
import shutil
from pathlib import Path

import fsspec
import pytest
import torch
from lightning.pytorch import Trainer

import zoo
from datamodules import InputError, ToxicDataModule
from datamodules.corpora.sample import read_sample
from tests.helpers import record, refusal, run, write_posts, write_table
from zoo.models.core.base import ZooModel
from zoo.runs.folder import RunFolder

POSTS = read_sample(None, "train")
LEXICON = ["fit", "--model=zoo.Lexicon"]
SHARE = ["--data.train=export.csv", "--data.test_fraction=0.2"]


def texts(folder, split):
    return {post.text.strip() for post in RunFolder(Path(folder)).gold(split)}


def f1(folder, split="test"):
    return record(Path(folder))["scores"][split]["tuned"]["f1"]


def export(posts):
    """With a copy of every third post, which differs by a space."""
    rows = [(sorted(x.offsets), x.text) for x in posts]
    copies = [(offsets, text + " ") for offsets, text in rows[::3]]
    write_table(Path("export.csv"), ["spans", "text"], (rows + copies)[::-1])


def as_format_2(path):
    checkpoint = torch.load(path)
    del checkpoint["toxic_zoo"]["history"], checkpoint["toxic_zoo"]["data"]
    checkpoint["toxic_zoo"]["format"] = 2
    torch.save(checkpoint, path)


def test_no_later_export_and_no_later_round_is_scored_on_what_was_learned(quick_fit):
    fit = [x for x in quick_fit if "dataset" not in x]
    export(POSTS[:100])
    run(*fit, *SHARE, "--run_dir=first")
    run("test", "--ckpt_path=first")
    tested, held_out = texts("first", "test"), texts("first", "val") | texts("first", "test")
    learned = {post.text for post in POSTS[:100]} - held_out
    assert len(tested) == 20 and len(learned) == 72

    export(POSTS)
    run("test", "--ckpt_path=first")
    assert tested < texts("first", "test") and learned.isdisjoint(texts("first", "test"))
    run("fit", "--init_from=first", *SHARE, "--trainer.max_steps=1", "--run_dir=second")
    run("test", "--ckpt_path=second")
    assert texts("second", "test") == texts("first", "test")
    assert learned.isdisjoint(texts("second", "val"))


def test_a_run_that_stored_no_history_keeps_its_split_or_refuses():
    write_posts(Path("export.csv"), POSTS[:100])
    run(*LEXICON, *SHARE, "--run_dir=run")
    run("test", "--ckpt_path=run")
    tested = texts("run", "test")
    as_format_2("run/best.ckpt")
    run("test", "--ckpt_path=run", "--run_dir=again")
    assert texts("again", "test") == tested

    write_posts(Path("later.csv"), POSTS)
    run("test", "--ckpt_path=run", "--data.train=later.csv", "--run_dir=later")
    assert texts("later", "test") & {post.text for post in POSTS[:100]} <= tested | texts(
        "run", "val"
    )
    write_posts(Path("export.csv"), POSTS)
    assert "does not say which it learned" in refusal("test", "--ckpt_path=run")


def test_learned_posts_in_a_test_file_are_counted_and_left_out_of_a_second_score(sample):
    for name, posts in {"clean": sample["test"], "mixed": [*sample["test"], *POSTS[:30]]}.items():
        write_posts(Path(f"{name}.csv"), posts)
    run(*LEXICON, "--data.dataset=sample", "--run_dir=run")
    assert (
        "learned" not in run("test", "--ckpt_path=run", "--data.test=clean.csv", "--run_dir=a").out
    )
    printed = run("test", "--ckpt_path=run", "--data.test=mixed.csv", "--run_dir=b").out
    ensembled = run("ensemble", "b", "b", "--run_dir=both").out
    for output in (printed, ensembled, run("score", "mixed.csv", "b").out):
        assert f"F1 {100 * f1('a'):.2f}" in output.partition("learned from 30 of these posts")[2]
    assert "learned 30 of" in run("leaderboard", "b", "--no_published", "--format=json").out


@pytest.fixture
def two_orders(workshop, sample):
    """One model's runs on the same posts, in two orders."""
    for name, posts in {"a": sample["test"], "b": sample["test"][::-1]}.items():
        write_posts(Path(f"{name}.csv"), posts)
        checkpoint = workshop.trained("Lexicon")
        run("test", "--ckpt_path", checkpoint, f"--data.test={name}.csv", f"--run_dir={name}")


def test_a_run_is_matched_to_its_posts_by_their_text(two_orders, sample):
    Path("a.csv").unlink()
    for command in ("score", "analyze"):
        for predictions in ("a", "a/spans-pred.txt"):
            assert f"F1 {100 * f1('a'):.2f}" in run(command, "b.csv", predictions).out
        write_posts(Path("others.csv"), POSTS[: len(sample["test"])])
        assert "covers other test posts" in refusal(command, "others.csv", "a")


def test_runs_in_two_orders_ensemble_and_share_a_board(two_orders):
    run("ensemble", "a", "b", "--run_dir=both")
    assert f1("both") == f1("a")
    Path("b/run.json").write_text(json.dumps(record(Path("b")) | {"run_id": "another"}))
    table = json.loads(run("leaderboard", "a", "b", "--no_published", "--format=json").out)
    (board,) = table["boards"]
    assert [row["difference_high"] or 0 for row in board["rows"]][:2] == [0, 0]


def test_an_ensemble_refuses_to_answer_once_a_member_has_other_weights(finished, workshop):
    run("ensemble", "run", workshop.trained("Lexicon"), "--run_dir=both")
    zoo.load("both")
    last = torch.load("run/last.ckpt")
    last["state_dict"]["network.far.bias"] += 1
    torch.save(last, "run/best.ckpt")
    with pytest.raises(InputError, match="other weights than it was scored with"):
        zoo.load("both")


@pytest.mark.parametrize(
    ("flags", "rate"),
    [
        (["--model.learning_rate=0.003"], 0.003),  # the model's default, but given
        (["--optimizer.lr=0.02"], 0.02),
        (["--optimizer.lr=0.02", "--model.learning_rate=0.03"], 0.03),
    ],
)
def test_an_optimizer_takes_the_rate_that_was_given_last(quick_fit, flags, rate):
    run(*quick_fit, "--optimizer=AdamW", *flags, "--model.weight_decay=0.2", "--run_dir=run")
    run("fit", "--ckpt_path=run/last.ckpt", "--optimizer=AdamW", "--trainer.max_epochs=3")
    (used,) = torch.load("run/last.ckpt")["optimizer_states"][0]["param_groups"]
    settings = record(Path("run"))["config"]["model"]["init_args"]
    assert (used["initial_lr"], used["weight_decay"]) == (rate, 0.2)
    assert (settings["learning_rate"], settings["weight_decay"]) == (rate, 0.2)


def test_a_stored_record_gives_the_rate_that_its_optimizer_used(finished):
    old = record(finished) | {"format": 2}
    old["config"]["optimizer"] = {"class_path": "torch.optim.SGD", "init_args": {"lr": 0.5}}
    (finished / "run.json").write_text(json.dumps(old))
    assert RunFolder(finished).record["config"]["model"]["init_args"]["learning_rate"] == 0.5


def test_what_watches_a_score_wants_it_to_rise(quick_fit):
    plateau = "--lr_scheduler=torch.optim.lr_scheduler.ReduceLROnPlateau"
    stopper = ["--trainer.callbacks=EarlyStopping", "--trainer.callbacks.monitor=val_f1"]
    run(*quick_fit, plateau, *stopper, "--run_dir=run")
    assert torch.load("run/last.ckpt")["lr_schedulers"][0]["mode"] == "max"
    assert record(Path("run"))["config"]["trainer"]["callbacks"][0]["init_args"]["mode"] == "max"


def test_an_encoding_belongs_to_its_file():
    rows = [([0, 1, 2, 3, 4], f"дурак {n}") for n in range(9)] + [
        ([], f"друг {n}") for n in range(9)
    ]
    text = write_table(Path("utf8.csv"), ["spans", "text"], rows).read_text("utf-8")
    for encoding in ("cp1251", "utf-16"):
        Path(f"{encoding}.csv").write_text(text, encoding)
    files = ["--data.train=cp1251.csv", "--data.encoding=cp1251", "--data.test=utf8.csv"]
    run(*LEXICON, *files, "--run_dir=run")
    for later in ([], ["--data.test=utf-16.csv"]):
        assert "F1 100.00" in run("test", "--ckpt_path=run", *later).out


def test_a_plain_trainers_checkpoint_knows_its_data_or_says_that_it_does_not():
    trainer = Trainer(max_steps=1, accelerator="cpu", logger=False, enable_checkpointing=False)
    trainer.fit(zoo.Lexicon(), ToxicDataModule("sample"))
    trainer.save_checkpoint("plain.ckpt")
    assert "on sample, 42 posts" in run("test", "--ckpt_path=plain.ckpt").out
    as_format_2("plain.ckpt")
    assert "does not name its data" in refusal("test", "--ckpt_path=plain.ckpt")
    run("test", "--ckpt_path=plain.ckpt", "--data.dataset=sample")


def test_weights_that_diverge_in_the_last_step_are_not_saved(quick_fit, monkeypatch):
    def spoil(model):
        model.network.far.bias.data.fill_(torch.nan)

    monkeypatch.setattr(ZooModel, "on_validation_start", spoil)
    assert "not numbers" in refusal(*quick_fit, "--run_dir=run")
    assert not list(Path().rglob("*.ckpt"))


def test_a_blank_post_has_its_line(finished):
    Path("blank.jsonl").write_text('{"id": "x", "text": " "}')
    assert run("predict", "--ckpt_path=run", "--data.predict=blank.jsonl").out == "x\t[]\n"


def test_a_checkpoint_at_a_url_is_checked_too(finished):
    content = bytearray((finished / "best.ckpt").read_bytes())
    with fsspec.open(url := "memory://zoo/best.ckpt", "wb") as file:
        file.write(content)
    assert zoo.CharCNN.load_from_checkpoint(url).tag(["Hi"])
    weight = torch.load(finished / "best.ckpt")["state_dict"]["network.far.weight"]
    content[content.index(weight.numpy().tobytes()[:64])] ^= 1
    with fsspec.open(url, "wb") as file:
        file.write(content)
    with pytest.raises(InputError, match="damaged"):
        zoo.CharCNN.load_from_checkpoint(url)
    with pytest.raises(InputError, match="damaged"):
        Trainer(logger=False).test(zoo.CharCNN(), ToxicDataModule("sample"), ckpt_path=url)


@pytest.mark.parametrize("kind", ["bundle", "ensemble"])
def test_test_and_predict_take_whatever_loads(finished, kind):
    run(
        *{
            "bundle": ["export", "run", "it"],
            "ensemble": ["ensemble", "run", "run", "--run_dir=it"],
        }[kind]
    )
    data = ["--data.dataset=sample"] * (kind == "bundle")
    run("test", "--ckpt_path=it", *data, "--run_dir=tested")
    assert list(record(Path("tested"))["scores"]["test"]) == ["tuned"]
    assert f1("tested") == f1("run")
    assert run("predict", "--ckpt_path=it", *data).out == Path("run/spans-pred.txt").read_text()


def test_a_project_may_move(quick_fit, sample, monkeypatch):
    Path("project/data").mkdir(parents=True)
    with monkeypatch.context() as patch:
        patch.chdir("project")
        for split in ("train", "test"):
            write_posts(Path(f"data/{split}.csv"), sample[split])
        fit = [x for x in quick_fit if "dataset" not in x]
        run(*fit, "--data.train=data/train.csv", "--data.test=data/test.csv", "--run_dir=runs/a")
    shutil.move("project", "moved")
    run("fit", "--ckpt_path=moved/runs/a/last.ckpt", "--trainer.max_epochs=3")
    shutil.move("moved", "again")
    assert "Run folder: again/runs/a" in run("test", "--ckpt_path=again/runs/a").out
    shutil.move("again", "last")
    run("analyze", "last/runs/a", "last/runs/a")
    run("ensemble", "last/runs/a", "last/runs/a", "--method=mean", "--run_dir=last/runs/mean")
    write_posts(Path("last/data/test.csv"), sample["val"])  # another file of that name
    assert "test.csv" in refusal("test", "--ckpt_path=last/runs/a")
