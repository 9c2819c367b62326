"""Exports of annotation tools, in the layouts that their own docs and sources give."""

import json
import zipfile
from pathlib import Path

import pytest

from datamodules import InputError
from datamodules.examples import OFFENSIVE, Gold
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from tests.helpers import write_table

BOTH = Gold.SPANS | Gold.LABELS
POST = "👍🏽 you stupid fool"  # two code points, four UTF-16 units and one grapheme before "you"


def read(records, gold=Gold.SPANS, name="export.jsonl", **options):
    lines = "\n".join(map(json.dumps, records))
    Path(name).write_text(json.dumps(records) if name.endswith(".json") else lines)
    return read_posts(name, gold, FileOptions(**options))


def marked(post):
    return [(post.text[start:end], kind) for start, end, kind in post.spans]


def region(start, end, text, kind="insult"):
    value = {"start": start, "end": end, "text": text, "labels": [kind]}
    return {"from_name": "label", "to_name": "text", "type": "labels", "value": value}


def choice(*names, control="verdict"):
    return {"from_name": control, "to_name": "text", "type": "choices", "value": {"choices": names}}


def task(number, *annotations, text=POST):
    submitted = [x if isinstance(x, dict) else {"result": x} for x in annotations]
    return {"id": number, "data": {"text": text}, "annotations": submitted, "predictions": []}


@pytest.mark.parametrize("start", [14, 16], ids=["code points", "UTF-16, as before 2022"])
def test_label_studio_offsets_are_checked_against_the_quoted_text(start):
    (post,) = read([task(5, [region(start, start + 4, "fool")])], name="export.json")
    assert (post.id, marked(post)) == ("5", [("fool", "insult")])


def test_a_label_studio_span_that_is_elsewhere_is_refused():
    with pytest.raises(InputError, match="item 1: the span 'fool' is not at 3 to 7"):
        read([task(1, [region(3, 7, "fool")])], name="export.json")


def test_a_label_studio_span_may_cross_a_line_break():
    (post,) = read([task(1, [region(0, 8, "big\\nfool")], text="big\nfool")])
    assert post.spans == ((0, 8, "insult"),)


def test_label_studio_tasks_without_an_accepted_annotation_are_left_out_and_counted(caplog):
    fool = [region(14, 18, "fool")]
    tasks = [
        task(1, []),
        task(2) | {"predictions": [{"result": fool}]},
        task(3, {"result": [], "was_cancelled": True}),
        task(4, {"result": [], "was_cancelled": True}, fool),
        task(5, {"result": fool, "reviews": [{"accepted": True}, {"accepted": False}]}),
    ]
    assert [(x.id, len(x.spans), x.votes) for x in read(tasks)] == [("1", 0, ()), ("4", 1, ())]
    assert "left out 1 not annotated, 2 cancelled, 1 rejected" in caplog.text
    assert len(read(tasks, Gold.NONE)) == 5


def test_label_studio_annotators_become_votes_and_shares():
    wide, narrow = region(7, 18, "stupid fool"), region(14, 18, "fool")
    work = [wide, choice("rude")], [narrow, choice("rude")], [choice("fine")], [narrow]
    (post,) = read([task(1, *work)], BOTH)
    assert marked(post) == [("fool", "insult")] and list(map(len, post.votes)) == [1, 1, 0, 1]
    assert post.exclusive and post.labels == pytest.approx({"rude": 2 / 3, "fine": 1 / 3})


def test_a_label_studio_project_of_choices_says_nothing_of_spans():
    tasks = [task(1, [choice("insult", "threat")]), task(2, [choice("insult")]), task(3, [])]
    posts = read(tasks, BOTH)
    assert [list(x.labels.values()) for x in posts] == [[1, 1], [1, 0], [0, 0]]
    assert {(x.spans, x.exclusive) for x in posts} == {(None, False)}
    with pytest.raises(InputError, match="no column 'spans'"):
        read(tasks)


