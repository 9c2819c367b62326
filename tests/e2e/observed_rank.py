"""One rank of a distributed run: takes commands from a JSON file, and writes down what it does."""

import json
import os
import sys
import time
from datetime import timedelta
from pathlib import Path

import torch.distributed

from tests.helpers import run
from zoo.distillation import teacher
from zoo.embeddings import feature_cache
from zoo.models.core.base import ZooModel
from zoo.models.core.pretraining import Helper

RANK = int(os.environ["NODE_RANK"]) + int(os.environ["LOCAL_RANK"])
TIME_OUT = 8
seen = {}


def before(owner, method, action):
    original = getattr(owner, method)

    def observed(*args, **kwargs):
        action(*args)
        return original(*args, **kwargs)

    setattr(owner, method, observed)


def note(kind, value):
    seen[name].setdefault(kind, []).append(value)


def note_encoding(_, inputs):
    note("encoded", [key.numpy().tobytes().hex() for key in inputs[feature_cache.KEY]])


def lag(*_):
    if name == "lagging" and RANK == 1 and len(seen[name].get("lagged", ())) < 2:
        note("lagged", True)
        time.sleep(TIME_OUT + 1)


before(ZooModel, "on_train_batch_end", lambda _, __, x, ___: note("steps", x["window"].tolist()))
before(feature_cache, "_compute", note_encoding)
before(Helper, "_fit", lambda *_: note("one-off", "sentiment"))
before(teacher, "load", lambda *_: note("one-off", "labels"))
before(Helper, "pretrain", lag)
before(ZooModel, "training_batches", lag)
torch.distributed.new_group = None  # another group may find no way from node to node

for name, commands in json.loads(Path(sys.argv[1]).read_text()).items():
    seen[name] = {}
    if name == "lagging":
        torch.distributed.barrier()
        torch.distributed.distributed_c10d._set_pg_timeout(timedelta(seconds=TIME_OUT))
    for command in commands:
        note("printed", run(*command).out)
Path(f"rank-{RANK}.json").write_text(json.dumps(seen))
