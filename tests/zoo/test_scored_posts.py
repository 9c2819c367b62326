"""Scored posts keep their meaning through windows, files and ensembles."""

import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from datamodules import InputError
from datamodules.examples import Example, Gold, GoldSpan, Schema
from datamodules.scored import Ranges, ScoredPost
from datamodules.text.spans import to_offsets, to_ranges
from datamodules.text.words import split_words
from ensembles.methods import mean_post, voted_post
from tests.helpers import scores
from zoo.decoding.decoders import ThresholdDecoder
from zoo.features import windows
from zoo.features.featurizer import Featurizer, sorted_batches
from zoo.features.ngrams import CharacterNGrams
from zoo.features.windowed import WindowedPosts
from zoo.runs.scores import read_scores, scores_file, write_scores
from zoo.tasks import stored_task, task_for

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
texts = st.lists(st.text(st.sampled_from("ab .\n😀é\u200b"), max_size=40), min_size=1, max_size=4)
TASKS = [
    task_for(Gold.SPANS),
    task_for(Gold.SPANS, Schema(("insult", "threat"))),
    task_for(Gold.LABELS),
    task_for(Gold.LABELS, Schema((), ("a", "b,c", "d"), exclusive=True)),
    task_for(Gold.LABELS, Schema((), ("a", "b"))),
    task_for(Gold.SPANS | Gold.LABELS, Schema(("insult",), ("a", "b"))),
]


def random_posts(task, texts):
    """Through the real windows, from a network whose numbers half precision holds exactly."""
    generator, schema = np.random.default_rng(0), task.schema
    posts = WindowedPosts([Example(str(n), x) for n, x in enumerate(texts)], Featurizer({}))

    def run(numbers):
        shape = len(numbers), max(posts.costs[n] for n in numbers)
        shapes = {"labels": (shape[0], len(schema.labels))} if schema.labels else {}
        shapes |= {"scores": shape} if task.marks_words else {}
        shapes |= {"kinds": (*shape, len(schema.kinds))} if schema.kinds else {}
        outputs = {k: np.float32(generator.integers(1, 64, x) / 64) for k, x in shapes.items()}
        return outputs | ({"tags": generator.integers(3, size=shape)} if task.marks_words else {})

    return posts.score(run, schema, on_cpu=True)


@pytest.mark.parametrize("task", TASKS, ids=repr)
@seeded
@given(texts)
def test_posts_come_back_from_a_run_folder(task, texts):
    posts = random_posts(task, texts)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_scores(scores_file(folder, "test"), posts, task.schema)
        gold = [post.example for post in posts]
        again = read_scores(folder, "test", stored_task(task.as_stored()), gold)
        for post in posts + again:
            task.decode(post, ThresholdDecoder())
        for before, after in zip(posts, again, strict=True):
            assert (before.words, task.answers(before)) == (after.words, task.answers(after))
            np.testing.assert_allclose(scores(before), scores(after), rtol=1e-6)
        for decoding in task.files("test"):
            (folder / "answers").write_text(task.format_posts(posts, decoding))
            answers = {post.example.id: task.answers(post)[decoding] for post in posts}
            assert task.task_of(decoding).read_answers(folder / "answers") == answers