def test_label_studio_controls_and_data_fields_are_named_as_columns():
    work = [choice("rude"), choice("sport", control="topic")]
    tasks = [task(1, work) | {"data": {"title": "Hi", "remark": "A post"}}]
    with pytest.raises(InputError, match=r"'remark'.*\n.*--data.text_column"):
        read(tasks, Gold.LABELS)
    (post,) = read(tasks, Gold.LABELS, text_column="remark", label_columns=["topic"])
    assert (post.text, post.labels) == ("A post", {"sport": 1})


def test_label_studio_regions_that_are_not_in_plain_text_are_not_read_as_no_spans():
    value = {"start": "/p[1]", "end": "/p[1]", "hypertextlabels": ["insult"]}
    with pytest.raises(InputError, match="no column 'spans'"):
        read([task(1, [{"from_name": "label", "type": "hypertextlabels", "value": value}])])


def test_kinds_that_differ_only_in_case_are_one():
    posts = read([{"text": "fool", "spans": [[0.0, 4.0, x]]} for x in ("Rude", "rude", "rude")])
    assert {post.spans for post in posts} == {((0, 4, "rude"),)}


def test_a_label_studio_ground_truth_is_not_outvoted():
    truth = {"result": [region(14, 18, "fool")], "ground_truth": True}
    first, second = read([task(1, [], truth, []), task(2, truth | {"was_cancelled": True}, [])])
    assert (marked(first), marked(second)) == ([("fool", "insult")], [])


@pytest.mark.parametrize(
    "ticks", [[["ad"], ["ad", "spam"], []], [["ad"], []], [["Insult"], ["Threat"], []]]
)
def test_label_studios_three_exports_keep_a_post_with_nothing_ticked(ticks):
    tasks = [task(n, [choice(*x)] if x else []) for n, x in enumerate(ticks)]
    cells = [{"choices": x} if len(x) > 1 else "".join(x) for x in ticks]
    rows = [(n, n, POST, json.dumps(x) if isinstance(x, dict) else x) for n, x in enumerate(cells)]
    header = ["id", "annotation_id", "text", "label"]
    minimal = [
        {"id": n, "annotation_id": n, "text": POST} | ({"label": x} if x else {})
        for n, x in enumerate(cells)
    ]
    expected = [{name: name in x for other in ticks for name in other} for x in ticks]
    as_csv = read_posts(write_table(Path("a.csv"), header, rows), Gold.LABELS)
    for posts in (read(tasks, Gold.LABELS), read(minimal, Gold.LABELS), as_csv):
        assert [post.labels for post in posts] == expected


def test_label_studios_csv_has_a_row_for_each_annotation():
    fool = json.dumps([region(14, 18, "fool")["value"]])
    rows = [
        (1, 1, 7, fool, POST),
        (2, 2, 7, "", POST),
        (3, 3, 7, fool, POST),
        ("", "", 8, "", "Hi"),
    ]
    path = write_table(Path("a.csv"), ["annotation_id", "annotator", "id", "label", "text"], rows)
    (post,) = read_posts(path, Gold.SPANS)
    assert marked(post) == [("fool", "insult")] and len(post.votes) == 3


@pytest.mark.parametrize("start", [16, 14, 13], ids=["UTF-16", "a script's", "graphemes"])
def test_doccano_offsets_after_an_emoji(start):
    as_triples = {"text": POST, "label": [[start, start + 4, "insult"]]}
    entity = {"id": 1, "label": "insult", "start_offset": start, "end_offset": start + 4}
    for record in (as_triples, {"data": POST, "entities": [entity], "relations": []}):
        assert marked(*read([record])) == [("fool", "insult")]


