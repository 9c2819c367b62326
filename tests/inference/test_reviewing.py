"""Going through what `detect` flagged: the filter, the closing count and the report."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import zoo
from datamodules.examples import Gold
from tests.helpers import CHROMIUM, refusal, run
from tests.inference.fakes import fake_detector

POSTS = ["Fine", "damn it", "An idiot to kill", "Also fine", "You idiot"]


@pytest.fixture(autouse=True)
def _with_attributes(monkeypatch):
    monkeypatch.setattr(zoo, "load", lambda *_, **__: fake_detector())
    Path("posts.txt").write_text("\n".join(POSTS))


def test_only_flagged_posts_are_kept_and_all_are_counted():
    printed = run("detect", "posts.txt", "--flagged", "--redact", "--mask=#")
    kept = [(x["id"], x["text"]) for x in map(json.loads, printed.out.splitlines())]
    assert kept == [(1, "#### it"), (2, "An ##### to ####"), (4, "You #####")]
    assert printed.err == "5 posts, 3 flagged; toxicity 3, insult 2, profanity 1, threat 1\n"
    assert "goes with --redact" in refusal("detect", "posts.txt", "--mask=#")


def test_classes_are_counted_and_not_flagged(monkeypatch):
    classifier = fake_detector(Gold.LABELS, ("profanity", "insult"), exclusive=True)
    monkeypatch.setattr(zoo, "load", lambda *_, **__: classifier)
    assert run("detect", "posts.txt").err == "5 posts; profanity 3, insult 2\n"
    assert "drop --flagged" in refusal("detect", "posts.txt", "--flagged")


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_the_report_counts_sorts_and_filters_ten_thousand_posts():
    Path("posts.txt").write_text("\n".join([*(f"Post {n}" for n in range(9995)), *POSTS]))
    run("detect", "posts.txt", "--output=report.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto(Path("report.html").absolute().as_uri())
        texts = page.locator(".text")
        expect(page.locator("#counts")).to_contain_text("posts: 10,000 · flagged: 3 · toxicity: 3")
        expect(texts).to_have_count(200)
        assert texts.all_text_contents()[:3] == ["An idiot to kill", "You idiot", "damn it"]
        page.get_by_role("button", name="Show more").click()
        expect(texts).to_have_count(400)
        page.get_by_label("Sort by").select_option("input")
        expect(texts.first).to_have_text("Post 0")
        page.get_by_label("Show").select_option("insult")
        expect(texts).to_have_text(["An idiot to kill", "You idiot"])
        page.get_by_label("Search").fill("YOU")
        expect(texts).to_have_text(["You idiot"])
