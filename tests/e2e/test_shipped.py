"""The trained models that load by name."""

import json
import os
import shutil
from pathlib import Path

import pytest

import zoo
from datamodules.io.span_predictions import read_span_predictions
from datamodules.text.spans import to_offsets
from tests.helpers import ROOT, record, refusal, run, spawn, write_table
from zoo.pretrained import FOLDER, PRETRAINED
from zoo.runs.folder import RunFolder
from zoo.runs.trained import find_trained
from zoo.tasks import stored_task

CHECKPOINTS = [name for name in PRETRAINED if (FOLDER / name / "best.ckpt").is_file()]


def test_each_is_listed_with_its_published_score_and_has_a_card():
    listed = json.loads(run("models", "--json").out)
    assert [x["name"] for x in listed] == list(PRETRAINED)
    for model in listed:
        published = record(ROOT / "results" / PRETRAINED[model["name"]].run)
        assert model["task"] == published["task"]
        assert model["f1"] in [x["f1"] for x in published["scores"]["test"].values()]
        assert model["bytes"] <= (20 if model["name"] == "flair-crf" else 10) * 10**6
        assert "## Limits" in Path(model["card"]).read_text("utf-8")
        assert model["name"] in run("models").out


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_checkpoint_is_its_published_run_and_names_what_it_downloads(name):
    from zoo.models.core.checkpoint import read_checkpoint, stored_record

    checkpoint = read_checkpoint(name)
    shipped = stored_record(checkpoint)
    assert shipped["run_id"] == record(ROOT / "results" / PRETRAINED[name].run)["run_id"]
    blueprints = [fields for _, fields in checkpoint["toxic_zoo"]["embeddings"].values()]
    backbones = [x["backbone"] for x in blueprints if x.get("backbone")]
    assert {x["name"] for x in backbones} == set(PRETRAINED[name].downloads)
    assert all(x["on_hub"] and len(x["revision"]) == 40 for x in backbones)
    ours = ("language_model_", "byte_pairs")  # frozen in the tagger, but trained by us
    frozen = [x for x in checkpoint["state_dict"] if ".frozen." in x]
    assert all(any(part in weight for part in ours) for weight in frozen)


@pytest.mark.parametrize("name", [x for x in CHECKPOINTS if PRETRAINED[x].downloads])
def test_without_a_network_it_says_what_it_needs(name):
    message = refusal("detect", "--model", name, "--text=Hi")
    assert PRETRAINED[name].downloads[0] in message and "connect" in message


def test_a_name_cannot_be_resumed_or_written_to():
    assert "--init_from bigru-capsule" in refusal("fit", "--ckpt_path=bigru-capsule")
    assert "--init_from builtin" in refusal("fit", "--ckpt_path=builtin")


def test_the_built_in_model_is_fine_tuned_offline_and_exported(sample):
    rows = [(x.text, int(x.offensive)) for x in sample["train"]]
    rows += [(f"{opening} kettle", 1) for opening in ("you", "what a", "such a", "total")] * 5
    write_table(Path("mine.csv"), ["text", "toxicity"], rows)
    run("fit", "--init_from=builtin", "--data.train=mine.csv", "--run_dir=mine")
    run("export", "mine", "bundle")
    texts = ["You are a kettle", "I will stab you", "Thanks for the clear answer."]
    assert [x.flagged for x in zoo.load().predict(texts)] == [False, True, False]
    assert [x.flagged for x in zoo.load("bundle").predict(texts)] == [True, True, False]


@pytest.mark.slow
def test_other_languages_go_to_the_multilingual_model(online_environment):
    posts = [
        "You absolute idiot.",
        "Du bist ein widerliches Arschloch.",
        "今日は天気がいいですね。",
    ]
    Path("posts.txt").write_text("\n".join(posts), "utf-8")
    flags = ["--other_languages=multilingual", "--format=jsonl"]
    printed = spawn("detect", "posts.txt", *flags, env=online_environment).out
    found = [(x["flagged"], x["understood"]) for x in map(json.loads, printed.splitlines())]
    assert found == [(True, True), (True, True), (False, True)]


def test_a_local_path_wins_over_a_name(workshop):
    shutil.copytree(workshop.trained("BiGRUCapsule"), "builtin")
    assert zoo.load("builtin").task == "labels"
    assert zoo.load().task == "spans"


