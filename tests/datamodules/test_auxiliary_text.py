import pytest

from datamodules import InputError
from datamodules.corpora.auxiliary import read_sentiment, read_unlabelled
from datamodules.text.leaks import LeakFilter
from tests.helpers import write_table

HELD_OUT = [
    "You don't know a thing about bees & wasps, clown. Go home! "
    "The café has been shut since last May, as any child could tell you.",
    "?!",
]


@pytest.mark.parametrize(
    "text",
    [
        HELD_OUT[0].upper(),
        HELD_OUT[0].replace(" ", " \u200b\n"),
        "you do n't know a thing about bees &amp; wasps , clown .",
        "go home !",
        "the cafe has been shut since last may",
        "Well. You don’t know a thing about bees & wasps, clown! So there.",
        "He wrote that the café has been shut since last May, as any child could tell, and left.",
        "? !",
    ],
)
def test_disguised_posts_and_their_parts_leak(text):
    assert LeakFilter(HELD_OUT).leaks(text)


@pytest.mark.parametrize(
    "text", ["clown", "It is late. Go home!", "You don't know my aunt.", "...", ""]
)
def test_everyday_overlap_does_not(text):
    assert not LeakFilter(HELD_OUT).leaks(text)


def unlabelled(path, **options):
    return read_unlabelled(None, [str(path)], LeakFilter(HELD_OUT), **options)


def test_civil_comments_are_filtered_by_toxicity_leaks_and_training_posts(tmp_path):
    rows = [
        (1, 0.5, "Two\nlines"),
        (2, 0.49, "Mild"),
        (3, 1, "GO HOME"),
        (4, 0.9, "in train"),
        (5, 1, "two lines"),
    ]
    path = write_table(tmp_path / "train.csv", ["id", "target", "comment_text"], rows)
    found = unlabelled(path, known=["In train."])
    assert (found.texts, found.leaked, found.repeated) == (["Two\nlines"], 1, 2)
    with pytest.raises(InputError, match="line 2: the toxicity 'nan'"):
        unlabelled(write_table(path, ["toxicity", "text"], [("nan", "a")]))


def test_sampling_is_seeded_and_covers_the_whole_file(tmp_path):
    (path := tmp_path / "posts.txt").write_text("\n".join(map(str, range(1000))))
    first, again, other = (unlabelled(path, limit=100, seed=seed).texts for seed in (0, 0, 1))
    assert first == again != other
    assert len(set(first)) == 100 and 30 < sum(int(text) >= 500 for text in first) < 70


def test_amazon_stars_need_a_neutral_class(tmp_path):
    (path := tmp_path / "amazon.csv").write_text('"1","Bad","It broke"\n"2","Poor","Meh"\n')
    with pytest.raises(InputError, match="no neutral examples"):
        read_sentiment(None, str(path))
    path.write_text(path.read_text() + '"3","So so","It works"\n"5","Good","Yes"\n')
    assert [label for _, label in read_sentiment(None, str(path))] == [0, 0, 1, 2]
