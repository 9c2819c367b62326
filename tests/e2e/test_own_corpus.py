"""The commands that take a user's corpus to a model, run as written on model-written rows."""

import json
import shlex
from itertools import product
from pathlib import Path

import pytest

import zoo
from datamodules.corpora.sample import read_sample
from tests.helpers import ROOT, documented, record, refusal, run, spawn, write_table
from tests.tiny import BERT, XLMR, snapshot
from zoo.models.core.checkpoint import read_checkpoint


def commands_of(heading):
    (block,) = documented("own-files.md", heading)
    return [shlex.split(line)[1:] for line in block.replace("\\\n", "").splitlines()]


def stand_in(name, folder):
    """A local folder wins over a hub name that is spelt the same."""
    Path(name).parent.mkdir()
    Path(name).symlink_to(folder)


def write_export(posts):
    def task(number, post):
        values = [
            {"start": a, "end": b, "text": post.text[a:b], "labels": ["insult"]}
            for a, b, _ in post.spans
        ]
        result = [{"from_name": "label", "to_name": "text", "value": x} for x in values]
        return {"id": number, "data": {"text": post.text}, "annotations": [{"result": result}]}

    waiting = {"id": 999, "data": {"text": "Nobody has read this"}, "annotations": []}
    Path("export.json").write_text(json.dumps([*(task(*x) for x in enumerate(posts)), waiting]))


def test_three_commands_take_an_export_to_a_score_and_an_error_page(hub):
    stand_in("sentence-transformers/all-MiniLM-L6-v2", snapshot(hub, BERT))
    write_export(read_sample(None, "train")[:50])
    fit, test, analyze = commands_of("From an export to a model")
    run(*fit)
    tested, analysed = run(*test).out, run(*analyze).out

    saved = record(Path("runs/forum"))
    assert [saved["data"][x]["posts"] for x in ("train", "val", "test")] == [36, 4, 10]
    f1 = f"F1 {100 * saved['scores']['test']['tuned']['f1']:.2f}"
    assert f1 in tested and f1 in analysed and f1 in run("score", "runs/forum", "runs/forum").out
    assert f1.removeprefix("F1 ") in Path("errors.html").read_text("utf-8")
    assert "pass runs/forum as the gold" in refusal("analyze", "export.json", "runs/forum")


@pytest.mark.slow
def test_with_the_real_minilm_those_commands_learn(online_environment, tmp_path):
    write_export(read_sample(None, "train"))
    for command in commands_of("From an export to a model"):
        spawn(*command, env=online_environment | {"TOXIC_ZOO_CACHE": str(tmp_path / "cache")})
    assert record(Path("runs/forum"))["scores"]["test"]["tuned"]["f1"] > 0.7


def write_vietnamese():
    """The word "ngu" is an insult, and "ngủ" is sleep."""
    people, endings = ["Anh ấy", "Cô ấy", "Nó", "Bạn", "Họ"], ["quá", "lắm", "thật", "rồi", "mà"]
    rows = [
        (f"{who} {word} {ending}", [[len(who) + 1, len(who) + 4]] if word == "ngu" else [])
        for ending, who, word in product(endings, people, ["ngu", "ngủ"])
    ]
    write_table(Path("train.csv"), ["text", "spans"], rows[:40])
    write_table(Path("test.csv"), ["text", "spans"], rows[40:])


def test_the_multilingual_recipe_learns_through_adapters(hub):
    write_vietnamese()
    Path("configs").symlink_to(ROOT / "configs")
    fit, test = commands_of("Other languages")
    tiny = [f"--model.backbone={XLMR}", "--model.frozen_layers=1", "--model.learning_rate=0.02"]
    assert "Warning" not in run(*fit, *tiny, "--data.batch_size=4").err
    run(*test)
    assert record(Path("runs/vi"))["scores"]["test"]["tuned"]["f1"] == 1
    encoder = [name for name in read_checkpoint("runs/vi")["state_dict"] if "encoder" in name]
    assert encoder and all("lora" in name for name in encoder)


def test_char_cnn_tells_words_apart_by_accents_unless_they_are_folded():
    write_vietnamese()
    fit = ["fit", "--model=zoo.CharCNN", "--data.train=train.csv", "--trainer.max_steps=2"]
    run(*fit, "--data.language=vi", "--run_dir=kept")
    run(*fit, "--data.language=vi", "--data.fold_accents=true", "--run_dir=folded")
    for name, alike in (("kept", False), ("folded", True)):
        insult, sleep = zoo.load(name).predict(["ngu", "ngủ"])
        assert (insult.score == sleep.score) == alike
    again = run(*fit, "--data.language=vi", "--init_from=folded", "--run_dir=again")
    assert "folded strips accents" in again.err


def test_fit_warns_of_a_tokenizer_that_strips_accents(workshop):
    write_vietnamese()
    fit = [*workshop.fit_command("ToxicRoBERTa", dataset=None), f"--model.backbone={BERT}"]
    assert (
        "tiny/bert strips accents" in run(*fit, "--data.train=train.csv", "--data.language=vi").err
    )


def test_fit_names_the_flag_for_a_column_that_it_cannot_find():
    write_table(Path("train.csv"), ["text", "marks"], [("a", "[]")])
    assert "--data.spans_column" in refusal("fit", "--model=zoo.Lexicon", "--data.train=train.csv")
