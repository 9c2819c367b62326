"""Reading word and byte-pair vectors in their published formats."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import fingerprint
from datamodules.io.textfiles import TextFile, plain_name
from zoo.embeddings.bpemb_files import bpemb_files
from zoo.embeddings.flair_extra import flair_embeddings, import_extra, loading
from zoo.features.channels import Pieces, word_pieces

_TEXT_SUFFIXES = (".txt", ".vec")
_SUFFIXES = (*_TEXT_SUFFIXES, ".bin", ".gensim", ".kv")
_FASTTEXT_SIGNATURE = (793712314).to_bytes(4, "little")
_FLAIR_NAME = re.compile(
    r"(en-)?(glove|turian|extvec|pubmed|crawl|news|twitter)|[a-z]{2}(-wiki|-crawl)?", re.IGNORECASE
)
# As fastText and GloVe publish them. None is a pickle, so a checkpoint may safely name one.
_PUBLIC_FILE = re.compile(
    r"(crawl-300d-2M|wiki-news-300d-1M|cc\.[a-z]+\.300|glove\.(twitter\.)?\d+B\.\d+d)"
    r"(-subword)?\.(vec|bin|txt)(\.gz)?"
)


class Table(NamedTuple):
    pieces: Pieces
    vectors: NDArray[np.float32]

    @property
    def checksum(self) -> str:
        """Of the words and their vectors, whatever the file's format."""
        words = json.loads(self.pieces.tokenizer_json)["model"]["vocab"]
        return fingerprint(words, hashlib.sha256(self.vectors.data).hexdigest())


def is_vector_file(path: Path) -> bool:
    return path.is_file() or plain_name(path).suffix in _SUFFIXES


def public_name(source: str) -> str | None:
    """What finds a table again that anyone can download: its name in Flair, or its whole path."""
    if _FLAIR_NAME.fullmatch(source) and not Path(source).is_dir():
        return source
    path = Path(source).expanduser().absolute()
    return str(path) if _PUBLIC_FILE.fullmatch(path.name) else None


def read_public_vectors(name: str, checksum: str | None) -> Table:
    """The table that a checkpoint names. A file that has moved may lie among the corpora."""
    path, root = Path(name), CorpusStore().root
    if not _FLAIR_NAME.fullmatch(name) and not _PUBLIC_FILE.fullmatch(path.name):
        raise InputError(f"the checkpoint names the vectors {name!r}, which are not public")
    if checksum and path.is_absolute() and not path.is_file():
        if not (moved := sorted(root.rglob(path.name))):
            raise InputError(
                f"the checkpoint needs the vectors {path}; put them there or in {root}"
            )
        name = str(moved[0])
    table = read_word_vectors(name)
    if checksum and checksum != table.checksum:
        raise InputError(f"{name} holds other vectors than the checkpoint was trained with")
    return table


def read_word_vectors(source: str) -> Table:
    """A GloVe or fastText text file needs nothing else; other files and names need the extra."""
    path = Path(source).expanduser()
    suffix = plain_name(path).suffix
    if suffix in _TEXT_SUFFIXES:
        return _word_table(*_read_text(TextFile(path)))
    if suffix in _SUFFIXES and not path.is_file():
        raise InputError(f"{source} does not exist")
    way_out = "Pass --model.vectors a file, or an encoder such as google-bert/bert-base-uncased"
    with loading(f"the word vectors {source!r}", way_out):
        if suffix == ".bin":
            return _word_table(*_read_binary(path))
        with flair_embeddings() as flair:
            loaded = flair.WordEmbeddings(str(path))
    rows = loaded.embedding.weight.numpy(force=True)
    return _word_table(list(loaded.vocab), rows[list(loaded.vocab.values())])


