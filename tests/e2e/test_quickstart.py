import re

import pytest

from datamodules.io.downloads import CorpusStore
from tests.helpers import run, spawn


def test_without_semeval_it_says_so_and_uses_the_sample(hub, monkeypatch):
    def offline(*_):
        raise OSError("no network")

    monkeypatch.setattr(CorpusStore, "_download", offline)
    result = run(
        "quickstart", "--data.root=empty", "--model.backbone=tiny/bert", "--trainer.max_epochs=1"
    )
    assert "tsd_train.csv" in result.err and "uses the packaged sample" in result.err
    assert "Test of zoo.TPOSD on sample" in result.out and "not on SemEval" in result.out


@pytest.mark.slow
def test_with_the_real_minilm_it_finds_insults(online_environment, tmp_path):
    environment = online_environment | {"TOXIC_ZOO_CACHE": str(tmp_path / "cache")}
    printed = spawn("quickstart", "--data.dataset=sample", env=environment).out
    assert float(re.search(r"Test of .*\n  F1 ([\d.]+)", printed)[1]) > 75
    assert "Only an [idiot] would believe this [stupid] story." in printed
