"""Tiny random encoders, laid out as a hub cache so that they load by name with no network."""

import hashlib

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

from datamodules.corpora.sample import read_sample

BERT, ROBERTA, XLMR = "tiny/bert", "tiny/roberta", "tiny/xlm-roberta"
SIZES = {
    "hidden_size": 96,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "max_position_embeddings": 66,
}


def revision(name):
    return hashlib.sha1(name.encode()).hexdigest()


def snapshot(hub, name):
    return hub / f"models--{name.replace('/', '--')}" / "snapshots" / revision(name)


def build_hub(hub):
    texts = [example.text for example in read_sample(None, "train")]
    torch.manual_seed(0)
    bert = transformers.BertConfig(vocab_size=1200, **SIZES)
    _publish(hub, BERT, transformers.BertModel(bert), _word_pieces(texts))
    # Like Toxic RoBERTa, this one carries a classification head.
    roberta = transformers.RobertaConfig(vocab_size=1200, **SIZES)
    _publish(
        hub, ROBERTA, transformers.RobertaForSequenceClassification(roberta), _byte_pairs(texts)
    )
    xlmr = transformers.XLMRobertaConfig(vocab_size=1200, **SIZES)
    _publish(hub, XLMR, transformers.XLMRobertaModel(xlmr), _sentence_pieces(texts))


def _publish(hub, name, model, tokenizer):
    folder = snapshot(hub, name)
    # Words then stand out from their positions, so a tagger learns within seconds.
    model.base_model.embeddings.word_embeddings.weight.data *= 10
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    (folder.parents[1] / "refs").mkdir()
    (folder.parents[1] / "refs/main").write_text(revision(name))


def _word_pieces(texts):
    words = sorted({word.strip(".,;!?") for text in texts for word in text.lower().split()})
    letters = [
        prefix + letter for prefix in ("", "##") for letter in "abcdefghijklmnopqrstuvwxyz.,!?"
    ]
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *words])
    tokenizer = Tokenizer(models.WordPiece({x: n for n, x in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.enable_truncation(8)  # as MiniLM's does, at 128
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, unk_token="[UNK]", pad_token="[PAD]", sep_token="[SEP]"
    )


def _sentence_pieces(texts):
    words = sorted({f"▁{word}" for text in texts[:40] for word in text.split()})
    letters = sorted({*"".join(texts).replace(" ", "▁"), "!!", "'s"})
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *letters, *words]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, unk_token="<unk>", pad_token="<pad>"
    )


def _byte_pairs(texts):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=1200,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, unk_token="<unk>", pad_token="<pad>"
    )