def test_where_both_counts_fit_doccano_is_read_as_it_counts():
    (post,) = read([{"text": "😀😀😀😀 ass pig", "label": [[9, 12, "insult"]]}])
    assert marked(post) == [("ass", "insult")]
    (post,) = read([{"text": "😀😀😀😀 ass pig", "spans": [[9, 12, "insult"]]}])
    assert marked(post) == [("pig", "insult")]


def doccano_zip(**members):
    """Each member has the label of each post that their file lists."""
    with zipfile.ZipFile("export.zip", "w") as archive:
        for name, labels in members.items():
            rows = [{"id": n, "text": "a fool", "label": x, "Comments": []} for n, x in labels]
            archive.writestr(f"{name}.jsonl", "\n".join(map(json.dumps, rows)))
    return "export.zip"


FOOL = [[2, 6, "insult"]]


def test_doccano_members_who_did_not_see_a_post_do_not_outvote_those_who_did():
    work = {"ann": [FOOL, [], []], "bo": [[], FOOL, []], "admin": [[], [], []]}
    posts = read_posts(doccano_zip(**{name: enumerate(work[name]) for name in work}), Gold.SPANS)
    fool = [("fool", "insult")]
    assert {x.id: marked(x) for x in posts} == {"0": fool, "1": fool, "2": []}


def test_in_doccanos_export_of_approved_posts_an_empty_list_is_a_vote():
    path = doccano_zip(ann=[(1, FOOL)], bo=[(1, [])], cy=[(1, [])], admin=[])
    (post,) = read_posts(path, Gold.SPANS)
    assert post.spans == () and len(post.votes) == 3


def test_doccanos_csv_joins_the_ticked_names():
    with zipfile.ZipFile("export.zip", "w") as archive:
        archive.writestr("ann.csv", "id,text,label,Comments\n1,a,ad#spam,\n2,b,,\n")
        archive.writestr("bo.csv", "id,text,label,Comments\n1,a,,\n2,b,,\n")
    posts = read_posts("export.zip", Gold.LABELS)
    assert [x.labels for x in posts] == [{"ad": 1, "spam": 1}, {"ad": 0, "spam": 0}]


def test_a_column_of_comments_does_not_make_an_empty_label_a_no():
    Path("sheet.csv").write_text("id,text,label,Comments\n1,a,insult,\n2,b,,Unsure\n")
    assert [x.id for x in read_posts("sheet.csv", Gold.LABELS)] == ["1"]


def test_doccano_classes_leave_out_a_post_without_one():
    records = [{"text": "a", "label": ["rude"]}, {"text": "b", "label": []}]
    posts = read([*records, {"text": "c", "label": ["fine"]}], Gold.LABELS)
    assert [(x.id, x.labels) for x in posts] == [("0", {"rude": 1}), ("2", {"fine": 1})]


def answer(text, verdict="accept", by="ann", **fields):
    return {
        "text": text,
        "_input_hash": hash(text),
        "_annotator_id": by,
        "answer": verdict,
    } | fields


def test_prodigy_answers_about_one_post_are_votes(caplog):
    fool = [{"start": 14, "end": 18, "token_start": 3, "token_end": 3, "label": "insult"}]
    posts = read(
        [
            answer(POST, spans=fool),
            answer("Fine", _view_id="ner_manual"),
            answer("Wrong", "reject", spans=[]),
            answer("Unsure", "ignore"),
            answer(POST, by="bo", spans=fool),
            answer(POST, by="cy", spans=[]),
        ]
    )
    assert [(marked(x), len(x.votes)) for x in posts] == [([("fool", "insult")], 3), ([], 0)]
    assert "1 rejected, 1 ignored" in caplog.text


def test_to_reject_a_prodigy_label_is_to_say_no():
    answers = [answer("a", label="RUDE"), answer("b", "reject", label="RUDE")]
    assert [x.labels for x in read(answers, Gold.LABELS)] == [{OFFENSIVE: 1}, {OFFENSIVE: 0}]
    posts = read([*answers, answer("a", "reject", label="THREAT")], Gold.LABELS)
    assert [x.labels for x in posts] == [{"RUDE": 1, "THREAT": 0}, {"RUDE": 0}]


