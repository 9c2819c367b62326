import shutil

import pytest

from tests.helpers import run


@pytest.fixture(scope="session")
def quick_fit(workshop):
    """A fit of two epochs, of three steps each."""
    return [
        *workshop.fit_command("CharCNN", epochs=2),
        "--model.grams=200",
        "--trainer.limit_train_batches=3",
    ]


@pytest.fixture(scope="session")
def _finished(quick_fit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    run(*quick_fit, "--run_dir", folder)
    run("test", "--ckpt_path", folder / "best.ckpt")
    return folder


@pytest.fixture
def finished(_finished, tmp_path):
    """A tested run of `quick_fit`, which has been moved to ./run."""
    return shutil.copytree(_finished, tmp_path / "run")


@pytest.fixture
def contents(tmp_path):
    """A function that gives every file and folder of the test, to compare before and after."""
    return lambda: {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
