"""The manual, the README and the model cards link only to pages and headings that exist."""

import re

from tests.helpers import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("zoo/pretrained/*/README.md")]


def anchors(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_somewhere():
    links = [
        (x, link)
        for x in PAGES
        for link in re.findall(r"\]\((?!http)(.*?)\)", x.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not leads_somewhere(*link)] == []