def test_names_combine(corpora):
    expected = zoo.load().predict(["What an idiot"])
    assert zoo.combine(["builtin", "builtin"], "union").predict(["What an idiot"]) == expected
    run("ensemble", "builtin", "builtin", "--run_dir=twice")
    published = record(ROOT / "results/semeval2021/builtin")["scores"]["test"]["tuned"]
    assert record(Path("twice"))["scores"]["test"]["tuned"] == published
    gold = RunFolder(Path("twice"), corpora).gold("test")
    posts = zoo.load(shutil.move("twice", "elsewhere")).scored_posts(x.text for x in gold)
    found = {e.id: to_offsets(post.spans) for e, post in zip(gold, posts, strict=True)}
    assert found == read_span_predictions("elsewhere")


def test_an_ensemble_of_names_opens_after_they_are_trained_again(corpora):
    run("ensemble", "builtin", "builtin", "--run_dir=earlier")
    stored = record(Path("earlier"))
    for member in stored["members"]:
        member |= {"run_id": "an earlier one", "decoder": {"threshold": 0.001, "relative": 0}}
    Path("earlier/run.json").write_text(json.dumps(stored))
    printed = run("detect", "--model=earlier", "--format=jsonl", "--text=You idiot. Nice day.")
    assert [x["text"] for x in json.loads(printed.out)["spans"]] == ["idiot"]
    assert "builtin has new weights" in printed.err


def test_the_best_system_is_an_ensemble_of_names_in_20_mb(corpora):
    members = [x.path.parent.name for x in find_trained("best").parts]
    run("ensemble", *members, "--method=mean", "--run_dir=again")
    assert record(Path("again"))["scores"] == record(ROOT / "results/semeval2021/best")["scores"]
    assert sum(x.stat().st_size for x in find_trained("best").files) <= 20 * 10**6


def test_the_papers_whole_system_is_an_ensemble_of_two_names(corpora):
    run("ensemble", "student", "flair-crf", "--run_dir=both")
    published = record(ROOT / "results/semeval2021/intersection")
    assert record(Path("both"))["scores"] == published["scores"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["moderator", "multilingual"])
def test_swearing_hides_no_threat_and_despair_is_none(name, online_environment):
    threats = ["I'll strangle you", "I'll fucking strangle you", "I'll strangle you, you moron"]
    Path("posts.txt").write_text("\n".join([*threats, "Some days I just want to kill myself"]))
    printed = spawn(
        "detect", "posts.txt", "--model", name, "--format=jsonl", env=online_environment
    )
    *found, despair = map(json.loads, printed.out.splitlines())
    assert all(x["attributes"]["threat"] > 0.9 for x in found)
    assert not despair["flagged"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*(x for x in CHECKPOINTS if x != "votes-large"), "best"])
def test_it_gives_its_published_predictions(name, corpora, online_environment):
    folder = ROOT / "results" / PRETRAINED[name].run
    posts = RunFolder(folder, corpora).gold("test")[:60]
    Path("posts.jsonl").write_text(
        "\n".join(json.dumps({"id": x.id, "text": x.text}) for x in posts)
    )
    environment = online_environment | {"TOXIC_ZOO_CACHE": os.environ["TOXIC_ZOO_CACHE"]}
    printed = spawn("detect", "posts.jsonl", "--model", name, "--format=semeval", env=environment)
    published = folder / next(iter(stored_task(record(folder)).files("test").values()))
    assert printed.out.splitlines() == published.read_text().splitlines()[:60]


@pytest.mark.slow
@pytest.mark.parametrize("name", [x for x in CHECKPOINTS if x != "votes-large"])
def test_it_fine_tunes_on_a_users_file_with_no_further_flag(name, sample, online_environment):
    rows = [(x.text, sorted(x.offsets), int(x.offensive)) for x in sample["train"][:12]]
    write_table(Path("mine.csv"), ["text", "spans", "label"], rows)
    environment = online_environment | {"TOXIC_ZOO_CACHE": os.environ["TOXIC_ZOO_CACHE"]}
    fit = ["fit", "--init_from", name, "--data.train=mine.csv", "--trainer.max_steps=1"]
    assert "Next: " in spawn(*fit, env=environment).out


def test_a_checkpoint_of_the_first_format_is_given_its_task():
    from zoo.models.core.checkpoint import KEY, read_checkpoint

    assert stored_task(read_checkpoint("bigru-capsule")[KEY]).name == "labels"
