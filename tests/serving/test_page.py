import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import CHROMIUM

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
        expect(page.locator("#status")).to_contain_text("API key not valid")
        page.get_by_label("API key").fill("sesame")

        marks = page.locator("#marked > *")
        expect(marks).to_have_text(["idiot"])
        assert 0.5 < float(marks.get_attribute("data-score")) <= 1
        assert page.locator("#marked").text_content() == text
        page.get_by_role("button", name="Copy").click()
        expect(page.locator("#status")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == text.replace("idiot", "*****")
        page.screenshot(path="page.png")

        page.get_by_label("Threshold").fill("1")
        expect(marks).to_have_count(0)
        page.get_by_label("Threshold").fill("0")
        expect(page.locator("#redacted")).to_have_text("*" * len(text))
        assert page.title() != "ran"
    assert {x.removeprefix(url) for x in requested} == {"/", "/health", "/v1/detect"}
