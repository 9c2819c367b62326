"""Models that flag a post by its toxicity, and the student that learns from one."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

import zoo
from datamodules.attributes import ATTRIBUTES
from datamodules.corpora.templates import generate_moderation_posts
from datamodules.examples import Example, Schema
from datamodules.io.span_predictions import read_span_predictions
from datamodules.text.spans import to_offsets
from datamodules.text.words import split_words
from results.ship import for_shipping, save_compressed
from tests.helpers import AWKWARD_TEXTS, record, refusal, run
from tests.inference.hiding import CIVIL_SENTENCES, assert_no_sentence_is_hidden
from zoo.distillation.teacher import Teacher
from zoo.features.featurizer import Featurizer
from zoo.features.windowed import highest, join
from zoo.features.windows import Window
from zoo.models.core.batches import WindowBatches, with_frozen_features
from zoo.models.core.checkpoint import load_model
from zoo.models.core.moderation import by_post, share_of_blame
from zoo.models.core.uneven_batches import run_in_parts
from zoo.text.disguises import plain_words

POSTS = generate_moderation_posts(1200)
TEXTS = [post.text for post in POSTS[1000:]]
SENTENCES = [f"{x}." for x in TEXTS if x.replace(" ", "").isalpha()][:12]


def data_flags(folder):
    for split, posts in {"train": POSTS[:1000], "val": POSTS[1000:]}.items():
        rows = ({"text": x.text, "spans": x.spans, **x.labels} for x in posts)
        (folder / f"{split}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    files = [f"--data.{split}={folder / split}.jsonl" for split in ("train", "val")]
    return [*files, f"--data.label_columns=[{', '.join(ATTRIBUTES)}]"]


def fit_student(folder, *flags):
    model = ["--model=zoo.ModeratorStudent", "--model.kinds=true", "--model.learning_rate=0.02"]
    return ["fit", *model, *data_flags(folder), "--data.batch_size=32", *flags]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moderation")
    run(*fit_student(folder), "--trainer.accelerator=cpu", "--run_dir", folder / "run")
    return folder / "run"


def test_each_window_of_a_long_post_keeps_its_best_word_and_no_padding():
    first = {"scores": np.array([0.1, 0.1, 0.1, 0.8, 1.0]), "labels": np.array([0.8])}
    second = {"scores": np.array([0.2, 0.2, 0.3, 1.0, 1.0]), "labels": np.array([0.3])}
    joined = join([(first, Window(0, 4, 0, 3)), (second, Window(2, 5, 3, 5))])
    assert joined["scores"].tolist() == [0.1, 0.1, 0.1, 0.8, 0.3]


def test_a_word_takes_its_kind_from_the_passage_in_which_it_scores_highest():
    whole = {"scores": [0.5, 0.5, 0.5], "kinds": [[1, 0]] * 3, "labels": [0.5, 0.2]}
    part = {"scores": [0.1, 0.7], "kinds": [[0, 1]] * 2, "labels": [0.7, 0.1]}
    whole, part = ({key: np.array(x) for key, x in own.items()} for own in (whole, part))
    best = {
        key: x.tolist() for key, x in highest([(0, whole), (1, part)], len(whole["scores"])).items()
    }
    assert best == {
        "scores": [0.5, 0.5, 0.7],
        "kinds": [[1, 0], [1, 0], [0, 1]],
        "labels": [0.7, 0.2],
    }


def test_the_best_word_takes_all_the_blame_and_others_their_share():
    chances = torch.tensor([[0.9, 0.5, 0.25, 0.0], [0.1, 0.08, 0.04, 0.0], [0.0, 0.0, 0.0, 0.0]])
    expected = [[1, 1, 0.25, 0], [1, 1, 0.25, 0], [1, 1, 1, 1]]
    np.testing.assert_allclose(share_of_blame(chances, 0.5, 0.8), expected, atol=1e-5)


@pytest.mark.parametrize("threshold", [None, 0.2, 0.7])
def test_a_post_has_a_span_exactly_if_its_toxicity_reaches_the_threshold(trained, threshold):
    detector = zoo.load(trained, threshold=threshold)
    predictions = detector.predict(TEXTS + AWKWARD_TEXTS)
    assert detector.threshold == (threshold or 0.5)
    assert {x.flagged for x in predictions} == {True, False}
    for x in predictions:
        assert x.flagged == (x.score >= detector.threshold)
        assert x.score == pytest.approx(x.attributes["toxicity"])
        assert max(x.attributes[name] for name in ("threat", "insult")) <= x.score


def test_civil_text_hides_no_sentence(trained):
    assert_no_sentence_is_hidden(zoo.load(trained), SENTENCES)


def test_the_trainer_scores_by_sentence_as_a_detector_does(trained):
    texts = [" ".join([*CIVIL_SENTENCES, sentence]) for sentence in SENTENCES]
    rows = ({"text": x, "spans": [], **dict.fromkeys(ATTRIBUTES, 0)} for x in texts)
    Path("long.jsonl").write_text("\n".join(map(json.dumps, rows)))
    run("test", "--ckpt_path", trained / "best.ckpt", "--data.test=long.jsonl", "--run_dir=long")
    found = [
        to_offsets((x.start, x.end) for x in y.spans) for y in zoo.load(trained).predict(texts)
    ]
    assert any(found) and list(read_span_predictions(Path("long")).values()) == found


def test_a_bundle_flags_alike(trained):
    run("export", trained, "bundle")
    assert_no_sentence_is_hidden(zoo.load("bundle"), SENTENCES)
    pairs = zip(*(zoo.load(x).predict(TEXTS) for x in (trained, "bundle")), strict=True)
    for ours, theirs in pairs:
        assert [(x.text, x.kind) for x in theirs.spans] == [(x.text, x.kind) for x in ours.spans]
        assert theirs.attributes == pytest.approx(ours.attributes, abs=1e-4)


def test_a_run_from_its_weights_keeps_the_attributes_that_the_new_posts_lack(trained):
    rows = ({"text": x.text, "label": "OFF" if x.spans else "NOT"} for x in POSTS[-60:])
    Path("mine.jsonl").write_text("\n".join(map(json.dumps, rows)))
    flags = ["--data.train=mine.jsonl", "--model.learning_rate=1e-6", "--trainer.max_epochs=1"]
    run("fit", "--init_from", trained, *flags, "--run_dir=mine")
    before, after = (zoo.load(x).predict(TEXTS[:1])[0].attributes for x in (trained, "mine"))
    assert after == pytest.approx(before, abs=0.01)


def test_a_student_follows_its_teacher_and_not_the_gold(trained, tmp_path):
    remixes = ["--model.sentences=50", "--model.rare_words=50", "--model.teacher_weight=1"]
    remixes += ["--model.swaps=50", "--model.joins=50"]
    flags = fit_student(tmp_path, f"--model.teacher={trained}", *remixes, "--run_dir=student")
    rows = map(json.loads, Path("train.jsonl").read_text().splitlines())
    Path("train.jsonl").write_text("\n".join(json.dumps(x | {"threat": 1}) for x in rows))
    run(*flags)
    taught, learned = (
        [x.attributes["threat"] for x in zoo.load(model).predict(TEXTS)]
        for model in (trained, "student")
    )
    assert np.abs(np.subtract(taught, learned)).mean() < 0.15
    assert "model-labelled" in record(Path("student"))["extra_data"]


def test_generated_posts_keep_their_own_labels_and_joins_add_to_them(tmp_path):
    flags = fit_student(tmp_path, "--model.generated=3000", "--model.joins=600", "--run_dir=run")
    rows = map(json.loads, Path("train.jsonl").read_text().splitlines())
    Path("train.jsonl").write_text("\n".join(json.dumps(x | {"threat": 0}) for x in rows))
    run(*flags, "--trainer.max_epochs=2")
    saved = record(Path("run"))
    generated = saved["extra_data"]["generated"]["texts"]
    assert 2500 < generated < 3000  # the validation posts come from the same templates
    assert saved["training"]["steps"] / 2 == pytest.approx((1000 + generated + 600) / 32, abs=2)
    threat, praise = zoo.load("run").predict(["I will stab you", "Nurses are wonderful"])
    assert threat.attributes["threat"] > 0.3 > praise.attributes["threat"]


@pytest.mark.parametrize("setting", ["generated", "joins"])
def test_made_posts_need_the_moderation_labels(tmp_path, setting):
    flags = fit_student(tmp_path, f"--model.{setting}=10", "--data.label_columns=[spam, ad]")
    for split in ("train", "val"):
        rows = ({"text": x.text, "spans": x.spans, "spam": 1, "ad": 0} for x in POSTS)
        Path(f"{split}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert f"--model.{setting} 0" in refusal(*flags)


def test_a_shipped_scale_and_threshold_hold_in_bundles_tests_and_fine_tuned_models(trained):
    scale = {"toxicity": [[0, 0], [0.5, 0.75], [1, 1]]}
    save_compressed(for_shipping(trained, 0.8, scale=scale, languages=["de"]), Path("shipped.ckpt"))
    run("export", "shipped.ckpt", "bundle")
    rows = ({"text": x.text, "label": "OFF" if x.spans else "NOT"} for x in POSTS[-60:])
    Path("mine.jsonl").write_text("\n".join(map(json.dumps, rows)))
    flags = ["--data.train=mine.jsonl", "--model.learning_rate=1e-9", "--trainer.max_epochs=1"]
    run("fit", "--init_from=shipped.ckpt", *flags, "--run_dir=mine")

    raw = [x.score for x in zoo.load(trained).scored_posts(TEXTS)]
    expected = pytest.approx(np.interp(raw, [0, 0.5, 1], [0, 0.75, 1]), abs=0.01)
    for source, threshold in {"shipped.ckpt": 0.8, "bundle": 0.8, "mine": 0.75}.items():
        detector = zoo.load(source)
        assert detector.threshold == threshold and "de" in detector.languages
        for cached in (False, True):  # the second is the way of a Trainer
            assert [x.score for x in detector.scored_posts(TEXTS, cached)] == expected


def test_a_post_is_learned_through_its_highest_row():
    logits = torch.tensor([[1.0, 0.0], [3.0, -1.0], [2.0, 5.0]], requires_grad=True)
    values = torch.tensor([[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]])
    batch = {"item": torch.tensor([0, 0, 1]), "label_values": values, "labels_known": values + 1}
    highest, labels = by_post(logits, batch)
    highest.sum().backward()
    assert highest.tolist() == [[3, 0], [2, 5]] and logits.grad.tolist() == [[0, 1], [1, 0], [1, 1]]
    assert labels["label_values"].tolist() == [[1, 0], [0, 1]]


def test_a_training_item_is_a_posts_sentences_and_a_short_post_whole():
    def targets(example, words):
        return {"start": np.array([x.start for x in words])}, {}

    posts = [Example("", x) for x in ("Hi. Go", "Hi there. Go on now", "Go. " * 40)]
    batches = WindowBatches(posts, Featurizer({}, by_sentence=True, longest_whole=3), targets)
    batch = batches[[0, 1]]
    assert batch["item"].tolist() == [0, 0, 0, 1, 1]
    assert batch["start"].tolist() == [[0, 2, 4], [0, 2, 0], [4, 0, 0], [0, 3, 8], [10, 13, 16]]
    assert list(map(len, batches.items[2:])) == [32, 8]  # so that no post can fill the memory


@pytest.mark.parametrize("name", ["Moderator", "ModeratorStudent"])
@pytest.mark.parametrize("long_posts", [1, 30])  # so many do not keep their activations
def test_uneven_rows_give_the_same_gradients_in_small_parts(workshop, name, long_posts):
    model, sizes = load_model(workshop.trained(name)), []
    posts = [Example("", x) for x in ["you fool " * 120] * long_posts + TEXTS[:20]]
    batches = model.training_batches([replace(x, spans=()) for x in posts])
    batch = with_frozen_features(batches[list(range(len(batches)))], model.embeddings)

    def gradients(words, rows):
        loss = (words * batch["mask"][:, :, None]).mean() + rows.cumsum(0).mean()
        return torch.autograd.grad(loss, [x for x in model.parameters() if x.requires_grad])

    whole = gradients(*model.network(batch))
    model.network.register_forward_pre_hook(lambda _, x: sizes.append(x[0]["mask"].numel()))
    found = gradients(*run_in_parts(model.network, batch, 50))
    torch.testing.assert_close(found, whole, atol=1e-3, rtol=1e-3)
    assert max(sizes) <= 2048 and len(sizes) > 1


def test_a_row_of_few_words_and_many_tokens_pads_no_other_row():
    tokens = torch.tensor([3] * 99 + [500])
    batch = {"mask": torch.ones(100, 2).bool(), "encoder.mask": torch.arange(500) < tokens[:, None]}
    sizes = []

    def network(part):
        sizes.append(part["encoder.mask"].numel())
        return part["mask"][:, :, None].float(), part["mask"].float()

    run_in_parts(network, batch, float("inf"))
    assert sizes == [297, 500]


def test_trained_by_sentence_it_finds_the_guilty_one_and_civil_text_hides_none(tmp_path):
    run(*fit_student(tmp_path, "--model.longest_whole=12", "--run_dir=run"))
    run("export", "run", "bundle")
    for source in ("run", "bundle"):
        assert_no_sentence_is_hidden(zoo.load(source), SENTENCES)
        (found,) = zoo.load(source).predict([" ".join([*CIVIL_SENTENCES, "I will stab you."])])
        assert "stab" in found.spans[-1].text


def test_a_teacher_must_know_the_labels(workshop, tmp_path):
    teacher = f"--model.teacher={workshop.trained('Moderator')}"
    assert "does not score identity_attack" in refusal(*fit_student(tmp_path, teacher))
    assert "need a --model.teacher" in refusal(*fit_student(tmp_path, "--model.sentences=5"))


def test_it_teaches_a_plain_tagger_on_that_taggers_words(trained):
    text = "See https://example.org/a, you f*cking i.d.i.o.t"
    (post,) = Teacher(str(trained)).annotate([text], Featurizer({}), Schema(), torch.device("cpu"))
    by_word = dict(zip((word.text for word in split_words(text)), post.soft_scores, strict=True))
    assert by_word["example"] == 0 < by_word["f"] == by_word["cking"]


def test_it_teaches_on_the_words_of_the_whole_post_where_markup_spans_sentences():
    text = "**Hello there. You are a moron**"
    student, schema = Featurizer({}, plain_reading=True), Schema((), ATTRIBUTES)
    (taught,) = Teacher("builtin").annotate([text], student, schema, torch.device("cpu"))
    by_word = dict(zip((word.text for word in plain_words(text)), taught.soft_scores, strict=True))
    assert max(by_word, key=by_word.get) == "moron"
