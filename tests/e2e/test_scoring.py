"""`score` and `ensemble`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from datamodules.io.span_predictions import read_span_predictions
from tests.helpers import ROOT, record, refusal, run, write_posts, write_table

KNOWN = {
    "nlrg-roberta-intersection": 0.689501,
    "ghost-ensemble": 0.685880,
    "ghost-bert": 0.678003,
    "skoltech-roberta": 0.643401,
}


def f1(gold, predictions):
    return json.loads(run("score", gold, predictions, "--json").out)["f1"]


@pytest.fixture
def gold(tmp_path):
    return write_table(tmp_path / "gold.csv", ["spans", "text"], [("[0, 1]", "ab"), ("[]", "cd")])


@pytest.fixture
def published(corpora):
    files = [corpora.root / f"published_predictions/{name}.txt" for name in KNOWN]
    if not all(path.exists() for path in files):
        pytest.skip("other teams' predictions are not under TOXIC_ZOO_DATA")
    return corpora.fetch_folder("semeval2021") / "tsd_test.csv", files


def test_known_answers(published, tmp_path):
    gold, files = published
    assert [f1(gold, path) for path in files] == pytest.approx(list(KNOWN.values()), abs=5e-7)
    (tmp_path / "nothing.txt").write_text("".join(f"{n}\t[]\n" for n in range(2000)))
    assert f1(gold, "nothing.txt") == pytest.approx(0.197)
    for method, expected in (("intersection", 0.691726), ("union", 0.686729)):
        run("ensemble", *files[:2], "--method", method, "--output=both.txt")
        assert f1(gold, "both.txt") == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_predictions_are_matched_by_id(gold, tmp_path, encoding):
    (tmp_path / "p.txt").write_bytes("1\t[]\r\n\r\n0\t[1, 50]\r\n".encode(encoding))
    scores = json.loads(run("score", gold, "p.txt", "--json").out)
    assert scores == {"f1": 0.75, "precision": 0.75, "recall": 0.75, "posts": 2}
    assert f1("p.txt", "p.txt") == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0\t[]\n", "1 missing ('1')"),
        ("0\t[]\n1\t[]\n2\t[]\n", "1 extra ('2')"),
        ("0\t[]\n1\t[]\n0\t[]\n", "line 3: the id '0' is repeated"),
        ("0\t[]\n1\t[1.5]\n", "line 2: cannot read"),
        ("0\t[[0, 99999999999]]\n", "line 1: the ranges so far"),
        ("\x1b[2J\n", "line 1: expected id<TAB>[offsets], found '\\x1b[2J'"),
    ],
)
def test_bad_predictions(gold, tmp_path, content, cause):
    (tmp_path / "p.txt").write_text(content)
    assert cause in refusal("score", gold, "p.txt")


def test_light_commands_import_no_torch(gold, tmp_path):
    (tmp_path / "p.txt").write_text("0\t[0]\n1\t[]\n")
    script = f"""
import sys; sys.path.insert(0, {str(ROOT)!r}); import cli
for command in ("--help", "score gold.csv p.txt", "ensemble p.txt p.txt --method vote"):
    assert cli.main(command.split()) == 0
assert "torch" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.fixture
def members(workshop):
    return [workshop.trained(name) for name in ("ToxicRoBERTa", "FlairCRF")]


@pytest.mark.parametrize("method", ["intersection", "union", "vote", "mean"])
def test_an_ensemble_of_runs_is_a_scored_run(members, sample, tmp_path, method):
    run("ensemble", *members, "--method", method, "--run_dir=both")
    score = record(tmp_path / "both")["scores"]["test"]["tuned"]["f1"]
    assert score == f1(write_posts(tmp_path / "gold.csv", sample["test"]), "both") > 0.6
    assert (
        run("ensemble", *members, "--method", method).out
        == (tmp_path / "both/spans-pred.txt").read_text()
    )


def test_native_predictions_are_combined_too(members, tmp_path):
    run("ensemble", *members, "--method=intersection", "--run_dir=both")
    one, other, both = (
        read_span_predictions(x / "spans-pred-native.txt") for x in (*members, tmp_path / "both")
    )
    assert both == {post: one[post] & other[post] for post in one}


def test_members_must_cover_the_same_posts(members, sample, tmp_path):
    others = write_posts(tmp_path / "others.csv", sample["train"][:42])  # the same ids
    run("test", "--ckpt_path", members[0] / "best.ckpt", "--data.test", others, "--run_dir=other")
    assert "covers other test posts" in refusal("ensemble", members[1], "other", "--method=union")
    (tmp_path / "short.txt").write_text("0\t[]\n")
    assert "41 missing" in refusal("ensemble", members[0], "short.txt", "--method=union")
    assert "no run folder" in refusal("ensemble", members[0], "short.txt", "--method=mean")
    assert "holds a model's run" in refusal(
        "ensemble", *members, "--method=union", "--run_dir=other"
    )


def test_damaged_word_scores_are_named(members, tmp_path):
    copy = shutil.copytree(members[0], tmp_path / "copy")
    (copy / "scores-test.npz").write_bytes((copy / "scores-test.npz").read_bytes()[:200])
    assert "scores-test.npz is damaged" in refusal("ensemble", copy, members[1], "--method=mean")


