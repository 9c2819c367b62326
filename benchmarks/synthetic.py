"""An encoder and posts of realistic sizes that need no network."""

import json
import random
from pathlib import Path

import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from datamodules.corpora.sample import read_sample
from datamodules.io.downloads import CorpusStore
from datamodules.text.words import split_words

_SAMPLE = read_sample(CorpusStore(), "train")


def write_encoder(folder: Path, layers: int, width: int) -> None:
    """BERT with random weights, and a vocabulary of the sample's words."""
    words = {word.text.lower() for example in _SAMPLE for word in split_words(example.text)}
    vocabulary = {x: n for n, x in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted(words)])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, unk_token="[UNK]")
    wrapped.save_pretrained(folder)
    config = transformers.BertConfig(
        num_hidden_layers=layers,
        hidden_size=width,
        intermediate_size=4 * width,
        num_attention_heads=max(1, width // 64),
    )
    transformers.BertModel(config).save_pretrained(folder)


def write_posts(path: Path, count: int, seed: int) -> None:
    """Each post joins one to nine of the sample's, which makes it about as long as SemEval's."""
    generator, lines = random.Random(seed), []
    for _ in range(count):
        text, spans = "", list[int]()
        for example in generator.sample(_SAMPLE, generator.randint(1, 9)):
            spans += sorted(len(text) + offset for offset in example.offsets or ())
            text += f"{example.text} "
        lines.append(json.dumps({"text": text, "spans": spans, "label": int(bool(spans))}) + "\n")
    path.write_text("".join(lines), "utf-8")
