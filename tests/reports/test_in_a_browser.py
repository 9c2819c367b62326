from pathlib import Path

import pytest

from tests.helpers import CHROMIUM, run, write_table
from tests.reports.conftest import rows
from zoo.inference.inputs import Post
from zoo.inference.output.formats import Formats
from zoo.inference.prediction import Prediction, Span

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
]


@pytest.fixture
def visit():
    """Opens a file in a window of some width. An error in its script fails the test."""
    errors = []
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def open_page(file, width=1280):
            page = browser.new_page(viewport={"width": width, "height": 800})
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(Path(file).absolute().as_uri())
            return page

        yield open_page
    assert not errors


def leave_and_go_back(page):
    Path("elsewhere.html").write_text("Elsewhere")
    page.goto(Path("elsewhere.html").absolute().as_uri())
    page.go_back()
    page.evaluate("new Promise(requestAnimationFrame)")


def write_report(*predictions):
    results = [(Post(n, x.text, {}), x) for n, x in enumerate(predictions)]
    formats = Formats(marks_words=True, columns=None, colour=False, redact=False)
    Path("report.html").write_text("".join(formats.html(results)), "utf-8")
    return "report.html"


def test_the_leaderboard_sorts_by_value_and_plots_every_run(make_run, visit):
    for name, right, size in [("a", 80, 9), ("b", 70, None), ("c", 60, 1200), ("d", 50, 80)]:
        make_run(name, right, recipe=name, parameters={"total": size})
    run("leaderboard", "--no_published", "--output=board.html")
    page = visit("board.html")
    points = [point.bounding_box()["x"] for point in page.locator(".point").all()]
    assert len(points) == 4 and points == sorted(set(points), reverse=True)
    page.get_by_text("Cost and parts of every run").click()
    for order in ("cdab", "adcb"):
        page.get_by_role("button", name="Parameters").click()
        assert page.locator("[open] td.name").all_inner_texts()[:4] == [f"runs/{x}" for x in order]


def test_a_reader_picks_two_runs_and_gets_what_the_command_gives(make_run, visit):
    for name, right in [("a", 80), ("b'</select>", 70), ("c", 60)]:
        make_run(name, right, recipe=name)
    run("leaderboard", "--no_published", "--output=board.html")
    page = visit("board.html")
    for first, second in [("c", "a"), ("b'</select>", "c")]:
        for select, name in zip(page.locator("select").all(), (first, second), strict=True):
            select.select_option(label=f"runs/{name}")
        row = rows(f"--against=runs/{second}")[first]
        gap, low, high = (100 * row[f"difference{end}"] for end in ("", "_low", "_high"))
        expected = f"{gap:+.2f}, 95% interval {low:+.2f} to {high:+.2f}, p = {row['p_value']:.3f}"
        assert expected in page.locator("output").inner_text()
    leave_and_go_back(page)
    assert expected in page.locator("output").inner_text()


def test_every_table_of_the_leaderboard_fits_a_laptop(make_run, visit):
    for seed, name in enumerate(["sweep/" + "long" * 30, "b"]):
        make_run(name, 50 + seed, seed)
    make_run("c", 60, recipe="a/long/path/" * 20)
    run("leaderboard", "--output=board.html")
    page = visit("board.html")
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    overflows = page.locator(".scroll").evaluate_all(
        "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"
    )
    assert set(overflows) == {0}


def test_the_errors_are_folded_and_can_be_filtered(tmp_path, visit):
    posts = [("[[0, 8]]", f"big fool {n}") for n in range(40)] + [("[]", "a silly idea")]
    write_table(tmp_path / "gold.csv", ["spans", "text"], posts)
    answers = ["[[4, 8]]"] * 3 + ["[]"] * 37 + ["[[2, 7]]"]
    (tmp_path / "mine.txt").write_text("".join(f"{n}\t{x}\n" for n, x in enumerate(answers)))
    run("analyze", "gold.csv", "mine.txt", "--output=page.html")
    page = visit("page.html")
    visible = page.locator(".text:visible")
    assert visible.count() == 0
    page.get_by_role("link", name="Errors").click()
    assert visible.count() == 25
    page.get_by_role("button", name="Show more (16 left)").click()
    assert visible.count() == 41
    page.select_option("select", "a span partly found")
    assert visible.all_inner_texts() == ["big fool 0", "big fool 1", "big fool 2"]
    page.fill("input", "FOOL 1")
    assert visible.all_inner_texts() == ["big fool 1"]
    leave_and_go_back(page)
    assert visible.all_inner_texts() == ["big fool 1"]


