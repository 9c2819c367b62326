import pytest
import torch

from datamodules import InputError
from datamodules.text.words import split_words
from tests.helpers import embed
from zoo.embeddings.language_model import CharacterLanguageModel
from zoo.embeddings.vectors import StaticVectors
from zoo.layers.projection import Projection
from zoo.layers.recurrent import BiLSTM

TEXTS = ["Unbelievably, the Idiot's 42 geese left", "No"]


def assert_matches_flair(ours, theirs):
    from flair.data import Sentence

    for text, vectors in zip(TEXTS, embed(ours, TEXTS), strict=True):
        (sentence,) = theirs.embed(Sentence([word.text for word in split_words(text)]))
        torch.testing.assert_close(vectors, torch.stack([token.embedding for token in sentence]))


def test_the_bilstm_equals_torchs_on_unpadded_posts():
    ours, reference = BiLSTM(4, 3), torch.nn.LSTM(4, 3, bidirectional=True)
    backwards = {f"{key}_reverse": x for key, x in ours.backwards.state_dict().items()}
    reference.load_state_dict(ours.forwards.state_dict() | backwards)
    words = torch.randn(2, 5, 4)
    found = ours(words, torch.arange(5) < torch.tensor([[2], [5]]))
    torch.testing.assert_close(
        [found[0, :2], found[1]], [reference(words[0, :2])[0], reference(words[1])[0]]
    )


@pytest.mark.parametrize(
    "name", ["glove.txt", "own.vec", "own.vec.gz", "own.gensim", "own.bin", "own.bin.gz"]
)
def test_word_vector_formats(tmp_path, name):
    from gensim.models import KeyedVectors

    table = KeyedVectors(2)
    table.add_vectors(["idiot", "The", "the"], [[1, 2], [3, 4], [5, 6]])
    if name.endswith(".gensim"):
        table.save(name)
    else:
        table.save_word2vec_format(name, binary=".bin" in name, write_header=name != "glove.txt")
    (found,) = embed(StaticVectors.words(name), ["The IDIOT the zebra"])
    assert found.tolist() == [[3, 4], [1, 2], [5, 6], [0, 0]]


def test_a_fasttext_model_gives_its_words_vectors_with_their_subwords():
    from gensim.models import fasttext

    model = fasttext.FastText([["you", "idiot"]], vector_size=4, min_count=1, bucket=20, workers=1)
    fasttext.save_facebook_model(model, "own.bin")
    (found,) = embed(StaticVectors.words("own.bin"), ["idiot you"])
    torch.testing.assert_close(found, torch.tensor(model.wv[["idiot", "you"]]))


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
