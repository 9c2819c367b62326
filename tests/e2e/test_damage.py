"""A damaged file is named, and never scored."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from lightning.pytorch import Trainer

import zoo
from datamodules import InputError, ToxicDataModule
from tests.helpers import record, refusal


@pytest.fixture
def copy(workshop):
    return Path(shutil.copytree(workshop.trained("CharCNN"), "run"))


def test_one_changed_byte_is_noticed_however_the_checkpoint_is_opened(copy):
    path, weight = (
        copy / "best.ckpt",
        torch.load(copy / "best.ckpt")["state_dict"]["network.far.weight"],
    )
    content = bytearray(path.read_bytes())
    content[content.index(weight.numpy().tobytes()[:64])] ^= 1
    path.write_bytes(content)
    for command in (["test", "--ckpt_path", path], ["detect", "--text=Hi", "--model", copy]):
        assert "run/best.ckpt is damaged" in refusal(*command)
    with pytest.raises(InputError, match="damaged"):
        zoo.CharCNN.load_from_checkpoint(path)
    with pytest.raises(InputError, match="damaged"):
        Trainer(logger=False).test(zoo.CharCNN(), ToxicDataModule("sample"), ckpt_path=path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda x: x["state_dict"].pop("network.far.weight"), "network.far.weight is missing"),
        (lambda x: x["state_dict"]["network.far.bias"].fill_(torch.nan), "is not finite"),
        (lambda x: x["state_dict"].update(calibration=torch.ones(3)), "wrong shape"),
        (lambda x: x["toxic_zoo"]["decoder"].update(threshold="high"), "threshold must be"),
        (lambda x: x["toxic_zoo"].pop("embeddings"), "embeddings"),
        (lambda x: x["toxic_zoo"].update(format=None), "its format is None"),
        (lambda x: x.pop("hyper_parameters"), "hyper_parameters"),
    ],
)
def test_a_checkpoint_with_a_wrong_part_is_named(copy, change, cause):
    change(checkpoint := torch.load(copy / "best.ckpt"))
    torch.save(checkpoint, "bad.ckpt")
    for command in (["test", "--ckpt_path=bad.ckpt"], ["detect", "--text=Hi", "--model=bad.ckpt"]):
        message = refusal(*command)
        assert "bad.ckpt is damaged" in message and cause in message


@pytest.mark.parametrize("scores", [None, {"test": None}, {"test": {"tuned": {"f1": None}}}])
def test_a_record_with_null_scores_is_named(copy, scores):
    (copy / "run.json").write_text(json.dumps(record(copy) | {"scores": scores}))
    for command in (["test", "--ckpt_path=run"], ["ensemble", "run", "run", "--run_dir=both"]):
        assert "run/run.json is damaged" in refusal(*command)


@pytest.mark.parametrize("threshold", ["0.5", float("nan"), 50, [0.5]])
def test_a_threshold_must_be_a_number_from_0_to_1(threshold):
    with pytest.raises(InputError, match="threshold must be a number"):
        zoo.load(threshold=threshold)