@seeded
@given(st.lists(st.sampled_from(["cat", "dog", "!", "é"]), max_size=40).map(" ".join))
def test_each_word_keeps_its_own_score_across_windows(text):
    channel = CharacterNGrams.learn(["cat", "dog", "!", "é"] * 2, 50, reach=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(windows, "MAX_WORDS", 7)
        posts = WindowedPosts([Example("", text)], Featurizer({"x": channel}))
    outputs = {n: {"scores": row["x.grams"].sum(1)} for n, row in enumerate(posts.rows)}
    (post,) = posts.scored_posts(outputs, Schema())
    assert post.scores.tolist() == channel.rows(text[a:b] for a, b in post.words).sum(1).tolist()
    assert len(post.words) == len(text.split())


@seeded
@given(st.text(max_size=60), st.sets(st.integers(0, 60)))
def test_offsets_words_and_ranges_agree(text, offsets):
    assert to_offsets(to_ranges(offsets)) == offsets
    edges = [edge for word in split_words(text) for edge in word[1:]]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
    covered = to_offsets(word[1:] for word in split_words(text))
    assert all(n in covered for n, character in enumerate(text) if character.isalnum())


@seeded
@given(st.lists(st.integers(1, 300), max_size=40))
def test_batches_hold_each_row_once_and_pad_less_than_a_run_costs(sizes):
    batches = list(sorted_batches(sizes, budget=512, run_cost=50))
    assert sorted(index for batch in batches for index in batch) == list(range(len(sizes)))
    for rows in ([sizes[index] for index in batch] for batch in batches):
        assert len(rows) * max(rows) <= min(512, sum(rows) + 50)


def test_one_long_post_does_not_pad_the_short_ones():
    assert list(sorted_batches([10, 200, 12, 11], budget=1024, run_cost=50)) == [[0, 3, 2], [1]]


@seeded
@given(st.integers(0, 12), st.integers(0, 12))
def test_unpaired_ranges_find_the_same_words(start, end):
    paired = ScoredPost(Example("", ""), [(0, 2), (3, 7), (7, 8), (10, 11)])
    unpaired = ScoredPost(Example("", ""), Ranges([0, 3, 7, 10], [2, 7, 8, 11]))
    assert unpaired.words_in((start, end)) == paired.words_in((start, end))


def test_a_classifiers_post_has_no_words():
    (post,) = random_posts(task_for(Gold.LABELS), ["two words"])
    assert (post.words, len(post.scores), post.score) == ([], 0, post.label_scores["OFF"])


def test_a_spans_kind_follows_its_most_toxic_words():
    kinds = {"insult": np.float32([0.9, 0.2]), "threat": np.float32([0.1, 0.8])}
    post = ScoredPost(Example("", "a b"), [(0, 1), (2, 3)], np.float32([0.4, 0.9]), kinds)
    assert [post.kind_of(span) for span in [(0, 1), (0, 3)]] == ["insult", "threat"]


def test_ensembles_average_and_vote_on_all_parts_of_a_post():
    def member(score, spans, labels):
        post = ScoredPost(Example("", "abcd"), [(0, 4)], np.float32([score]), {}, {"x": score})
        post.spans, post.native_spans, post.labels = spans, spans, frozenset(labels)
        return post

    posts = [member(0.9, [(0, 3)], "x"), member(0.6, [(1, 4)], "x"), member(0.0, [], "")]
    mean, voted = mean_post(posts), voted_post(posts, 2)
    assert (*scores(mean), *scores(voted)) == pytest.approx((0.5, 0.5, 0.6, 0.6))
    assert (voted.spans, voted.labels, mean.native_spans) == ([(1, 3)], {"x"}, [(1, 3)])
    assert not voted_post(posts, 3).labels


def test_class_and_label_metrics_agree_with_scikit_learn():
    generator, (classes, labels) = np.random.default_rng(0), TASKS[3:5]
    found, wanted = generator.choice(classes.schema.labels, (2, 60)).tolist()
    gold = [Example("", "", labels={name: 1}, exclusive=True) for name in wanted]
    cases = [(classes, [frozenset([x]) for x in found], gold, wanted, found)]
    found, wanted = generator.random((2, 60, 2)) < 0.4
    gold = [Example("", "", labels=dict(zip("ab", row.tolist(), strict=True))) for row in wanted]
    cases += [(labels, [frozenset(np.array(["a", "b"])[x]) for x in found], gold, wanted, found)]
    for task, answers, gold, *arrays in cases:
        expected = pytest.approx(metrics.f1_score(*arrays, average="macro"))
        assert task.score(answers, gold)["f1"] == expected
        assert task.f1_of_totals(task.outcomes(answers, gold).sum(0)[:, None])[0] == expected


def test_an_unknown_label_is_neither_right_nor_wrong():
    gold = [Example("", "", labels={"a": 1, "b": 1}), Example("", "", labels={"a": 0})]
    assert TASKS[4].score([frozenset("ab"), frozenset("b")], gold)["f1"] == 1


def test_a_label_that_no_post_has_does_not_lower_a_perfect_score():
    gold = [Example("", "", labels={"a": 1, "b": 0}), Example("", "", labels={"a": 0, "b": 0})]
    assert TASKS[4].score([frozenset("a"), frozenset()], gold)["f1"] == 1


def test_a_tagger_that_flags_nothing_yet_still_shows_progress():
    def measure(toxic_score, tags):
        example = Example("", "a b", (GoldSpan(2, 3),))
        post = ScoredPost(example, [(0, 1), (2, 3)], np.float32([0.1, toxic_score]), tags=tags)
        TASKS[0].decode(post, ThresholdDecoder())
        return TASKS[0].validation_score([post])

    assert measure(0.1, [0, 0]) < measure(0.4, [0, 0]) < measure(0.4, [1, 0]) == 0
    assert measure(0.4, [0, 1]) == 1


def test_scores_that_are_not_numbers_are_refused(tmp_path):
    (post,) = random_posts(TASKS[0], ["a b"])
    post.scores[0] = np.nan
    write_scores(scores_file(tmp_path, "test"), [post], Schema())
    with pytest.raises(InputError, match=r"scores-test\.npz is damaged"):
        read_scores(tmp_path, "test", TASKS[0], [post.example])