def read_byte_pairs(source: str) -> Table:
    """BPEmb's vectors for a language, or a folder with one `.model` and one `.bin` like theirs."""
    way_out = "Pass --model.byte_pairs a folder from toxic-zoo train-bpe, or null"
    with loading(f"the byte-pair vectors {source!r}", way_out), flair_embeddings() as flair:
        model, vectors = _byte_pair_files(source)
        loaded = flair.BytePairEmbeddings(
            model_file_path=model, embedding_file_path=vectors, dim=None
        )
    rows = loaded.embedding.weight.numpy(force=True)  # the last is Flair's row of zeros
    if len(rows) - 1 != loaded.spm.vocab_size():
        raise InputError(
            f"{model} has {loaded.spm.vocab_size()} pieces and {vectors} has {len(rows) - 1} "
            "vectors, so they do not belong together; replace them"
        )
    return Table(Pieces(_byte_pair_tokenizer(loaded.spm).to_str(), loaded.spm.unk_id()), rows)


def _byte_pair_files(source: str) -> tuple[Path, Path]:
    folder = Path(source).expanduser()
    if not folder.is_dir() and "/" not in source:
        return bpemb_files(source)
    models, vectors = (sorted(folder.glob(pattern)) for pattern in ("*.model", "*.bin"))
    if len(models) != 1 or len(vectors) != 1:
        raise InputError(f"{source} needs one .model and one .bin; toxic-zoo train-bpe makes them")
    return models[0], vectors[0]


def _read_binary(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    """A fastText model's vectors for the words that it lists, or a word2vec file's."""
    gensim = import_extra("gensim")
    with gensim.utils.open(path, "rb") as file:
        is_fasttext = file.read(len(_FASTTEXT_SIGNATURE)) == _FASTTEXT_SIGNATURE
    if is_fasttext:
        loaded = gensim.models.fasttext.load_facebook_vectors(str(path))
    else:
        loaded = gensim.models.KeyedVectors.load_word2vec_format(str(path), binary=True)
    return loaded.index_to_key, loaded.vectors


def _read_text(file: TextFile) -> tuple[list[str], NDArray[np.float32]]:
    words, rows, width, promised = [], [], 0, None
    for number, line in file.numbered():
        if not width:
            first = line.rstrip(" ").split(" ")
            if len(first) == 2 and all(map(str.isdecimal, first)):  # fastText's header
                promised, width = map(int, first)
                continue
            width = max(1, len(first) - 1)
        # A few of GloVe's words hold spaces.
        word, *values = line.rstrip(" ").rsplit(" ", width)
        try:
            rows.append(np.array(values, dtype=np.float32).reshape(width))
        except ValueError:
            raise file.error(number, f"expected a word and {width} numbers") from None
        words.append(word)
    if not rows or promised not in (None, len(rows)):
        raise InputError(f"{file.path} holds {len(rows)} vectors, not {promised or 'one or more'}")
    return words, np.stack(rows)


def _word_table(words: Sequence[str], vectors: NDArray[np.float32]) -> Table:
    """Unknown words get a last row of zeros."""
    return Table(word_pieces(words), np.pad(np.ascontiguousarray(vectors), ((0, 1), (0, 0))))


def _byte_pair_tokenizer(sentencepiece: Any) -> Tokenizer:
    """The same splits as a SentencePiece BPE model, which merges pieces in their listed order."""
    vocabulary = {sentencepiece.id_to_piece(n): n for n in range(sentencepiece.vocab_size())}
    merges = [
        (piece[:cut], piece[cut:])
        for piece in vocabulary
        for cut in range(1, len(piece))
        if piece[:cut] in vocabulary and piece[cut:] in vocabulary
    ]
    unknown = sentencepiece.id_to_piece(sentencepiece.unk_id())
    tokenizer = Tokenizer(models.BPE(vocabulary, merges, unk_token=unknown, fuse_unk=True))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.Replace(Regex(r"\d"), "0"),
            normalizers.Lowercase(),
            normalizers.NFKC(),
            normalizers.Strip(),
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return tokenizer
