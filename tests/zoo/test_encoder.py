"""An encoder sees its tokenizer's tokens, and gives the states that transformers gives."""

import shutil
from dataclasses import asdict

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

from datamodules import InputError
from datamodules.examples import Example
from datamodules.text.words import split_words
from tests import tiny
from tests.helpers import AWKWARD_TEXTS, embed
from zoo.embeddings.backbone import Backbone
from zoo.embeddings.encoder import WordEncoder
from zoo.embeddings.encoder_parts import CUTTABLE
from zoo.features.featurizer import Featurizer
from zoo.features.tokens import Tokens
from zoo.features.windowed import WindowedPosts

FAMILIES = [*sorted(CUTTABLE), "albert", "mpnet", "deberta-v2", "modernbert", "gpt2", "electra"]
RUNNING = ["You're an idiot!!! Aren't you?", " Two  spaces,\n\nand a break... ", "naïve-ish 3.5%"]


@pytest.fixture(scope="module")
def family(hub, tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("family") / request.param
    shutil.copytree(tiny.snapshot(hub, tiny.BERT), folder)
    special = dict.fromkeys(["pad_token_id", "bos_token_id", "eos_token_id"], 0)
    config = transformers.AutoConfig.for_model(
        request.param, vocab_size=1200, embedding_size=96, **tiny.SIZES, **special
    )
    torch.manual_seed(0)
    model = transformers.AutoModel.from_config(config)
    for name, weight in model.named_parameters():  # or a missing norm would change little
        if "norm" in name.lower() or "ln_" in name:
            weight.data += torch.rand_like(weight)
    model.save_pretrained(folder)
    return str(folder)


def rows_of(name, text):
    featurizer = Featurizer({"x": Tokens(**Backbone.find(name).pieces)})
    return WindowedPosts([Example("", text)], featurizer).rows


@pytest.mark.parametrize("name", [tiny.BERT, tiny.ROBERTA, tiny.XLMR])
@pytest.mark.parametrize("text", RUNNING)
def test_the_ids_are_the_tokenizers_own(hub, name, text):
    (row,) = rows_of(name, text)
    assert row["x.ids"].tolist() == transformers.AutoTokenizer.from_pretrained(name)(text).input_ids


@pytest.mark.parametrize("name", [tiny.BERT, tiny.ROBERTA, tiny.XLMR])
def test_each_word_has_the_tokens_that_overlap_it(hub, name):
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    channel = Tokens(**Backbone.find(name).pieces)

    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(st.lists(st.sampled_from([*"'!. \né\u200b😀", "idiot", "s", "The"]), max_size=12))
    def check(parts):
        text = "".join(parts)
        if words := split_words(text):
            row = channel.encode(channel.split(text, words))
            offsets = tokenizer(text, return_offsets_mapping=True).offset_mapping
            for number, word in enumerate(words, 1):
                found = (row["words"] <= number) & (number <= row["last_words"])
                assert found.tolist() == [a < word.end and word.start < b for a, b in offsets]

    check()


def test_a_special_token_in_a_post_stays_text(hub):
    (row,) = rows_of(tiny.ROBERTA, "a <s> b </s> c")
    assert [row["x.ids"].tolist().count(token) for token in (0, 2)] == [1, 1]


@pytest.mark.parametrize("text", [*AWKWARD_TEXTS, "No." * 300, "a" + "\n" * 500 + "b"])
def test_every_window_fits_the_encoder(hub, text):
    rows = rows_of(tiny.ROBERTA, text)
    assert all(len(row["x.ids"]) <= 64 for row in rows)
    assert sum(len(row["mask"]) for row in rows) >= len(split_words(text))


@pytest.mark.parametrize("family", FAMILIES, indirect=True)
@pytest.mark.parametrize(
    ("layers", "frozen_layers", "adapter_rank"),
    [([1, 3], None, None), ([1, 3], 0, None), ([1, 3], 2, None), ([2], 0, None), ([2], 1, 4)],
)
def test_words_are_sums_of_transformers_states(family, layers, frozen_layers, adapter_rank):
    text = "Unbelievably, idiots left"
    tokens = transformers.AutoTokenizer.from_pretrained(family)(text)
    model = transformers.AutoModel.from_pretrained(family)
    output = model(torch.tensor([tokens.input_ids]), output_hidden_states=True)
    states = [*output.hidden_states[:-1], output.last_hidden_state]
    stacked = torch.cat([states[layer][0] for layer in layers], dim=1)
    expected = [stacked[slice(*tokens.word_to_tokens(word))].sum(0) for word in range(4)]

    encoder = WordEncoder.load(family, layers, frozen_layers, "sum", adapter_rank=adapter_rank)
    found = embed(encoder, [text, "A longer text, so that the first is padded out. " * 2])[0]
    torch.testing.assert_close(found, torch.stack(expected), atol=2e-4, rtol=1e-4)
    trainable = [weight for weight in encoder.parameters() if weight.requires_grad]
    assert bool(trainable) == (frozen_layers is not None)
    if trainable:  # one that got no gradient would stop DDP
        assert None not in torch.autograd.grad(found.sum(), trainable, allow_unused=True)


@pytest.mark.parametrize("family", FAMILIES, indirect=True)
def test_merged_adapters_give_the_same_states_and_export(family, tmp_path):
    import zoo
    from tests.helpers import run

    fit = ["--model=zoo.ToxicRoBERTa", f"--model.backbone={family}", "--model.adapter_rank=2"]
    short = ["--data.dataset=sample", "--trainer.max_steps=2", "--model.learning_rate=0.01"]
    run("fit", *fit, *short, "--model.frozen_layers=1", "--run_dir=run")
    model = zoo.ToxicRoBERTa.load_from_checkpoint("run/best.ckpt")
    assert any(x.any() for name, x in model.named_parameters() if "lora_B" in name)
    run("export", "run", "bundle")
    assert b"lora_" not in (tmp_path / "bundle/network-1/model.onnx").read_bytes()
    found = [post.score for post in zoo.load("bundle").predict(RUNNING)]
    np.testing.assert_allclose(found, [x.scores.max() for x in model.tag(RUNNING)], atol=2e-4)


@pytest.mark.filterwarnings("error:Already found a `peft_config`")
def test_a_merged_encoder_takes_new_adapters_without_a_warning(hub):
    from zoo.embeddings.adapters import add_adapters

    encoder = WordEncoder.load(tiny.BERT, [-1], 0, "sum", adapter_rank=2)
    encoder.merge_adapters()
    add_adapters(encoder.tuned.requires_grad_(True), 3)
    assert {len(x) for name, x in encoder.named_parameters() if "lora_A" in name} == {3}


def test_only_the_upper_layers_train(hub):
    encoder = WordEncoder.load(tiny.BERT, [-1], 2, "sum")
    trained = {name for name, x in encoder.named_parameters() if x.requires_grad}
    assert trained and all(name.startswith("tuned.encoder.layer.0.") for name in trained)
    assert encoder.on_hub == encoder.state_dict().keys() - trained


def test_an_encoder_can_read_each_word_alone(hub):
    encoder = WordEncoder(asdict(Backbone.find(tiny.ROBERTA)), [-1], None, "sum", words_alone=True)
    (row,) = WindowedPosts([Example("", "a\nfool")], Featurizer({"x": encoder.channel})).rows
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny.ROBERTA)
    assert row["x.ids"].tolist() == tokenizer(" a fool").input_ids


