import shutil
from dataclasses import asdict

import numpy as np
import pytest
import torch
import transformers

from datamodules import InputError
from datamodules.text.words import split_words
from tests import tiny
from zoo.features.featurizer import Featurizer, pad_batch
from zoo.layers.backbone import Backbone
from zoo.layers.encoder import WordEncoder
from zoo.layers.feature_cache import FeatureCache
from zoo.layers.language_model import CharacterLanguageModel
from zoo.layers.projection import Projection
from zoo.layers.recurrent import BiLSTM
from zoo.layers.vectors import StaticVectors

TEXTS = ["Unbelievably, the Idiot's 42 geese left", "No"]


def embed(embedding, texts):
    """Each text's word vectors, from one padded batch."""
    posts = [split_words(text) for text in texts]
    arrays = pad_batch([embedding.channel.encode(words) for words in posts])
    lengths = torch.tensor([len(words) for words in posts])
    inputs = {key: torch.from_numpy(x) for key, x in arrays.items()}
    vectors = embedding.eval()(inputs, torch.arange(max(lengths)) < lengths[:, None])
    return [post[:length] for post, length in zip(vectors, lengths, strict=True)]


def assert_matches_flair(ours, theirs):
    from flair.data import Sentence

    for text, vectors in zip(TEXTS, embed(ours, TEXTS), strict=True):
        (sentence,) = theirs.embed(Sentence([word.text for word in split_words(text)]))
        torch.testing.assert_close(vectors, torch.stack([token.embedding for token in sentence]))


@pytest.mark.parametrize("name", [tiny.BERT, tiny.ROBERTA])
@pytest.mark.parametrize("frozen_layers", [None, 0, 1, 2])
def test_a_word_is_the_sum_of_its_subwords_wherever_the_encoder_is_cut(hub, name, frozen_layers):
    text = " Unbelievably, idiots left"  # the first word is read as if after a space
    tokens = transformers.AutoTokenizer.from_pretrained(name)(text)
    model = transformers.AutoModel.from_pretrained(name)
    states = model(torch.tensor([tokens["input_ids"]]), output_hidden_states=True).hidden_states
    stacked = torch.cat([states[1][0], states[3][0]], dim=1)
    expected = [stacked[slice(*tokens.word_to_tokens(word))].sum(0) for word in range(4)]

    encoder = WordEncoder.load(name, [1, -1], frozen_layers, "sum")
    found = embed(encoder, [text, "A longer text, so that the first is padded out. " * 2])[0]
    torch.testing.assert_close(found, torch.stack(expected), atol=1e-4, rtol=1e-4)
    tuned = {
        key.split("layer.")[1][0]
        for key, x in encoder.named_parameters()
        if x.requires_grad and "layer." in key
    }
    assert len(tuned) == (0 if frozen_layers is None else 3 - frozen_layers)


@pytest.mark.parametrize("kind", ["distilbert", "mpnet", "electra", "albert"])
def test_other_architectures_are_cut_correctly_or_refused(hub, tmp_path, kind):
    folder = shutil.copytree(tiny.snapshot(hub, tiny.BERT), tmp_path / kind)
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=1200, embedding_size=96, **tiny.SIZES
    )
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    whole = embed(WordEncoder.load(str(folder), [-1], 0, "sum"), TEXTS)
    if kind in ("albert", "mpnet"):  # their layers share weights
        with pytest.raises(InputError, match="frozen_layers 0"):
            WordEncoder.load(str(folder), [-1], 2, "sum")
    else:
        torch.testing.assert_close(
            embed(WordEncoder.load(str(folder), [-1], 2, "sum"), TEXTS), whole
        )


@pytest.mark.parametrize(
    ("layers", "frozen"), [([4], None), ([0], None), ([], None), ([-1], 4), ([-1], -1)]
)
def test_layers_out_of_range(hub, layers, frozen):
    with pytest.raises(InputError, match="3"):
        WordEncoder.load(tiny.BERT, layers, frozen, "sum")


def test_the_cache_computes_once_and_repairs_damage(hub, cold_cache):
    encoder = WordEncoder.load(tiny.BERT, [-1], None, "sum")
    rows = [encoder.channel.encode(split_words(text)) for text in [*TEXTS, "A third"]]
    calls, cache = [], FeatureCache.of(encoder)
    encoder.frozen.register_forward_hook(lambda *_: calls.append(1))
    cache.fill(encoder, rows)
    cache.fill(encoder, rows)
    assert len(calls) == 1
    good = [cache.read(row)["layer3"] for row in rows]

    cut, flipped, emptied = (path for path in cold_cache.rglob("*") if path.is_file())
    cut.write_bytes(cut.read_bytes()[: -96 * 4])
    flipped.write_bytes(flipped.read_bytes()[:-4] + b"oops")
    emptied.write_bytes(b"")
    assert [cache.read(row) for row in rows] == [{}, {}, {}]
    cache.fill(encoder, rows)
    for row, expected in zip(rows, good, strict=True):
        np.testing.assert_array_equal(cache.read(row)["layer3"], expected)


def test_another_revision_layer_or_text_misses_the_cache(hub, cold_cache, tmp_path):
    folder = shutil.copytree(tiny.snapshot(hub, tiny.BERT), tmp_path / "local")
    encoder = WordEncoder.load(str(folder), [2], None, "sum")
    row, other_row = (encoder.channel.encode(split_words(text)) for text in TEXTS)
    FeatureCache.of(encoder).fill(encoder, [row])
    backbone = asdict(Backbone.find(str(folder)))
    assert FeatureCache.of(WordEncoder(backbone, [-1], 2, "sum")).read(row)  # the same lower layers
    assert not FeatureCache.of(WordEncoder(backbone, [3], None, "sum")).read(row)
    assert not FeatureCache.of(encoder).read(other_row)
    transformers.BertModel(encoder.frozen.config).save_pretrained(folder)
    assert not FeatureCache.of(WordEncoder.load(str(folder), [2], None, "sum")).read(row)


