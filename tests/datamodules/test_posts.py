import csv
import io
import json

import pytest

from datamodules import InputError
from datamodules.examples import Example, Gold, gold_spans
from datamodules.io.posts import read_posts

ROWS = [
    ("[6, 7, 8, 9]", 'A "ré"fool, really; yes'),
    ("[]", "Tab\there"),
    ("[17, 18, 19, 20, 21]", "Two\nlines, so\nan idiot it is"),
    ("[]", "NULL"),
    ("[]", ""),
]
EXPECTED = [
    Example(str(n), text, gold_spans(json.loads(spans))) for n, (spans, text) in enumerate(ROWS)
]


def table(header=("spans", "text"), rows=ROWS, delimiter=",", lineterminator="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=lineterminator).writerows([header, *rows])
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, task="spans"):
        (tmp_path / "posts.csv").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return read_posts("posts.csv", Gold[str(task).upper()])

    return read


SAVED = {
    "clean": table(),
    **{name: table().encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "CRLF rows": table(lineterminator="\r\n"),
    "CRLF everywhere": table().replace("\n", "\r\n"),
    "semicolons": "sep=;\n" + table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "header case": table((" Spans", "Comment Text ")),
    "spaces after commas": "spans, text\n"
    + "".join('"{}", "{}"\n'.format(spans, text.replace('"', '""')) for spans, text in ROWS),
    "title": "Export of posts, March\n\n" + table(),
    "empty rows": table(rows=[(), *ROWS[:2], ("", ""), *ROWS[2:], ()]),
    "empty last column": table(("spans", "text", ""), [(*row, "") for row in ROWS]),
    "other columns": table(("text", "note", "spans"), [(text, "x", spans) for spans, text in ROWS]),
    "pairs": table().replace("6, 7, 8, 9", "[6, 10]").replace("17, 18, 19, 20, 21", "(17, 22)"),
    "JSON Lines": "".join(json.dumps({"text": t, "spans": json.loads(s)}) + "\n" for s, t in ROWS),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it(read, form):
    assert read(SAVED[form]) == EXPECTED


def test_a_posts_own_leading_space_is_kept(read):
    assert read("spans,text\n[1], a\n")[0].text == " a"


def test_offsets_that_count_crlf_as_two_are_kept(read):
    (post,) = read(table(rows=[("[[7, 12]]", "Hi\r\nan idiot here")]))
    assert post.text[min(post.offsets) : max(post.offsets) + 1] == "idiot"


@pytest.mark.parametrize(
    "texts",
    [
        ['"Open', "middle", 'closed"'],
        ['"Quoted" at the start', '"Wholly quoted"'],
        ['"Wholly quoted"', 'a 5" nail'],
        ["plain", '"'],
    ],
)
@pytest.mark.parametrize("layout", ["label\ttext\n|OFF\t{}\n", "text\tlabel\n|{}\tOFF\n"])
def test_bare_quotation_marks_in_a_tsv_are_text(read, texts, layout):
    header, row = layout.split("|")
    assert [post.text for post in read(header + "".join(map(row.format, texts)), "labels")] == texts


@pytest.mark.parametrize(
    ("content", "task", "cause"),
    [
        ('spans,text\n[],"a\nb"\n[3],abc\n', "spans", "line 4: offset 3 lies outside"),
        ("spans,text\n[-1],abc\n", "spans", "line 2: offset -1"),
        ('spans,text\n"[[0, 99999999999999]]",abc\n', "spans", "line 2: offset 9+8"),
        ("spans,text\n[1 2],abc\n", "spans", "line 2: cannot read the spans"),
        ("spans,text\n[true],abc\n", "spans", "line 2: cannot read the spans"),
        ('spans,text\n"[[2, 1]]",abc\n', "spans", "line 2: cannot read the spans"),
        ("spans,text\n,abc\n", "spans", "line 2: cannot read the spans"),
        ("label,text\nrude,a\n0.5,b\n", "labels", "line 3: the label '0.5' is no class"),
        ("spans,text\n[],a,b\n", "spans", "line 2: 3 cells"),
        ('spans,text\n[],"open\n[],b\n', "spans", "line 2: unexpected end"),
        ("id,text\n1,a\n1,b\n", None, "line 3: the id '1' is repeated"),
        ("id,text\n1,a\nid,text\n", None, "line 3: the header is repeated"),
        ("text,text\na,b\n", None, "line 1: two columns"),
        ("words\na\n", None, "no column 'text' or the like; it has 'words'\n.* --data.text_column"),
        ("spans,text\n", "spans", "no posts"),
        ("", "spans", "is empty"),
        ('{"text": "a"}\n{"text": null}\n', None, "line 2: no value for 'text'"),
        ('{"text": "a"}\n{"text"\n', None, "line 2: not JSON"),
        (b"text\ncaf\xc3\xa9\ncaf\xe9\n", None, "line 3: not valid utf_8.* --data.encoding"),
        (b"PK\x03\x04", None, "Excel"),
        ('spans,text\n[4],"a\r\nb c d"\n', "spans", "one character or two"),
    ],
)
def test_a_bad_file_is_named_with_its_line(read, content, task, cause):
    with pytest.raises(InputError, match=f"^posts.csv.*{cause}"):
        read(content, task)


def test_a_very_long_post_is_read_whole(read):
    assert len(read("text\n" + "a" * 1_000_000, None)[0].text) == 1_000_000


def spans_moved(
    start, end, words=("fool", "numpty", "oaf", "twit", "dunce"), layout="a {} is here"
):
    at = layout.index("{")
    return table(rows=[([[at + start, at + len(x) + end]], layout.format(x)) for x in words])


@pytest.mark.parametrize(
    ("start", "end", "fix"),
    [
        (1, 0, "subtract 1 from each start,"),
        (1, 1, "subtract 1 from each start and subtract 1 from each end,"),
        (0, -1, "add 1 to each end,"),
        (-1, -1, "add 1 to each start and add 1 to each end,"),
        (2, 2, "subtract 2 from each start and subtract 2 from each end,"),
    ],
)
def test_spans_that_are_all_moved_alike_are_refused(read, start, end, fix):
    with pytest.raises(InputError, match=f"5 of 5 spans cut words; {fix}"):
        read(spans_moved(start, end))


def test_a_few_cut_words_and_scripts_without_spaces_pass(read):
    assert len(read(spans_moved(0, 0) + '"[[3, 6]]",a fool\n')) == 6
    assert len(read(spans_moved(0, 0, ["笨蛋"] * 5, "你{}啊!"))) == 5
