import csv
import io
import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT, attempt, refusal, run, write_table
from zoo.inference.output.tally import Tally

ROWS = [("a1", "Café, you idiot", "Zoë"), ("a2", 'He said "no"; fine', "Bo")]
CLEAN = 'id,text,author\na1,"Café, you idiot",Zoë\na2,"He said ""no""; fine",Bo\n'
TABS = "".join("\t".join(row) + "\n" for row in [("id", "text", "author"), *ROWS])
OBJECTS = "".join(
    json.dumps({"id": a, "text": b, "author": c}, ensure_ascii=False) + "\n" for a, b, c in ROWS
)
FORMS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "semicolons": 'id;text;author\na1;Café, you idiot;Zoë\na2;"He said ""no""; fine";Bo'.encode(),
    "header case": CLEAN.replace("id,text,", " ID , Comment Text,").encode(),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n").encode(),
    "a title": f"Export of comments,,\n\n{CLEAN}".encode(),
    "Excel's Unicode text": TABS.replace("\n", "\r\n").encode("utf-16"),
    "JSON Lines": OBJECTS.encode(),
    "JSON Lines from PowerShell": f"\r\n{OBJECTS}\r\n".encode("utf-16"),
}
FORMATS = ["jsonl", "csv", "semeval", "html", "terminal", "label-studio", "doccano"]
HOSTILE = "=1+1 \x1b]0;title\x07\x1b[2J\x9b\r\u202e\x00 <script>alert(1)</script> idiot \ud83d"


class Trickle(io.BytesIO):
    """A pipe that delivers a few bytes at a time."""

    def read1(self, _):
        return self.read(5)


class Stopped(io.BytesIO):
    """A pipe that never ends. A signal comes while its reader waits for more."""

    def __init__(self, content, number=signal.SIGINT):
        super().__init__(content)
        self.number = number

    def read1(self, _):
        return self.read() or signal.raise_signal(self.number)


@pytest.fixture
def pipe_in(monkeypatch):
    return lambda stream: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))


@pytest.fixture
def command(word_list):
    return [sys.executable, ROOT / "cli.py", "detect", "--model", word_list]


@pytest.mark.parametrize("way", ["posts.csv", "posts.txt", "-", "a trickle"])
@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it(detect, pipe_in, form, way):
    is_utf_16 = FORMS[form].startswith(b"\xff\xfe")
    encoding = "utf-16" if is_utf_16 else "cp1252" if form == "Windows-1252" else None
    flags = [f"--encoding={encoding}"] if encoding else []  # only a file's is found
    if way == "a trickle":
        pipe_in(Trickle(FORMS[form]))
        flags += ["--input=table"]
    elif way == "-":
        pipe_in(io.BytesIO(FORMS[form]))
    else:
        flags = [way]
        Path(way).write_bytes(FORMS[form])
    first, second = detect(*flags)
    assert [(x["id"], x["text"], x["author"]) for x in (first, second)] == ROWS
    assert first["spans"] == [
        {"start": 10, "end": 15, "text": "idiot", "score": first["score"], "kind": None}
    ]
    verdict = ["flagged", "flagged_by", "understood"]
    assert list(second) == ["id", "text", "score", "spans", "attributes", *verdict, "author"]
    assert not second["spans"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_each_line_of_plain_text_is_a_post(detect, pipe_in, encoding, ending):
    lines = ["Nice, comment", "", '"Café\x0c idiot', "{oops}"]
    Path("posts").write_bytes(ending.join(lines).encode(encoding))
    pipe_in(Trickle(Path("posts").read_bytes()))
    for flags in (["posts"], ["-", f"--encoding={encoding}"]):
        assert [(x["id"], x["text"]) for x in detect(*flags)] == list(enumerate(lines))


def test_other_columns_survive_whatever_their_names(detect, word_list, tmp_path):
    header = ["", "score", "input_score", "tag", "tag", "remark"]
    write_table(tmp_path / "posts.csv", header, [["0", "-3", "x", "a", "b", "Hi"]])
    others = {"column_1": "0", "input_input_score": "-3", "input_score": "x", "tag": "a"}
    (found,) = detect("posts.csv", "--column=Remark")
    assert found.items() >= (others | {"column_5": "b", "text": "Hi"}).items()
    run("detect", "posts.csv", "--column=remark", "--model", word_list, "--output=out.csv")
    (row,) = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert row.items() >= others.items() and 0 <= float(row["score"]) < 0.5


def test_json_values_keep_their_types_and_late_keys_get_a_column(detect, word_list, pipe_in):
    content = '{"id": 7, "body": "Hi"}\n{"id": 7, "body": "idiot", "user": {"karma": [1, null]}}'
    Path("posts.jsonl").write_text(content)
    assert [(x["id"], x.get("user")) for x in detect("posts.jsonl")] == [
        (7, None),
        (7, {"karma": [1, None]}),
    ]
    as_csv = ["--model", word_list, "--format=csv"]
    _, last = csv.DictReader(io.StringIO(run("detect", "posts.jsonl", *as_csv).out))
    assert (last["user"], last["spans"]) == ('{"karma": [1, null]}', "[[0, 5]]")
    pipe_in(io.BytesIO(content.encode()))
    assert "'user' that the first one lacks" in refusal("detect", *as_csv, "--output=out")
    assert not Path("out").exists()
    assert [x["text"] for x in csv.DictReader(io.StringIO(Path("out.partial").read_text()))] == [
        "Hi"
    ]


@pytest.mark.parametrize("name", ["jsonl", "csv", "html", "label-studio", "doccano"])
def test_numbers_in_other_columns_keep_their_value(word_list, name):
    numbers = f"[1e{'9' * 30}, 1e-999, 0.{'123' * 10}, {'9' * 30}, 0.5"
    row = f'{{"id": 2e400, "text": "An idiot", "a": -1e999, "b": {{"c": {numbers}, NaN]}}}}'
    Path("posts.jsonl").write_text(row)
    printed = run("detect", "posts.jsonl", "--model", word_list, "--format", name, "--redact").out
    assert all(x in printed for x in ("2e400", "-1e999", f"{numbers}, null]"))
    assert "'-1e999" not in printed


@pytest.mark.parametrize("way", ["posts.csv", "-"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"id,remark\n1,Hi\n", "with --column"),
        (b"id,kind,remark\n1,comment,you idiot\n2,post,Hi\n", "with --column"),
        (b"post,comment\nHi,you idiot\n", "has both 'comment' and 'post'"),
        (b'{"remark": "Hi"}', "it has 'remark'\nName the column"),
        (b'{"text": "Hi"}\n{"id": 2, "text": ["a"]}\n', "line 2: 'text' holds a list"),
        (b'[\n{"text": "Hi"},\n7]', "item 2: not a JSON object"),
        (b"You idiot\nwhat a moron\npost\nnice day\n", "or pass --input lines"),
        (b"you idiot\nlike,comment,subscribe\nhi,there,friend\n", "or pass --input lines"),
        (b"id,text\n1,Hi, you\n", "line 2: 3 cells"),
        (b"PK\x03\x04", "neither an Excel workbook"),
        (b"id,text\n1," + b"x" * 2_000_001, "line 2: the post has 2,000,001 characters"),
    ],
    ids=lambda x: repr(x)[:30],
)
def test_bad_input_is_named_before_any_output(word_list, pipe_in, way, content, cause):
    Path("posts.csv").write_bytes(content)
    pipe_in(io.BytesIO(content))
    message = refusal("detect", way, "--model", word_list, "--input=table")
    assert cause in message and way.replace("-", "standard input") in message


