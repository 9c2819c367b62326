"""The five main models in two real processes: on one node, and on two with a cache each."""

import json
import os
import socket
import subprocess
import sys
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pytest

from datamodules.corpora.sample import read_sample
from tests.helpers import ROOT, record, run, write_table

pytestmark = pytest.mark.slow
MAIN_MODELS = ["TPOSD", "ToxicRoBERTa", "SelfTrainingStudent", "FlairCRF", "BiGRUCapsule"]
each_model = pytest.mark.parametrize("name", MAIN_MODELS)


class Cluster(NamedTuple):
    nodes: int
    folder: Path
    ranks: list

    def each(self, name, kind):
        return [rank[name].get(kind, []) for rank in self.ranks]


@pytest.fixture(scope="module", params=[1, 2], ids=["one node", "two nodes"])
def cluster(request, workshop, tmp_path_factory):
    nodes, folder = request.param, tmp_path_factory.mktemp("cluster")
    posts = read_sample(None, "test")[:41]
    rows = [(sorted(post.offsets), int(post.offensive), post.text) for post in posts]
    odd = write_table(folder / "odd.csv", ["spans", "label", "text"], rows)
    ddp = [
        *("--trainer.accelerator=cpu", "--trainer.strategy=ddp"),
        *(f"--trainer.num_nodes={nodes}", f"--trainer.devices={2 // nodes}"),
    ]
    commands = {
        name: [
            [*workshop.fit_command(name), *ddp, f"--data.test={odd}", f"--run_dir={name}"],
            ["test", f"--ckpt_path={name}/best.ckpt", *ddp],
            ["predict", f"--ckpt_path={name}/best.ckpt", *ddp],
        ]
        for name in MAIN_MODELS
    }
    commands["lagging"] = [[*workshop.fit_command("TPOSD"), *ddp, "--run_dir=lagging"]]
    (folder / "commands.json").write_text(json.dumps(commands))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def start(rank):
        node, local = divmod(rank, 2 // nodes)
        place = {"NODE_RANK": node, "LOCAL_RANK": local, "WORLD_SIZE": 2, "MASTER_PORT": port}
        loopback = {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo"}
        paths = {"PYTHONPATH": ROOT, "TOXIC_ZOO_CACHE": folder / f"cache-{node}"}
        return subprocess.Popen(
            [sys.executable, Path(__file__).with_name("observed_rank.py"), "commands.json"],
            cwd=folder,
            env=os.environ | {key: str(x) for key, x in (place | loopback | paths).items()},
        )

    processes = [start(0), start(1)]
    try:
        assert [process.wait(timeout=600) for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.kill()
    ranks = [json.loads((folder / f"rank-{rank}.json").read_text()) for rank in (0, 1)]
    return Cluster(nodes, folder, ranks)


@each_model
def test_ranks_see_disjoint_batches_and_equally_many(cluster, name):
    first, second = cluster.each(name, "steps")
    assert len(first) == len(second) > 1
    windows = sorted(chain(*first, *second))
    assert windows == list(range(len(windows)))
    assert len(windows) >= record(cluster.folder / name)["data"]["train"]["posts"]


@each_model
def test_scores_and_predictions_are_those_of_one_process(cluster, name, tmp_path):
    shared, checkpoint = record(cluster.folder / name), cluster.folder / name / "best.ckpt"
    assert shared["hardware"]["processes"] == 2
    assert shared["data"]["val"]["posts"] % 2 == shared["data"]["test"]["posts"] % 2 == 1
    for command in ("validate", "test"):
        run(command, "--ckpt_path", checkpoint, "--run_dir=.")
    assert record(tmp_path)["scores"] == shared["scores"]
    first, second = cluster.each(name, "printed")
    assert first[-1] == run("predict", "--ckpt_path", checkpoint).out
    assert second == ["", "", ""]


@pytest.mark.parametrize("name", ["TPOSD", "SelfTrainingStudent"])
def test_pretraining_and_labelling_happen_once_on_each_node(cluster, name):
    assert len(list(chain(*cluster.each(name, "one-off")))) == cluster.nodes


def test_each_rank_encodes_its_own_batches_once(cluster):
    first, second = (list(chain(*batches)) for batches in cluster.each("TPOSD", "encoded"))
    assert first and second
    assert len(first + second) == len(set(first)) + len(set(second))
    # `predict` deals the 41 test posts out anew, and another node has not cached those.
    assert len(set(first) & set(second)) <= 41 * (cluster.nodes - 1)


def test_no_rank_times_out_while_another_prepares(cluster):
    assert cluster.each("lagging", "lagged") == [[], [True, True]]
    assert record(cluster.folder / "lagging")["training"]["epochs"] == 1
