import shutil

import pytest
import torch
import transformers

from datamodules.examples import Example
from tests import tiny
from zoo.embeddings.encoder import WordEncoder
from zoo.embeddings.neighbours import NearestVectors
from zoo.features.featurizer import Featurizer
from zoo.models.core.batches import WindowBatches, with_frozen_features

TEXTS = ["Unbelievably, the Idiot's 42 geese left", "No", "A third"]
pytestmark = pytest.mark.usefixtures("hub", "cold_cache")


def looked_up(embedding, texts=TEXTS):
    examples = [Example("", text) for text in texts]
    batches = WindowBatches(examples, Featurizer({"x": embedding.channel}), None, {"x": embedding})
    return batches[list(range(len(texts)))]


def features(embedding, texts=TEXTS):
    return with_frozen_features(looked_up(embedding, texts), {"x": embedding})


def is_cached(embedding, texts=TEXTS):
    return all(f"x.{output}" in looked_up(embedding, texts) for output in embedding.cacheable)


def test_each_window_is_computed_once_and_damage_is_repaired(cold_cache):
    encoder, computed = WordEncoder.load(tiny.BERT, [-1], None, "sum"), []
    encoder.frozen.register_forward_hook(lambda _, __, output: computed.append(len(output[0])))
    features(encoder, TEXTS[:1])
    good = features(encoder)["x.layer3"]
    assert features(encoder)["x.layer3"].equal(good)
    assert computed == [1, 2]

    cut, flipped, emptied = (path for path in cold_cache.rglob("*") if path.is_file())
    cut.write_bytes(cut.read_bytes()[: -96 * 4])
    flipped.write_bytes(flipped.read_bytes()[:-4] + b"oops")
    emptied.write_bytes(b"")
    torch.testing.assert_close(features(encoder)["x.layer3"], good)
    assert computed == [1, 2, 3] and is_cached(encoder)


def test_another_revision_layer_or_text_misses_the_cache(hub, tmp_path):
    folder = str(shutil.copytree(tiny.snapshot(hub, tiny.BERT), tmp_path / "local"))
    encoder = WordEncoder.load(folder, [2], None, "sum")
    features(encoder)
    assert is_cached(WordEncoder.load(folder, [-1], 2, "sum"))  # the same lower layers
    assert not is_cached(WordEncoder.load(folder, [3], None, "sum"))
    assert not is_cached(encoder, ["Another"])
    transformers.BertModel(encoder.frozen.config).save_pretrained(folder)
    assert not is_cached(WordEncoder.load(folder, [2], None, "sum"))


def test_rounded_features_never_reach_an_fp32_run():
    rounded = WordEncoder.load(tiny.BERT, [-1], None, "sum").bfloat16()
    assert features(rounded)["x.layer3"].dtype == torch.bfloat16
    features(rounded.float())
    assert not is_cached(WordEncoder.load(tiny.BERT, [-1], None, "sum"))


def test_rows_of_a_table_stay_whole_numbers():
    """As floats, reduced precision would round them to other rows."""
    neighbours = NearestVectors.load(tiny.BERT, 3)
    assert features(neighbours)["x.rows"].dtype == looked_up(neighbours)["x.rows"].dtype
    assert not looked_up(neighbours)["x.rows"].is_floating_point()
