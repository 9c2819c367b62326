import gc
import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from datamodules.examples import Gold

# Set before the libraries are imported. Tests reach no network and leave no cache behind.
OUTER_ENVIRONMENT = dict(os.environ)
SCRATCH = Path(tempfile.mkdtemp(prefix="toxic-zoo-tests-"))
ISOLATION = {
    "HF_HUB_CACHE": str(SCRATCH / "hub"),
    "HF_HUB_OFFLINE": "1",
    "TOXIC_ZOO_CACHE": str(SCRATCH / "cache"),
    "FLAIR_CACHE_ROOT": str(SCRATCH / "flair"),
    "TOKENIZERS_PARALLELISM": "false",
}
os.environ.update(ISOLATION)

# A background job ignores these, and so would the commands that tests stop with them.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A worker takes a whole file or, of the contract, a whole model, so each is trained once."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        model = item.path.parent.name == "contract" and parameters.get("name")
        item.add_marker(pytest.mark.xdist_group(str(model or item.path.stem)))


def pytest_collection_finish():
    """Each full collection would otherwise search all that the libraries have made."""
    gc.freeze()


def pytest_unconfigure():
    shutil.rmtree(SCRATCH, ignore_errors=True)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _without_an_earlier_seed(monkeypatch):
    """Lightning leaves its seed in the environment, and seeds each new process from it."""
    monkeypatch.delenv("PL_GLOBAL_SEED", raising=False)


@pytest.fixture
def online_environment():
    """For a subprocess that may use the real model hub."""
    return {key: x for key, x in OUTER_ENVIRONMENT.items() if key not in ISOLATION}


@pytest.fixture(scope="session")
def hub():
    from tests.tiny import build_hub

    build_hub(SCRATCH / "hub")
    return SCRATCH / "hub"


@pytest.fixture(scope="session")
def workshop(hub, tmp_path_factory):
    from tests.helpers import Workshop

    return Workshop(tmp_path_factory.mktemp("workshop"))


@pytest.fixture
def loopback(monkeypatch):
    monkeypatch.setenv("MASTER_ADDR", "127.0.0.1")
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")


@pytest.fixture
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOXIC_ZOO_CACHE", str(tmp_path / "cold-cache"))
    return tmp_path / "cold-cache"


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("TOXIC_ZOO_DATA"):
        pytest.skip("set TOXIC_ZOO_DATA to run the tests on real corpora")
    from datamodules.io.downloads import CorpusStore

    return CorpusStore()


@pytest.fixture
def sample():
    from datamodules.splits import Splits

    return Splits(Gold.SPANS, None, "sample")
