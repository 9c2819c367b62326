import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial

import pytest
import torch

import zoo
from datamodules import InputError
from tests.helpers import ROOT, refusal, run
from tests.tiny import revision, snapshot
from zoo.inference.bundles import export

TEXTS = ["What an idiot", "Only a moron would park a turnip there.", "Good morning."]


def redactions(detector):
    return [prediction.redact() for prediction in detector.predict(TEXTS)]


def semeval(source):
    return run("detect", "posts.txt", "--model", source, "--format=semeval").out


@pytest.fixture
def posts(sample, tmp_path):
    rows = (json.dumps({"id": post.id, "text": post.text}) for post in sample["test"])
    (tmp_path / "posts.txt").write_text("\n".join(rows))


@pytest.fixture
def copy(word_list, tmp_path):
    return shutil.copytree(word_list, tmp_path / "copy")


def test_a_bundle_is_plain_files_and_int8_is_smaller(bundles):
    files = {x.relative_to(bundles["fp32"]).as_posix() for x in bundles["fp32"].rglob("*.*")}
    assert files == {
        "manifest.json",
        "README.md",
        "network-1/model.onnx",
        "network-1/tokenizers.json",
    }
    sizes = {name: (x / "network-1/model.onnx").stat().st_size for name, x in bundles.items()}
    assert sizes["int8"] < 0.75 * sizes["fp32"]
    card = (bundles["int8"] / "README.md").read_text()
    assert "| zoo.ToxicRoBERTa | sample | tiny/roberta" in card and "| int8 |" in card


def test_a_bundle_runs_offline_without_torch(bundles, tmp_path):
    program = (
        "import sys, cli; cli.main(['detect', '--text=idiot', '--model', sys.argv[1]]);"
        "heavy = {'torch', 'transformers', 'lightning', 'scipy', 'onnx', 'huggingface_hub'};"
        "assert not heavy & set(sys.modules)"
    )
    empty = dict.fromkeys(["HF_HUB_CACHE", "TOXIC_ZOO_CACHE"], str(tmp_path / "empty"))
    printed = subprocess.check_output(
        [sys.executable, "-c", program, bundles["int8"]], env=os.environ | empty, cwd=ROOT
    )
    assert json.loads(printed)["text"] == "idiot"
    assert not (tmp_path / "empty").exists()


def test_options_travel_with_a_bundle(word_list, tmp_path):
    (tmp_path / "never.txt").write_text("idiot\r\n\r\n", "utf-16")
    run("export", word_list, "own", "--threshold=0.4", "--always=turnip", "--never_file=never.txt")
    assert zoo.load("own").threshold == 0.4
    assert redactions(zoo.load("own"))[:2] == [TEXTS[0], "Only a ***** would park a ****** there."]
    assert redactions(zoo.load("own", always=["idiot"]))[0] == "What an *****"


@pytest.mark.parametrize("method", ["intersection", "union", "vote", "mean"])
def test_an_ensemble_run_deploys_as_it_was_scored(workshop, method, posts, tmp_path):
    members = [workshop.trained(name) for name in ("Lexicon", "ToxicRoBERTa", "BiLSTMCRF")]
    run("ensemble", *members, "--method", method, "--run_dir=run")
    expected = (tmp_path / "run/spans-pred.txt").read_text()
    assert semeval("run") == expected
    if method == "mean":
        run("export", "run", "bundle")
    elif method == "intersection":
        run("export", *members, "bundle", "--method", method)
    else:
        return
    assert semeval("bundle") == expected


def test_an_ensemble_whose_member_is_gone_says_so(workshop, tmp_path):
    member = shutil.copytree(workshop.trained("Lexicon"), tmp_path / "member")
    run("ensemble", member, workshop.trained("Lexicon"), "--method=union", "--run_dir=run")
    shutil.rmtree(member)
    assert "member, a member of run, is gone" in refusal("export", "run", "bundle")


@pytest.mark.parametrize("holds", ["bundle", "checkpoint"])
def test_a_hub_repository(hub, word_list, workshop, holds):
    name = f"someone/{holds}"
    shutil.copytree(
        word_list if holds == "bundle" else workshop.trained("Lexicon"), snapshot(hub, name)
    )
    (refs := snapshot(hub, name).parents[1] / "refs").mkdir()
    (refs / "main").write_text(revision(name))
    for source in (name, f"{name}@{revision(name)}"):
        assert redactions(zoo.load(source, threshold=0.5)) == redactions(zoo.load(word_list))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("nowhere", "there is no checkpoint, bundle or run folder"),
        ("", "there is no checkpoint, bundle or run folder"),
        ("copy/typo", "there is no checkpoint, bundle or run folder"),
        ("no/such-repository", "neither a path nor a hub repository"),
        ("copy/network-1", "no checkpoint and no bundle"),
        ("copy/manifest.json", "pass the bundle's folder"),
        ("copy/README.md", "is damaged, or is no checkpoint"),
    ],
)
def test_a_wrong_source_is_named(copy, source, cause):
    with pytest.raises(InputError, match=cause):
        zoo.load(source)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("network-1/model.onnx", lambda x: x[:-9], "model.onnx is missing or damaged"),
        ("network-1/tokenizers.json", lambda x: b"", "tokenizers.json is missing or damaged"),
        ("manifest.json", lambda x: x[:-9], "manifest.json is damaged"),
        ("manifest.json", lambda x: x.replace(b"decoded", b"os.system"), "is damaged"),
        ("manifest.json", lambda x: x.replace(b'"format": 3', b'"format": 4'), "upgrade"),
        *(
            (
                "manifest.json",
                partial(re.sub, rb'(?<="threshold": )[\d.]+', wrong),
                "manifest.json is damaged: the threshold must be",
            )
            for wrong in (b"50", b'"0.5"', b"null", b"NaN")
        ),
    ],
)
def test_a_damaged_or_newer_bundle_is_refused(copy, name, change, cause):
    (copy / name).write_bytes(change((copy / name).read_bytes()))
    with pytest.raises(InputError, match=cause):
        zoo.load(copy)


def test_export_replaces_nothing(copy, checkpoint):
    assert "needs a new or empty folder" in refusal("export", checkpoint, copy)
    assert "needs --method" in refusal("export", checkpoint, copy, "both")


@pytest.mark.parametrize(
    ("trap", "cause"),
    [
        (lambda x: x * 0 + 1 / (1 + int(x.shape[1])), "move by"),
        (lambda x: x + torch.zeros(x.size(0), int(x.shape[1])), "on other shapes"),
    ],
    ids=["a traced value", "a traced shape"],
)
def test_a_graph_that_only_fits_the_traced_batch_leaves_no_bundle(
    workshop, trap, cause, monkeypatch, tmp_path
):
    checkpoint, read = workshop.trained("Lexicon"), zoo.Lexicon.read_words
    monkeypatch.setattr(zoo.Lexicon, "read_words", lambda *x: {"scores": trap(read(*x)["scores"])})
    assert cause in refusal("export", checkpoint, "bundle")
    assert not list(tmp_path.iterdir())


def test_a_network_that_int8_leaves_alone_is_not_called_int8(tmp_path, caplog):
    zoo.load().save("bundle", int8=True)
    assert "no layer that int8 speeds up" in caplog.text
    (network,) = json.loads((tmp_path / "bundle/manifest.json").read_text())["networks"]
    assert network["precision"] == "fp32"


def test_int8_that_moves_scores_too_far_is_refused(bundles, monkeypatch):
    monkeypatch.setitem(export.TOLERANCE, "int8", 1e-9)
    assert "without --int8" in refusal("export", bundles["fp32"], "bundle", "--int8")
