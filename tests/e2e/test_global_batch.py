"""A recipe takes the same steps on any number of devices."""

from pathlib import Path

import pytest
import torch

import zoo
from datamodules import InputError, ToxicDataModule
from tests.contract.test_lightning import trainer_with
from tests.helpers import record, refusal, run

LEXICON = ["fit", "--model=zoo.Lexicon", "--data.dataset=sample", "--trainer.max_epochs=1"]


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [({}, (64, 8)), ({"global_batch_size": 12}, (12, 2)), ({"batch_size": 4}, (32, 4))],
)
def test_only_batch_size_is_for_each_device(sizes, expected):
    data = ToxicDataModule("sample", **sizes)
    data.trainer = trainer_with(devices=8, strategy="ddp_spawn")
    data.trainer.strategy.connect(zoo.Lexicon())
    assert (data.global_batch_size, data.batch_size) == expected


def test_the_size_that_is_given_last_is_used_and_recorded():
    Path("recipe.yaml").write_text("data: {global_batch_size: 100}")
    for name, flags, size, steps in [
        ("default", [], 64, 3),
        ("global", ["--data.batch_size=50", "--config=recipe.yaml"], 100, 2),
        ("own", ["--config=recipe.yaml", "--data.batch_size=50"], 50, 4),
    ]:
        run(*LEXICON, *flags, "--run_dir", name)
        training = record(Path(name))["training"]
        assert (training["global_batch_size"], training["steps"]) == (size, steps)
    with pytest.raises(InputError, match="not both"):
        ToxicDataModule(batch_size=4, global_batch_size=8)


def test_a_resume_keeps_the_global_batch_or_says_that_it_does_not(finished):
    resume = ["fit", "--ckpt_path=run/last.ckpt"]
    last = torch.load("run/last.ckpt")
    stored = last["callbacks"]["Recorder"]
    del stored["training"]["global_batch_size"]  # as an earlier release left it
    stored["hardware"]["processes"] = 2
    torch.save(last, "run/last.ckpt")
    warned = run(*resume, "--trainer.max_epochs=3", "--run_dir=halved").err
    assert "--data.global_batch_size 16 keeps" in warned
    assert "batch_size (" in refusal(*resume, "--data.global_batch_size=12")
    assert (
        "Warning" not in run(*resume, "--trainer.max_epochs=3", "--data.global_batch_size=16").err
    )


@pytest.mark.slow
@pytest.mark.parametrize("size", [7, 1])  # shares that are uneven, and one that is empty
@pytest.mark.parametrize(
    ("name", "settings"),
    [("ToxicRoBERTa", {"encoder_dropout": False}), ("TPOSD", {"alpha": 0, "gamma": 1})],
)
def test_one_process_and_two_give_the_same_weights(hub, loopback, size, name, settings):
    def trained(**devices):
        torch.manual_seed(0)
        model = getattr(zoo, name)(backbone="tiny/roberta", hidden_size=16, dropout=0, **settings)
        model.optimizer_factory = lambda weights: torch.optim.SGD(weights, lr=0.01)
        trainer = trainer_with(max_steps=6, **devices)
        trainer.fit(model, ToxicDataModule("sample", global_batch_size=size))
        # In validation, TPOSD's loss looks for neighbours in each rank's share alone.
        figures = ["val_f1"] if name == "TPOSD" else ["val_f1", "val_loss"]
        return model.state_dict(), [trainer.callback_metrics[x] for x in figures]

    torch.testing.assert_close(trained(devices=2, strategy="ddp_notebook"), trained())
