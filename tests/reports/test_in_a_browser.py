import html
import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.helpers import CHROMIUM, run, write_table

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
]


def evaluate(page, body):
    """What a JavaScript function body returns in the page."""
    probe = (
        f"<script>document.body.dataset.result = JSON.stringify((() => {{ {body} }})())</script>"
    )
    copy = Path("probed.html").absolute()
    copy.write_text(Path(page).read_text("utf-8").replace("</body>", f"{probe}</body>"), "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    command = [
        CHROMIUM,
        *flags,
        f"--user-data-dir={copy.parent}/profile",
        "--dump-dom",
        copy.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    return json.loads(html.unescape(re.search(r'data-result="([^"]*)"', dom)[1]))


def test_the_leaderboard_sorts_by_value_and_plots_every_run(make_run):
    for name, right, speed in [("a", 80, 9), ("b", 70, None), ("c", 60, 1200), ("d", 50, 80)]:
        make_run(name, right, posts_per_second=speed)
    run("leaderboard", "--no_published", "--output=board.html")
    down, up, marks = evaluate(
        "board.html",
        """const all = (selector, root = document) => [...root.querySelectorAll(selector)];
        const sorted = () => {
          all("button").find(x => x.textContent == "Posts/s").click();
          return all("tbody tr").map(x => x.cells[1].textContent.at(-1)).join("");
        };
        return [sorted(), sorted(), all("svg").map(x => all("g", x).length)];""",
    )
    assert (down, up, marks) == ("cdabd", "adcbd", [4, 3])


def test_post_text_stays_text_and_marks_differ_without_colour(tmp_path):
    text = (
        "<b>idiot</b> &amp; </div><script>document.title = 'ran'</script>\n  {{ 7 * 7 }} \U0001f921"
    )
    write_table(tmp_path / "gold.csv", ["spans", "text"], [("[[1, 8]]", text)])
    (tmp_path / "mine.txt").write_text("0\t[[3, 30]]\n")
    run("analyze", "gold.csv", "mine.txt", "--output=page.html")
    shown, title, tags, styles = evaluate(
        "page.html",
        """const post = document.querySelector(".text"), marks = [...post.children];
        const styles = [post, ...marks].map(x => getComputedStyle(x));
        const looks = styles.map(x => x.textDecorationLine + x.fontWeight);
        return [post.innerText, document.title, marks.map(x => x.tagName), looks];""",
    )
    assert (shown, tags) == (text, ["MARK"] * 3)
    assert title.startswith("Error analysis") and len(set(styles)) == 4
