import pickle
import shutil
from pathlib import Path

import pytest

import zoo
from datamodules import InputError
from zoo.pretrained import FOLDER

TEXTS = ["What an idiot", "A turnip", ""]


def test_a_copy_needs_none_of_the_bundles_files():
    shutil.copytree(FOLDER / "builtin", "bundle")
    detector = zoo.combine(["bundle", "bundle"], "mean").with_options(always=["turnip"])
    expected, version, pickled = detector.predict(TEXTS), detector.version, pickle.dumps(detector)
    Path("bundle/network-1/model.onnx").write_bytes(b"other weights")
    with pytest.raises(InputError, match="has changed since it was loaded"):
        pickle.dumps(detector)
    shutil.rmtree("bundle")
    copy = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert copy.predict(TEXTS) == expected
    copy.save("again")
    assert zoo.load("again").version == version


@pytest.mark.parametrize("name", ["Moderator", "BiGRUCapsule"])
def test_a_checkpoints_detector_pickles_after_use(workshop, name):
    detector = zoo.load(workshop.trained(name))
    expected = detector.predict(TEXTS)
    assert pickle.loads(pickle.dumps(detector)).predict(TEXTS) == expected
