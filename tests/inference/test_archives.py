"""The manual's examples for large archives, as they are written."""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import zoo
from tests.helpers import documented
from tests.inference.installs import environment_of

POOL, SPARK, SUBMIT = documented("detecting.md", "Large archives")


def shell(commands):
    """With the spark extra alone."""
    environment = environment_of("spark")
    return subprocess.check_output(["sh", "-ec", commands], env=environment, text=True, timeout=600)


def test_a_pool_of_processes_gets_a_detector():
    Path("pool.py").write_text(POOL)
    assert shell("python pool.py") == "[True, False]\n[True]\n"


@pytest.mark.slow
@pytest.mark.skipif(
    not (find_spec("pyspark") and shutil.which("java")), reason="needs Java and the spark extra"
)
def test_spark_scores_a_parquet_folder():
    texts = ["You absolute idiot.", None, "Good morning.", "\U0001f600 Nice day. What a moron"]
    Path("posts").mkdir()
    for start in (0, 2):
        part = pa.table({"id": [start, start + 1], "text": texts[start : start + 2]})
        pq.write_table(part, f"posts/part-{start}.parquet")
    Path("score_archive.py").write_text(SPARK)
    shell(SUBMIT)
    scored = pq.read_table("scored").sort_by("id").to_pydict()
    expected = zoo.load().predict(text or "" for text in texts)
    assert (scored["text"], scored["words"]) == (texts, [["idiot"], [], [], ["moron"]])
    assert scored["score"] == pytest.approx([x.score for x in expected], abs=1e-5)