@pytest.mark.parametrize(
    "view", [{"_view_id": "classification"}, {"_view_id": "review", "view_id": "classification"}]
)
def test_what_a_prodigy_pattern_highlights_is_no_span(view):
    asked = view | {"label": "SPAM", "spans": [{"start": 0, "end": 3, "pattern": 5}]}
    posts = read([answer("buy now", **asked), answer("buy milk", "reject", **asked)], BOTH)
    assert [(x.labels, x.spans) for x in posts] == [({"SPAM": 1}, None), ({"SPAM": 0}, None)]


def test_each_prodigy_option_that_could_be_ticked_is_a_label():
    shown = [{"id": name, "text": name.title()} for name in ("ad", "spam")]
    asked = {"options": shown, "config": {"choice_style": "multiple"}, "_view_id": "choice"}
    posts = read([answer("a", accept=["ad"], **asked), answer("b", accept=[], **asked)], BOTH)
    assert [x.labels for x in posts] == [{"ad": 1, "spam": 0}, {"ad": 0, "spam": 0}]


def test_a_prodigy_verdict_on_one_suggested_span_is_no_gold():
    with pytest.raises(InputError, match="about one suggested span"):
        read([answer("a fool", _view_id="ner", spans=[{"start": 2, "end": 6, "label": "X"}])])


@pytest.mark.parametrize(
    "content",
    [
        "#\tO\nbig\tB-insult\nfool\tI-insult\nclown\tB-insult\n\n\nHi\tO",
        "-DOCSTART- -X- O O\n\n# -X- _ O\nbig -X- _ B-insult\nfool -X- _ E-insult\n"
        "clown -X- _ S-insult\n\nHi -X- _ O\n",
        "# id = 1\r\n1\t#\tO\r\n2\tbig\tI-insult\r\n3\tfool\tL-insult\r\n4\tclown\tU-insult\r\n"
        " \r\n1\tHi\tO\r\n",
    ],
)
def test_conll_in_its_dialects(content):
    Path("posts.txt").write_bytes(content.encode())
    first, second = read_posts("posts.txt", Gold.SPANS)
    assert (first.text, second.text, second.spans) == ("# big fool clown", "Hi", ())
    assert marked(first) == [("big fool", "insult"), ("clown", "insult")]


@pytest.mark.parametrize(("name", "kind"), [("posts.conll", "slur"), ("posts.txt", "SLUR")])
def test_a_conll_tag_may_be_a_bare_kind(name, kind):
    Path(name).write_text(f"a O\nbig {kind}\nfool {kind}\ndie INTIMIDATION\n")
    assert marked(*read_posts(name, Gold.SPANS)) == [("big fool", kind), ("die", "INTIMIDATION")]


def test_a_conll_line_without_a_tag_is_named():
    Path("posts.conll").write_text("a\tO\nfool\n")
    with pytest.raises(InputError, match="line 2: expected a token and a tag"):
        read_posts("posts.conll", Gold.SPANS)


def test_token_rows_keep_their_own_text_where_they_have_one():
    row = {"tokens": ["a", "big", "fool", "!"], "ner_tags": [0, 1, 2, 0]}
    assert [(x.text, marked(x)) for x in read([row, row | {"text": "a  big\nfool!"}])] == [
        ("a big fool !", [("big fool", None)]),
        ("a  big\nfool!", [("big\nfool", None)]),
    ]


@pytest.mark.parametrize(
    ("tags", "cause"),
    [([0, 1], "expected a list of 3 tags"), ([2, 2, 0], "0 may not mean"), ([0, 0, -100], "-100")],
)
def test_doubtful_tags_are_refused(tags, cause):
    with pytest.raises(InputError, match=cause):
        read([{"tokens": ["a", "big", "fool"], "ner_tags": tags}])
