"""The same posts in every file format and encoding, for training and for `detect`."""

import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys
import tempfile
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datamodules import InputError
from datamodules.examples import Gold
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from datamodules.io.span_predictions import read_span_predictions
from datamodules.io.textfiles import Pipe, TextFile
from tests.helpers import ROOT
from zoo.inference.inputs import PostReader

ROWS = [
    {"id": 7, "text": "Café 😀, you idiot", "spans": [[12, 17]]},
    {"id": 8, "text": 'Two\nlines; "fine"', "spans": []},
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def by_column(rows):
    return {name: {str(n): row[name] for n, row in enumerate(rows)} for name in rows[0]}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([list(rows[0]), *(row.values() for row in rows)])
    return text.getvalue()


def parquet(table):
    pyarrow.parquet.write_table(table, buffer := io.BytesIO())
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([str(cell) if isinstance(cell, list) else cell for cell in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(*names):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, json_lines(ROWS) if name.endswith("jsonl") else as_csv(ROWS))
    return buffer.getvalue()


CELLS = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]
SAVED = {
    "array.json": json.dumps(ROWS).encode(),
    "indented.json": json.dumps(ROWS, indent=2, ensure_ascii=False).encode("utf-16"),
    "wrapped.json": json.dumps({"version": 1, "data": ROWS}, indent=1).encode(),
    "columns.json": json.dumps(by_column(ROWS)).encode(),
    "index.json": json.dumps(dict(enumerate(ROWS))).encode(),
    "split.json": json.dumps({"columns": CELLS[0], "index": [0, 1], "data": CELLS[1:]}).encode(),
    "lists.json": json.dumps({name: [row[name] for row in ROWS] for name in ROWS[0]}).encode(),
    "nested.jsonl": json_lines(
        {"id": x["id"], "comment": {"body": x["text"]}, "spans": x["spans"]} for x in ROWS
    ),
    "posts.jsonl.gz": gzip.compress(json_lines(ROWS)),
    "posts.csv.bz2": bz2.compress(as_csv(ROWS).encode("utf-16")),
    "posts.csv.xz": lzma.compress(as_csv(ROWS).encode()),
    "posts.zip": zipped("posts.csv", "__MACOSX/._posts.csv"),
    "posts.parquet": parquet(pyarrow.Table.from_pylist(ROWS)),
    "posts.xlsx": workbook(notes=[["Made in May"]], posts=[["Export"], [], *CELLS, []]),
    "broken header.csv": as_csv([row | {"Rater's\nnote, if any": "x"} for row in ROWS]).encode(),
}


def streamed(stream):
    return [(str(post.id), post.text) for chunk in stream.chunks for post in chunk]


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_posts(name):
    Path(name).write_bytes(SAVED[name])
    expected = [(str(row["id"]), row["text"]) for row in ROWS]
    posts = read_posts(name, Gold.SPANS)
    assert [(post.id, post.text) for post in posts] == expected
    assert [post.spans for post in posts] == [((12, 17, None),), ()]
    assert streamed(PostReader(FileOptions()).file(name)) == expected
    pipe = Pipe(io.BytesIO(SAVED[name]), "a pipe", "utf-16" if name == "indented.json" else None)
    with PostReader(FileOptions()).pipe(pipe) as stream:
        assert streamed(stream) == expected


def test_parquet_from_hugging_face_names_its_tags():
    tags = {"feature": {"names": ["B-insult", "O"], "_type": "ClassLabel"}, "_type": "List"}
    described = {"huggingface": json.dumps({"info": {"features": {"ner_tags": tags}}})}
    table = pyarrow.table({"tokens": [["a", "fool"]], "ner_tags": [[1, 0]]}, metadata=described)
    Path("posts").write_bytes(parquet(table))
    assert read_posts("posts", Gold.SPANS)[0].spans == ((2, 6, "insult"),)


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAVED["posts.jsonl.gz"][:-12], "cannot be unpacked"),
        (SAVED["posts.parquet"][:-12], "cannot be read as Parquet"),
        (SAVED["posts.xlsx"][:-40], "neither an Excel workbook"),
        (workbook(may=CELLS, june=CELLS), "the sheets 'may', 'june'"),
        (workbook(may=CELLS, more=CELLS[1:]), "the sheets 'may', 'more'"),
        (workbook(posts=[*CELLS, CELLS[0]]), "row 4: the header is repeated"),
        (b'{"messages": [{"text": "a"}, {"remark": "b"}]}', "no column 'text'"),
        (b'{"x": [{"data": {"body": "a"}}, {"data": {"selftext": "b"}}]}', "'data.selftext'"),
        (zipped("train.csv", "test.csv"), "holds several tables"),
        (zipped("train.jsonl", "test.jsonl"), "holds several tables"),
        (far_corner(), "up to XFD1048576"),
        (b'{"text": "a", "x": ' + b"[" * 101 + b"]" * 101 + b"}", "nested over 100 deep"),
        (b"[{" + b'"a": {' * 100_000, "nested over 100 deep"),
        (b'[\n{"text": "a"},\n{"text": b}]', "line 3: not JSON"),
        (b"text\n\x81\x8d\xe9", "name its encoding"),
        ("text\nHi".encode("utf-16-le"), "as in UTF-16; .* name its encoding"),
        ("text\nCafé".encode("utf-16-be"), "as in UTF-16; .* name its encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_vast_file_is_refused(content, cause):
    Path("posts").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_posts("posts", Gold.NONE)


@pytest.mark.parametrize(
    "lines",
    [
        ["you idiot", "like,comment,subscribe", "hello,there,friend"],
        ["[deleted]", "{oops}"],
        ["Plan B", "Vitamin E"],
        ["Post,then think", "you fool", "well,well"],
        ["text,or call", "you fool"],
        ['["sic"] he said', "you fool"],
    ],
)
def test_chat_that_looks_like_a_table_loses_no_line(lines):
    Path("chat.txt").write_text("\n".join(lines))
    assert [text for _, text in streamed(PostReader(FileOptions()).file("chat.txt"))] == lines


class Typed(io.BytesIO):
    """A pipe that delivers a line at a time."""

    def read1(self, size):
        return self.readline()


def test_a_first_line_with_a_comma_is_answered_before_the_next_arrives():
    typed = Typed(b"Message,anyone\nyou fool\n")
    with PostReader(FileOptions()).pipe(Pipe(typed, "a pipe")) as stream:
        chunks = [([post.text for post in chunk], typed.tell()) for chunk in stream.chunks]
    assert chunks == [(["Message,anyone"], 15), (["you fool"], 24)]


@pytest.mark.parametrize(
    "stream",
    [Typed(b"text,by\nHi,Bo\n"), Typed(b"body,id\nHi,0\n"), io.BytesIO(b"body,by\nHi,Bo\n")],
)
def test_a_piped_header_is_known_by_its_names_or_its_rows(stream):
    with PostReader(FileOptions()).pipe(Pipe(stream, "a pipe")) as posts:
        assert streamed(posts) == [("0", "Hi")]


@pytest.mark.parametrize("content", [b"text\nHi\ntext\n", workbook(a=[["text"], ["Hi"], ["text"]])])
def test_under_one_column_a_post_may_equal_the_header(content):
    assert [post.text for post in read_back(content, Gold.NONE)] == ["Hi", "text"]


def listing(*comments):
    return {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": x} for x in comments]}}


def chat(*texts):
    return {"name": "Club", "messages": [{"type": "message", "text": text} for text in texts]}


NESTED = {
    "an API's answer": {"message": "a", "payload": [{"text": "b"}, {"text": "c"}]},
    "a thread": {"body": "a", "comments": [{"body": "b", "replies": [{"body": "c"}]}]},
    "threads": [{"text": "a", "replies": [{"text": "b"}]}, {"text": "c", "replies": []}],
    "two lists": {"open": [{"text": "a"}], "closed": [{"text": "b"}, {"text": "c"}]},
    "Reddit": listing({"body": "a", "replies": listing({"body": "b"})}, {"body": "c"}),
    "Telegram": {"about": "Export", "chats": {"list": [chat("a", "b"), chat(), chat("c")]}},
    "Slack": [{"text": x, "blocks": [{"elements": [{"text": x}]}]} for x in "abc"],
    "Doccano": [{"text": x, "Comments": [{"id": 1, "comment": "Unsure"}]} for x in "abc"],
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("name", NESTED)
def test_nested_json_gives_every_post_once(name, indent):
    Path("posts.json").write_text(json.dumps(NESTED[name], indent=indent))
    (posts,) = PostReader(FileOptions()).file("posts.json").chunks
    assert [post.text for post in posts] == ["a", "b", "c"]
    assert '"b"' not in json.dumps(posts[0].others)


def test_the_pieces_of_a_telegram_message_are_one_text():
    pieces = [{"type": "bold", "text": "You"}, " fool, see ", {"type": "link", "text": "a.example"}]
    export = chat(pieces)
    export["messages"][0]["text_entities"] = [{"type": "bold", "text": "You"}]
    (post,) = read_back(json.dumps(export).encode(), Gold.NONE)
    assert post.text == "You fool, see a.example"


def test_a_missing_text_is_an_empty_post_to_detect():
    Path("posts.jsonl").write_text('{"text": null}\n{"text": NaN}\n')
    assert streamed(PostReader(FileOptions()).file("posts.jsonl")) == [("0", ""), ("1", "")]


def test_windows_text_is_found_late_in_a_file_and_in_constant_memory():
    def peak(lines):
        Path("posts").write_bytes(b"a plain line of text\n" * lines + "Café\n".encode("cp1252"))
        tracemalloc.start()
        assert set(TextFile("posts")) == {"a plain line of text\n", "Café\n"}
        _, used = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return used

    peak(1)  # imports the library
    assert peak(200_000) < 1.5 * peak(20_000)


def test_a_pipe_gives_its_whole_lines_while_the_next_is_half_written():
    class HalfWritten(io.BytesIO):
        def read1(self, size):
            assert self.tell() == 0, "it waits for more"
            return self.read(size)

    assert next(Pipe(HalfWritten("Café ok\nand th".encode()), "a pipe").batches()) == ["Café ok\n"]


def test_a_plain_file_imports_no_heavy_library():
    Path("posts.csv").write_text("text\nHi\n")
    script = "import sys, cli; cli.main(['detect', sys.argv[1]]); print(*sys.modules)"
    command = [sys.executable, "-c", script, Path("posts.csv").absolute()]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert '"Hi"' in printed
    assert {"pyarrow", "python_calamine", "xopen", "pandas", "torch"}.isdisjoint(printed.split())


def test_predictions_may_be_quoted_but_not_vast():
    Path("quoted").write_text('"a0"\t"[8, 9]"\n"a1"\t"[]"\n')
    assert read_span_predictions("quoted") == {"a0": {8, 9}, "a1": set()}
    Path("vast").write_text("a0\t[[0, 9]]\na1\t[[0, 9999999]]\n")
    with pytest.raises(InputError, match="line 2: the ranges so far cover over"):
        read_span_predictions("vast")


def read_back(content, gold=Gold.SPANS):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "posts").write_bytes(content)
        return read_posts(Path(folder, "posts"), gold)


@st.composite
def marked_posts(draw):
    """Words of any script with emoji among them, and some of the words marked."""
    word = st.text(st.characters(categories=["Ll", "Lo"]), min_size=3, max_size=6)
    text, spans = "", []
    for part in draw(st.lists(word | st.sampled_from(["😀", "👍🏽", '",', "\n"]), max_size=8)):
        if part.isalpha() and draw(st.booleans()):
            spans.append((len(text), len(text) + len(part), draw(st.sampled_from(["a", "b"]))))
        text += part + " "
    return text, tuple(spans)


@seeded
@given(st.lists(marked_posts(), min_size=1, max_size=4))
def test_spans_survive_each_way_of_writing_them(posts):
    def units(text, offset):
        return len(text[:offset].encode("utf-16-le")) // 2

    ours = [{"spans": list(spans), "text": text} for text, spans in posts]
    doccano = [
        {"text": text, "label": [(units(text, a), units(text, b), kind) for a, b, kind in spans]}
        for text, spans in posts
    ]
    for content in (json_lines(ours), as_csv(ours).encode(), json_lines(doccano)):
        assert [(post.text, post.spans) for post in read_back(content)] == posts


@seeded
@given(
    st.lists(
        st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1, max_size=4
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(",;|"),
)
def test_any_text_survives_a_table_in_any_unicode(texts, encoding, delimiter):
    rows = [{"id": number, "text": text} for number, text in enumerate(texts)]
    content = as_csv(rows, delimiter=delimiter).encode(encoding)
    assert [post.text for post in read_back(content, Gold.NONE)] == texts


KEYS = "text id spans label labels tokens tags data annotations result value type from_name start"
JSON_VALUES = st.recursive(
    st.sampled_from([None, True, 0, 2, 0.5, "", "a b", "O", "labels", "choices", "accept"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*KEYS.split(), "end", "answer"]), inner, max_size=4)
    ),
    max_leaves=10,
)


@seeded
@given(
    st.lists(st.dictionaries(st.sampled_from([*KEYS.split(), "answer"]), JSON_VALUES, max_size=3))
)
def test_odd_json_is_read_or_refused_and_never_crashes(records):
    content = json_lines({"text": "a b"} | record for record in records)
    try:
        posts = read_back(content, Gold.SPANS | Gold.LABELS)
    except InputError as error:
        assert "posts" in str(error)
    else:
        assert all(
            0 <= x.start < x.end <= len(post.text) for post in posts for x in post.spans or ()
        )
        assert all(0 <= value <= 1 for post in posts for value in post.labels.values())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((x, "utf-8") for x in ("\x1b[2J é\x07\n", "Ã©", "# coding: cp1252 é", "\0\0\0\0é\n")),
        *((x, "cp1252") for x in ("é", "JOSÉ’S café\n", "id;text\r\n1;“idiot”\r\n")),
        *((x, "utf-16") for x in ("😊\n", "你好", "")),
        ("“hi” Ты\n", "utf-32"),
        pytest.param("a" + "你" * 400_000, "utf-8", id="a vast line without ASCII"),
    ],
    ids=ascii,
)
def test_tiny_and_untidy_text_needs_no_flag(text, encoding):
    Path("posts").write_bytes(text.encode(encoding))
    assert "".join(TextFile("posts")) == text


def test_a_damaged_line_does_not_garble_the_rest_of_a_pipe(caplog):
    pipe = Pipe(io.BytesIO(b"\xe8 cut \xf0\x9f\n" + "café\n".encode()), "a pipe")
    assert [line for lines in pipe.batches() for line in lines] == ["\ufffd cut \ufffd\n", "café\n"]
    assert "--encoding" in caplog.text and len(caplog.records) == 1


def test_utf_16_on_a_pipe_needs_the_flag():
    content = "you fool\n".encode("utf-16")
    with pytest.raises(InputError, match="--encoding"):
        next(Pipe(io.BytesIO(content), "a pipe").batches())
    assert next(Pipe(io.BytesIO(content), "a pipe", "utf-16").batches()) == ["you fool\n"]
