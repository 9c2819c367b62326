"""An environment with only the packages that one way of installing would bring."""

import os
import re
import sys
import tomllib
import venv
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.helpers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def requirements_of(install):
    """For an extra's name, or "slim"."""
    if install != "slim":
        return PROJECT["dependencies"] + PROJECT["optional-dependencies"][install]
    lines = (ROOT / "requirements-slim.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def distributions_for(requirements):
    seen, waiting = set(), list(map(Requirement, requirements))
    while waiting:
        wanted = waiting.pop()
        name = canonicalize_name(wanted.name)
        for extra in ("", *wanted.extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                needs = map(Requirement, metadata.requires(name) or ())
                waiting += [x for x in needs if not x.marker or x.marker.evaluate({"extra": extra})]
    return {name for name, _ in seen}


def environment_of(install):
    """The variables under which `python` is that of a new venv, made of links to our packages."""
    venv.create("env", symlinks=True)
    (packages,) = Path("env/lib").glob("*/site-packages")
    for found in map(metadata.distribution, distributions_for(requirements_of(install))):
        for name in {re.split("[/,]", line)[0] for line in found.read_text("RECORD").splitlines()}:
            if not os.path.lexists(packages / name):
                (packages / name).symlink_to(found.locate_file(name))
    path = f"{Path('env/bin').absolute()}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    return os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)}
