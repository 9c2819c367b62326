"""Every model in reduced precision, and on a GPU where there is one."""

import numpy as np
import pytest
import torch

import zoo
from tests.helpers import record, run, scores
from zoo.models.core.checkpoint import load_model

pytestmark = pytest.mark.parametrize("name", zoo.MODELS)
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.mark.gpu
@needs_gpu
@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed", "16-mixed"])
def test_it_trains_on_a_gpu_and_reads_the_same_on_a_cpu(
    workshop, name, precision, sample, tmp_path, cold_cache
):
    gpu = ["--trainer.accelerator=gpu", "--trainer.devices=1"]
    run(
        *workshop.fit_command(name, epochs=2),
        *gpu,
        f"--trainer.precision={precision}",
        "--run_dir=.",
    )
    run("test", "--ckpt_path=best.ckpt", *gpu)
    assert record(tmp_path)["hardware"]["device"] == torch.cuda.get_device_name()
    model, texts = load_model("best.ckpt"), [example.text for example in sample["test"]]
    on_cpu = [scores(post) for post in model.tag(texts)]
    on_gpu = [scores(post) for post in model.cuda().tag(texts)]
    np.testing.assert_allclose(np.hstack(on_gpu), np.hstack(on_cpu), atol=5e-3)


def test_it_trains_in_bfloat16(workshop, name, tmp_path):
    limits = ["--trainer.limit_train_batches=3", "--trainer.precision=bf16-mixed"]
    run(*workshop.fit_command(name), *limits, "--run_dir=.")
    assert record(tmp_path)["config"]["trainer"]["precision"] == "bf16-mixed"
    assert all(weight.isfinite().all() for weight in load_model("best.ckpt").parameters())