@pytest.mark.parametrize("way", ["posts", "-"])
def test_a_line_without_end_is_refused(word_list, pipe_in, way, monkeypatch):
    monkeypatch.setattr("datamodules.io.textfiles._MAX_LINE", 20)
    Path("posts").write_text("x" * 100)
    pipe_in(Trickle(b"x" * 100))
    assert "has a line of over" in refusal("detect", way, "--model", word_list)


def test_a_comment_above_json_lines_is_named(word_list):
    Path("posts.jsonl").write_text('// exported today\n{"text": "Hi"}')
    assert "line 1: not JSON" in refusal("detect", "posts.jsonl", "--model", word_list)


def test_a_suffix_that_is_not_written_is_refused():
    assert "writes no .xlsx" in refusal("detect", "--text=Hi", "--output=out.xlsx")


def test_a_damaged_line_does_not_end_a_filter(word_list, pipe_in):
    content = "café\nidiot\ncut 😀".encode()[:-2] + b"\nagain \xf0\nmoron\n"
    pipe_in(io.BytesIO(content))
    printed = run("detect", "--model", word_list, "--redact", "--format=terminal")
    assert printed.out == "café\n*****\ncut \ufffd\nagain \ufffd\n*****\n"
    assert printed.err.count("U+FFFD") == 1
    Path("log").write_bytes(content)
    assert "line 3: not valid" in refusal("detect", "log", "--model", word_list)


def test_a_named_encoding_is_read_and_its_letters_stay_readable(word_list, pipe_in):
    Path("posts.csv").write_text("id,text\n1,Ну ты idiot\n", "cp1251")
    pipe_in(io.BytesIO(Path("posts.csv").read_bytes()))
    for source in ("posts.csv", "-"):
        assert (
            '"Ну ты idiot"' in run("detect", source, "--model", word_list, "--encoding=cp1251").out
        )
    assert "no encoding 'klingon'" in refusal("detect", "posts.csv", "--encoding=klingon")


def test_the_output_cannot_replace_the_input(word_list, pipe_in):
    Path("posts").write_text("Hi")
    assert "is an input" in refusal("detect", "posts", "--model", word_list, "--output=./posts")
    Path("link").hardlink_to("posts")
    assert "is an input" in refusal("detect", "--text=Hi", "--never_file=posts", "--output=link")
    assert "is an input" in refusal("detect", "posts", "--output=absent/../posts")
    with Path("posts").open("rb") as redirected:
        pipe_in(redirected)
        assert "(standard input)" in refusal("detect", "--flagged", "--output=link")
    assert Path("posts").read_text() == "Hi"