@pytest.mark.parametrize("column", ["label", "toxicity"])
def test_a_tagger_by_name_is_scored_on_post_labels(column):
    rows = [("What an idiot", 1), ("What a nice day", 0), ("You moron", 0), ("The bus", 0)]
    write_table(Path("labels.csv"), ["text", column], rows)
    named = f"--data.label_columns={column}"
    scores = json.loads(run("score", "labels.csv", "builtin", named, "--json").out)
    assert scores["confusion"] == {"NOT": {"NOT": 2, "OFF": 1}, "OFF": {"NOT": 0, "OFF": 1}}
    write_table(Path("classes.csv"), ["text", "label"], [("a", "IND"), ("b", "GRP")])
    assert "only tells toxic from civil" in refusal("score", "classes.csv", "builtin")


def test_a_bad_label_is_named_when_a_tagger_is_scored():
    write_table(Path("labels.csv"), ["text", "label"], [("a", "#DIV/0!"), ("b", 0), ("c", 1)])
    assert "line 2: the label '#DIV/0!'" in refusal("score", "labels.csv", "builtin")


def test_a_taggers_stored_scores_serve_only_for_the_same_posts(workshop, sample):
    folder = shutil.copytree(workshop.trained("Lexicon"), Path("run"))
    flagged = read_span_predictions(folder)
    rows = [(post.id, post.text, int(bool(flagged[post.id]))) for post in sample["test"]]
    write_table(Path("same.csv"), ["id", "text", "label"], rows)
    write_table(Path("ids.csv"), ["id", "label"], [(name, label) for name, _, label in rows])
    write_table(Path("reversed.csv"), ["text", "label"], [row[1:] for row in reversed(rows)])
    write_table(Path("fewer.csv"), ["text", "label"], [row[1:] for row in rows[1:]])
    assert f1("fewer.csv", folder) == 1  # other posts, so the model must run
    for checkpoint in folder.glob("*.ckpt"):
        checkpoint.unlink()
    assert f1("same.csv", folder) == f1("ids.csv", folder) == f1("reversed.csv", folder) == 1
    assert "holds no checkpoint" in refusal("score", "fewer.csv", folder)


def test_predictions_may_cover_posts_that_nobody_annotated():
    Path("posts.jsonl").write_text(
        '{"text": "What an idiot", "spans": [[8, 13]]}\n{"text": "You moron", "spans": null}\n'
    )
    run("detect", "posts.jsonl", "--format=semeval", "--output=p.txt")
    assert "F1 100.00" in run("score", "posts.jsonl", "p.txt").out
    assert "F1 100.00" in run("analyze", "posts.jsonl", "p.txt").out
    assert "100.00" in run("leaderboard", "p.txt", "--gold=posts.jsonl", "--no_published").out
    Path("p.txt").write_text("0\t[]\n1\t[]\n2\t[]\n")
    assert "1 extra ('2')" in refusal("score", "posts.jsonl", "p.txt")


def test_verdicts_are_not_scored_as_named_labels():
    write_table(Path("gold.csv"), ["text", "insult", "threat"], [("a", 1, 0), ("b", 0, 0)])
    Path("p.csv").write_text("0,OFF\n1,NOT\n")
    assert "says only OFF or NOT" in refusal("score", "gold.csv", "p.csv")


def test_a_small_test_file_has_the_models_classes_when_the_training_file_is_gone(workshop, sample):
    rows = [(post.text, number % 3) for number, post in enumerate(sample["train"][:30])]
    train = write_table(Path("train.csv"), ["text", "label"], rows)
    write_table(Path("test.csv"), ["text", "label"], rows[:2])
    fit = workshop.fit_command("RecurrentClassifier", dataset=None)
    run(*fit, "--data.train", train, "--data.test=test.csv", "--run_dir=run")
    train.unlink()
    run("test", "--ckpt_path=run")
    tested = record(Path("run"))["scores"]["test"]["native"]
    assert list(tested["classes"]) == ["0", "1"]
    assert f1("test.csv", "run") == f1("run", "run") == tested["f1"]
    assert f"{100 * tested['f1']:.2f}" in run("analyze", "test.csv", "run").out
    assert (
        "rescored"
        in run("leaderboard", "run", "--no_published", "--columns=source").out.split("\n\n")[0]
    )


@pytest.fixture
def untested(members, tmp_path):
    """Copies of the members as `fit` leaves them."""
    copies = [shutil.copytree(member, tmp_path / member.name) for member in members]
    for copy in copies:
        saved = record(copy)
        del saved["scores"]["test"], saved["data"]["test"]
        (copy / "run.json").write_text(json.dumps(saved))
        for file in [*copy.glob("spans-pred*"), *copy.glob("*-test.*")]:
            file.unlink()
    return copies


@pytest.mark.parametrize("method", ["intersection", "mean"])
def test_untested_runs_are_combined_and_scored_on_validation(members, untested, method):
    flags = [f"--method={method}", "--split=val"]
    assert "has no test scores" in refusal("ensemble", *untested, flags[0])
    run("ensemble", *members, flags[0], "--run_dir=tested")
    run("ensemble", *untested, *flags, "--run_dir=both")
    saved, expected = record(Path("both")), record(Path("tested"))["scores"]["val"]
    assert (saved["scores"], saved["times_scored_on_test"]) == ({"val": expected}, 0)
    assert run("ensemble", *untested, *flags).out == Path("both/spans-val.txt").read_text()
    for gold in ("sample", untested[0]):
        scored = json.loads(run("score", gold, "both", "--split=val", "--json").out)
        assert scored["f1"] == expected["tuned"]["f1"]
    assert '"idiot"' in run("detect", "--model=both", "--text=What an idiot").out


def test_validation_of_tested_runs_leaves_test_alone(members):
    run("ensemble", *members, "--split=val", "--run_dir=both")
    assert list(record(Path("both"))["scores"]) == ["val"]
