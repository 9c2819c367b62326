import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import CHROMIUM
from tests.inference.fakes import fake_detector

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
]


def test_a_comment_is_marked_rethresholded_and_copied(serve):
    url, requested = serve(key="sesame").url, []
    text = "\U0001f600\U0001f600 <img src=x onerror=\"document.title='ran'\"> &amp;\nYou idiot"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        page.on("request", lambda request: requested.append(request.url))
        page.goto(url)
        page.get_by_label("Comment").fill(text)
        expect(page.locator("#status")).to_contain_text("enter this server's API key")
        page.get_by_label("API key").fill("sesame")

        marks = page.locator("#marked > *")
        expect(marks).to_have_text(["idiot"])
        kind, score = marks.get_attribute("data-note").split()
        assert kind == "insult" and 0.5 < float(score) <= 1
        assert page.locator("#marked").text_content() == text
        page.get_by_role("button", name="Copy").click()
        expect(page.locator("#status")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == text.replace("idiot", "*****")
        page.screenshot(path="page.png")

        page.get_by_label("Threshold").fill("1")
        expect(marks).to_have_count(0)
        page.get_by_label("Threshold").fill("0")
        all_but_the_tag = re.compile(r"^\*\* <img [^>]+> \*{5}\n\*{9}$")
        expect(page.locator("#redacted")).to_have_text(all_but_the_tag)
        assert page.title() != "ran"
    assert {x.removeprefix(url) for x in requested} == {"/", "/health", "/v1/detect"}


def test_it_says_what_flags_a_comment_and_whether_it_was_understood(serve):
    url = serve(fake_detector().with_options(flag_on={"threat": 0.6}, languages=["en"])).url
    german = "Guten Morgen, die Sonne scheint und die Kinder spielen im Garten."
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto(url)
        comment, verdict, unread = map(page.locator, ("#comment", "#verdict", "#unread"))
        expect(page.locator("#setting")).to_contain_text("flags threat from 0.6")
        comment.fill(german)
        expect(verdict).to_have_text("Not understood")
        comment.fill(f"I will kill you. {german}")
        expect(verdict).to_have_text("Flagged for threat")
        expect(unread).to_be_visible()
        expect(unread).to_contain_text("only English")
        expect(page.locator("#attributes")).to_contain_text("threat0.75, flags it")
        page.screenshot(path="page.png")
        comment.fill("An idiot")
        expect(verdict).to_have_text("Understood, and not flagged")
        expect(unread).to_be_hidden()

        page.get_by_label("Threshold").fill("0.85")
        expect(verdict).to_have_text("Flagged for insult")
        page.get_by_role("button", name="server's own").click()
        expect(verdict).to_have_text("Understood, and not flagged")

        page.get_by_label("Threshold").fill("0.85")
        page.goto(f"{url}/health")
        page.go_back()
        expect(comment).to_have_value("An idiot")
        expect(verdict).to_have_text("Understood, and not flagged")
        expect(page.get_by_label("Threshold")).to_have_value("0.5")


def test_attributes_show_and_no_stale_or_raw_answer_does(serve):
    url, held = serve(fake_detector()).url, []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto(url)
        page.get_by_label("Comment").fill("An idiot")
        expect(page.locator("mark")).to_have_attribute("data-note", "insult 0.88")
        expect(page.get_by_label("insult")).to_have_attribute("value", "0.875")
        copy = page.get_by_role("button", name="Copy")
        expect(copy).to_be_enabled()

        page.route("**/v1/detect", lambda route: held.append(route))
        page.get_by_label("Comment").fill("Another text")
        while not held:
            page.wait_for_timeout(10)
        expect(copy).to_be_disabled()
        held[0].fulfill(status=502, body="<html>Bad Gateway</html>")
        expect(page.locator("#status")).to_contain_text("proxy answered with status 502")
        expect(page.locator("mark")).to_have_count(0)