def test_the_bilstm_equals_torchs_on_unpadded_posts():
    ours, reference = BiLSTM(4, 3), torch.nn.LSTM(4, 3, bidirectional=True)
    backwards = {f"{key}_reverse": x for key, x in ours.backwards.state_dict().items()}
    reference.load_state_dict(ours.forwards.state_dict() | backwards)
    words = torch.randn(2, 5, 4)
    found = ours(words, torch.arange(5) < torch.tensor([[2], [5]]))
    torch.testing.assert_close(
        [found[0, :2], found[1]], [reference(words[0, :2])[0], reference(words[1])[0]]
    )


@pytest.mark.parametrize("name", ["glove.txt", "fasttext.vec", "vectors.gensim", "word2vec.bin"])
def test_word_vector_formats(tmp_path, name):
    from gensim.models import KeyedVectors

    table = KeyedVectors(2)
    table.add_vectors(["idiot", "The", "the"], [[1, 2], [3, 4], [5, 6]])
    if name.endswith(".gensim"):
        table.save(name)
    else:
        table.save_word2vec_format(
            name, binary=name.endswith(".bin"), write_header=name != "glove.txt"
        )
    (found,) = embed(StaticVectors.words(name), ["The IDIOT the zebra"])
    assert found.tolist() == [[3, 4], [1, 2], [5, 6], [0, 0]]


def test_a_flair_name_is_read_from_flairs_download_folder():
    import flair
    from gensim.models import KeyedVectors

    table, folder = KeyedVectors(2), flair.cache_root / "embeddings"
    table.add_vectors(["idiot"], [[1, 2]])
    folder.mkdir(parents=True, exist_ok=True)
    table.save(str(folder / "glove.gensim"), separately=["vectors"])
    assert embed(StaticVectors.words("glove"), ["idiot"])[0].tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("a 1 2\nb 1\n", "line 2"), ("3 2\na 1 2\n", "1 vectors, not 3"), ("a 1 nan\n", "not finite")],
)
def test_bad_vector_files(tmp_path, content, cause):
    (tmp_path / "bad.vec").write_text(content)
    with pytest.raises(InputError, match=cause):
        StaticVectors.words("bad.vec")


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_language_models_give_flairs_vectors(workshop, direction):
    from flair.embeddings import FlairEmbeddings

    folder = workshop.language_model(direction)
    assert_matches_flair(
        CharacterLanguageModel.load(str(folder)), FlairEmbeddings(str(folder / "best-lm.pt"))
    )


def test_a_language_model_with_a_projection_gives_flairs_vectors(workshop):
    from flair.embeddings import FlairEmbeddings
    from flair.models import LanguageModel

    alphabet = LanguageModel.load_language_model(
        workshop.language_model("forward") / "best-lm.pt"
    ).dictionary
    LanguageModel(alphabet, False, 6, nlayers=2, nout=3, recurrent_type="GRU").save("other.pt")
    assert_matches_flair(CharacterLanguageModel.load("other.pt"), FlairEmbeddings("other.pt"))


def test_byte_pairs_give_flairs_vectors(workshop):
    from flair.embeddings import BytePairEmbeddings

    folder = workshop.byte_pairs()
    theirs = BytePairEmbeddings(
        model_file_path=folder / "pairs.model", embedding_file_path=folder / "pairs.w2v.bin", dim=4
    )
    assert_matches_flair(StaticVectors.byte_pairs(str(folder)), theirs)


def test_flairs_global_device_neither_counts_nor_changes(workshop, monkeypatch):
    import flair

    def weights():
        language_model = CharacterLanguageModel.load(str(workshop.language_model("forward")))
        pairs = StaticVectors.byte_pairs(str(workshop.byte_pairs()))
        return language_model.state_dict(), pairs.state_dict()

    expected = weights()
    monkeypatch.setattr(flair, "device", torch.device("meta"))
    torch.testing.assert_close(weights(), expected)
    assert flair.device.type == "meta"


def test_folding_a_projection_into_the_bilstm_changes_neither_states_nor_gradients():
    lstm, projection, calls = BiLSTM(5, 2), Projection(5), []
    projection.change.reset_parameters()
    words, mask = torch.randn(8, 9, 5), torch.arange(9) < torch.arange(1, 9)[:, None]
    weights = [*lstm.parameters(), *projection.parameters()]
    projection.register_forward_hook(lambda *_: calls.append(1))
    folded, plain = lstm(words, mask, projection), lstm(projection(words), mask)
    assert len(calls) == 1
    torch.testing.assert_close(
        *([x, *torch.autograd.grad(x.sum(), weights)] for x in (folded, plain))
    )


def test_a_window_that_opens_on_an_attached_word_still_fits(hub):
    channel = WordEncoder.load(tiny.ROBERTA, [-1], None, "sum").channel
    featurizer = Featurizer({"encoder": channel})
    words = featurizer.words("No." * 300)
    assert channel.sizes(words[1:2]) > channel.sizes(words[:2])[1:]
    for start, end, *_ in featurizer.windows(words):
        assert sum(channel.sizes(words[start:end])) <= channel.capacity
