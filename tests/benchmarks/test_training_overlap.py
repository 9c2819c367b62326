import re

from benchmarks.moderation.identities import identity_sentences
from benchmarks.moderation.written import read_frames, read_sentences
from datamodules.corpora.templates import generate_moderation_posts
from datamodules.corpora.written import written_posts

LONG_RUN = 7


def wordings(text):
    """The whole text, and each long run of its words."""
    words = re.findall(r"\w+", re.sub("['’]", "", text.lower()))
    runs = (words[x : x + LONG_RUN] for x in range(len(words) - LONG_RUN + 1))
    return set(map(" ".join, (words, *runs)))


def held_out():
    """Each sentence, with the frame that it was made from."""
    yield from ((text, text) for text in identity_sentences())
    for name in ("threats", "civil", "hate"):
        for part in ("validation", "test"):
            frames, sentences = read_frames(name, part), read_sentences(name, part)
            for index, sentence in enumerate(sentences):
                yield sentence.text, frames[index * len(frames) // len(sentences)].text


def test_no_generated_or_written_post_has_the_wording_of_a_test_sentence():
    frame_of = {wording: frame for text, frame in held_out() for wording in wordings(text)}
    posts = generate_moderation_posts(100_000) + generate_moderation_posts(300_000, grammar=True)
    posts += written_posts("en")
    shared = {frame_of[x]: x for post in posts for x in wordings(post.text) if x in frame_of}
    assert not shared, "\n".join(f"{frame} <- {run}" for frame, run in sorted(shared.items()))