def test_results_are_not_appended_to_the_input(command):
    Path("posts").write_text("Hi")
    with Path("posts").open("a") as appended:
        done = subprocess.run([*command, "posts"], stdout=appended, stderr=subprocess.PIPE)
    assert (done.returncode, Path("posts").read_text()) == (2, "Hi")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_a_pipe_as_its_own_end_would(word_list, pipe_in, name, number):
    content, flags = b"An idiot\nFine\n", ["detect", "--model", word_list, "--format", name]
    pipe_in(io.BytesIO(content))
    run(*flags, "--output=ended")
    pipe_in(Stopped(content, number))
    result = attempt(*flags, "--output=new/stopped")
    assert result.code == 128 + number and "Stopped after 2 posts, 1 flagged" in result.err
    assert [x.read_text() for x in Path("new").iterdir()] == [Path("ended").read_text()]
    assert Path("new/stopped").exists()


def test_a_stopped_run_replaces_no_file(word_list, pipe_in):
    Path("out.jsonl").write_text("earlier")
    for kept in ("out.partial.jsonl", "out.partial-2.jsonl"):
        pipe_in(Stopped(b"An idiot\n"))
        assert kept in attempt("detect", "--model", word_list, "--output=out.jsonl").err
        assert json.loads(Path(kept).read_text())["text"] == "An idiot"
    assert Path("out.jsonl").read_text() == "earlier"


def test_part_of_a_file_is_whole_json_under_another_name(word_list, monkeypatch):
    def add(self, prediction):
        signal.raise_signal(signal.SIGTERM)  # in the middle of writing, and again and again
        tally_add(self, prediction)

    tally_add = Tally.add
    monkeypatch.setattr(Tally, "add", add)
    monkeypatch.setattr("zoo.inference.inputs.in_chunks", lambda posts, _: ([x] for x in posts))
    Path("posts").write_text("One\nTwo")
    flags = ["--model", word_list, "--format=label-studio", "--output=out.json"]
    assert attempt("detect", "posts", *flags).code == 143 and not Path("out.json").exists()
    assert [x["data"]["text"] for x in json.loads(Path("out.partial.json").read_text())] == ["One"]


@pytest.mark.parametrize("name", FORMATS)
def test_no_field_shows_what_was_redacted(word_list, name):
    row = {"id": "idiot-1", "text": "An idiot", "parts": [{"in": [{"idiot": "IDIOT"}]}]}
    Path("posts.jsonl").write_text(json.dumps(row | {"html": "<p>An <b>idiot</b></p>"}))
    printed = run("detect", "posts.jsonl", "--model", word_list, "--format", name, "--redact").out
    assert "*****" in printed and "idiot" not in printed.lower()


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_lets_a_post_steer_or_shows_what_was_redacted(word_list, name):
    harmless = HOSTILE.replace("idiot", "")
    Path("posts").write_text(json.dumps({"id": harmless, "text": HOSTILE, harmless: harmless}))
    command = ["detect", "posts", "--model", word_list, "--format", name]
    marked, masked = run(*command).out, run(*command, "--redact").out
    assert (marked + masked).replace("\n", "").replace("\t", "").isprintable()
    assert ("idiot" in marked, "idiot" in masked) == (name != "semeval", False)
    if name == "html":
        assert "<script>alert" not in marked and ">idiot</mark>" in marked
    if name == "jsonl":
        assert json.loads(masked)["text"] == HOSTILE.replace("idiot", "*****")
    if name == "csv":
        cells = [cell for row in csv.reader(io.StringIO(marked)) for cell in row if "1+1" in cell]
        assert len(cells) == 4 and all(cell.startswith("'=") for cell in cells)


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", " =", "\n="])
def test_no_cell_is_a_formula(word_list, start):
    printed = run("detect", f"--text={start}SUM(A1)", "--model", word_list, "--format=csv").out
    assert next(csv.DictReader(io.StringIO(printed)))["text"] == f"'{start}SUM(A1)"


def test_a_terminal_gets_colour_and_a_line_for_each_post(command):
    ours, theirs = pty.openpty()
    environment = os.environ | {"NO_COLOR": ""}
    subprocess.run([*command, "--text=An\nidiot"], stdout=theirs, env=environment, check=True)
    assert os.read(ours, 1000).endswith(b"  An\\n\x1b[1;31m[idiot]\x1b[0m\r\n")


def test_a_line_is_answered_at_once_and_a_closed_pipe_ends_it_quietly(command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*command, "--redact", "--format=terminal"], **pipes, bufsize=0) as child:
        child.stdin.write(b"An idiot\n")
        assert child.stdout.readline() == b"An *****\n"
        child.stdout.close()
        child.stdin.write(b"More\n")
        assert (child.wait(60), child.stderr.read()) == (0, b"")