SEARCHES = {
    "idiot ": "You idiot.",
    "it's": "It\u2019s junk",
    "don\u2019t": "Don't",
    '"expert"': "An \u201cexpert\u201d",
    "half-wit": "A half\u2011wit",
    "go  away": "Go\n\u00a0away",
    "cretin": "Cre\u0301\u200btin",
    "SCHEISSE": "Scheiße",
    "moron": "\uff4doron",
}


def test_a_search_finds_what_a_reader_sees(tmp_path, visit):
    write_table(tmp_path / "gold.csv", ["spans", "text"], [("[0]", x) for x in SEARCHES.values()])
    (tmp_path / "mine.txt").write_text("".join(f"{n}\t[]\n" for n in range(len(SEARCHES))))
    run("analyze", "gold.csv", "mine.txt", "--output=errors.html")
    for file in ("errors.html", write_report(*(Prediction(x, 0) for x in SEARCHES.values()))):
        page = visit(file)
        for query, post in SEARCHES.items():
            page.get_by_role("searchbox").fill(query)
            assert page.locator(".text:visible").all_text_contents() == [post]


def test_the_report_sorts_by_the_chosen_attribute_also_after_going_back(visit):
    def post(text, toxicity, threat, *flagged_by):
        attributes = {"toxicity": toxicity, "threat": threat}
        return Prediction(text, toxicity, attributes=attributes, flagged_by=flagged_by)

    page = visit(
        write_report(
            post("rude", 0.99, 0.08, "toxicity"),
            post("veiled", 0.95, 0.6, "toxicity", "threat"),
            post("plain", 0.7, 0.82, "threat"),
            post("civil", 0.1, 0),
        )
    )
    assert page.inner_text("#counts") == "posts: 4 · flagged: 3 · toxicity: 2 · threat: 2"
    shown = page.locator("#measure, .score, .text")
    page.get_by_label("Show").select_option(label="threat")
    assert shown.all_inner_texts() == ["threat", "0.82", "plain", "0.60", "veiled"]
    leave_and_go_back(page)
    assert shown.all_inner_texts() == ["threat", "0.82", "plain", "0.60", "veiled"]
    page.get_by_label("Show").select_option(label="flagged")
    assert shown.all_inner_texts() == ["Score", "0.99", "rude", "0.95", "veiled", "0.70", "plain"]


def test_the_report_sorts_a_kind_by_its_own_spans(visit):
    def post(text, insult, threat):
        spans = (Span(0, 1, text[0], insult, "insult"), Span(1, 2, text[1], threat, "threat"))
        return Prediction(text, max(insult, threat), spans)

    page = visit(write_report(post("ab", 0.9, 0.6), post("cd", 0.5, 0.7)))
    page.get_by_label("Show").select_option(label="threat")
    assert page.locator(".score, .text").all_inner_texts() == ["0.70", "cd", "0.60", "ab"]


def test_an_unread_post_does_not_look_civil(visit):
    mixed = Prediction("idiot, 你好", 0.9, (Span(0, 5, "idiot", 0.9),), understood=False)
    page = visit(write_report(Prediction("Hi", 0), Prediction("你好", 0, understood=False), mixed))
    assert page.inner_text("#counts") == "posts: 3 · flagged: 1 · unread: 2"
    page.get_by_label("Show").select_option(label="unread")
    assert page.locator("td:nth-child(2)").all_inner_texts() == ["0.90 unread", "unread"]


def test_no_page_is_wider_than_a_phone(make_run, visit):
    folder = make_run("long" * 30, 50)
    run("leaderboard", "--output=board.html", "--data.root=empty")
    run("analyze", "gold-100.csv", folder, folder, "--output=errors.html")
    for file in ("board.html", "errors.html", write_report(Prediction("long" * 99, 0))):
        page = visit(file, width=390)
        for fold in page.locator("summary").all()[-1:]:
            fold.click()
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_post_text_stays_text_and_marks_differ_without_colour(tmp_path, visit):
    text = (
        "<b>idiot</b> &amp; </div><script>document.title = 'ran'</script>\n  {{ 7 * 7 }} \U0001f921"
    )
    write_table(tmp_path / "gold.csv", ["spans", "text"], [("[[1, 8]]", text)])
    (tmp_path / "mine.txt").write_text("0\t[[3, 30]]\n")
    run("analyze", "gold.csv", "mine.txt", "--output=page.html")
    page = visit("page.html")
    page.locator("summary").click()
    shown, tags, styles = page.locator(".text").evaluate(
        """post => {
          const marks = [...post.children], styles = [post, ...marks].map(x => getComputedStyle(x));
          const looks = styles.map(x => x.textDecorationLine + x.fontWeight);
          return [post.innerText, marks.map(x => x.tagName), looks];
        }"""
    )
    assert (shown, tags) == (text, ["MARK"] * 3)
    assert page.title().startswith("Error analysis") and len(set(styles)) == 4