@pytest.mark.parametrize(
    ("layers", "frozen"), [([4], None), ([0], None), ([], None), ([-1], 4), ([-1], -1)]
)
def test_layers_out_of_range(hub, layers, frozen):
    with pytest.raises(InputError, match="3"):
        WordEncoder.load(tiny.BERT, layers, frozen, "sum")


@pytest.mark.parametrize("family", FAMILIES, indirect=True)
def test_adapters_learn_in_bfloat16_as_in_full_precision(family):
    encoder = WordEncoder.load(family, [-1], 0, "mean", adapter_rank=2).eval()
    adapters = [weight for weight in encoder.parameters() if weight.requires_grad]
    torch.manual_seed(0)
    for weight in adapters:
        weight.data.normal_(std=0.1)

    def states_and_gradient(bfloat16):
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            states = torch.cat(embed(encoder, RUNNING)).float()
        gradients = torch.autograd.grad(states[:, ::2].sum(), adapters)
        return states.flatten(), torch.cat([x.flatten() for x in gradients])

    exact, rounded, again = map(states_and_gradient, (False, True, False))
    for full, half in zip(exact, rounded, strict=True):
        assert 0 < (full - half).norm() < 0.05 * full.norm()
    torch.testing.assert_close(again, exact, atol=0, rtol=0)
