"""Each way of installing brings all that its feature imports. Spark's is in test_archives.py."""

import subprocess

import pytest

from tests.inference.installs import environment_of

SERVE = """
import zoo.serving.app as app, zoo.serving.workers
app.create_app(app.zoo.load(), app.Settings())"""
FLAIR = "import bpemb, flair.embeddings, flair.trainers.language_model_trainer, gensim, zoo.models"
TENSORBOARD = """
from lightning.pytorch.loggers import TensorBoardLogger
TensorBoardLogger("logs").log_metrics({"loss": 1})"""


@pytest.mark.parametrize(
    ("install", "feature"),
    [
        pytest.param("serve", SERVE, id="serve"),
        pytest.param("slim", SERVE, id="slim"),
        pytest.param("flair", FLAIR, id="flair", marks=pytest.mark.slow),
        pytest.param("tensorboard", TENSORBOARD, id="tensorboard", marks=pytest.mark.slow),
    ],
)
def test_an_install_has_what_its_feature_imports(install, feature):
    program = f"{feature}\nimport importlib.util\nprint(importlib.util.find_spec('mypy'))"
    printed = subprocess.check_output(["python", "-c", program], env=environment_of(install))
    assert printed.split()[-1] == b"None"  # the packages of other installs are absent
