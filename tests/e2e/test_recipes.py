"""Every recipe that no paper's command runs takes a step here."""

import json
from pathlib import Path

import pytest
import yaml

from datamodules.corpora.sample import read_sample
from tests.helpers import ROOT, record, refusal, run
from zoo.papers.plans import PAPERS

OF_PAPERS = {f"paper/{stage.name}" for paper in PAPERS.values() for stage in paper.stages}
ALL = [f"{path.parent.name}/{path.stem}" for path in sorted(ROOT.glob("configs/*/*.yaml"))]
ENCODERS_AND_TABLES = ("backbone", "vectors", "language_models", "byte_pairs", "teacher")
CORPORA = ("unlabelled", "sentiment_corpus", "opinion_corpus", "civil")
MOST_MADE_UP_POSTS = 50


def with_stand_ins(recipe, workshop):
    """The recipe's own settings, on the sample and on tiny versions of what it reads."""
    name = recipe["model"]["class_path"].removeprefix("zoo.")
    settings, tiny = recipe["model"].setdefault("init_args", {}), workshop.settings(name)
    if "ckpt_path" in recipe:
        return recipe | {"ckpt_path": str(workshop.trained(name))}
    if name == "ModeratorStudent":
        tiny["teacher"] = "builtin"
    settings |= {x: tiny[x] for x in ENCODERS_AND_TABLES if x in tiny and settings.get(x, True)}
    settings |= {x: "sample" for x in CORPORA if settings.get(x)}
    settings |= {x: 1 for x in ["frozen_layers"] if settings.get(x)}
    settings |= {x: tiny[x] for x in ["layers"] if x in tiny}
    for setting, value in settings.items():
        if isinstance(value, int) and value > 1000:
            settings[setting] = MOST_MADE_UP_POSTS
    data = {
        x: value for x, value in recipe.get("data", {}).items() if x not in ("dataset", "mixture")
    }
    return recipe | {"data": data, "init_from": None}


def with_attributes():
    """Flags for the sample with a kind and an attribute."""
    rows = [
        {"text": x.text, "spans": [[*y[:2], "insult"] for y in x.spans], "toxicity": x.offensive}
        for x in read_sample(None, "train")
    ]
    Path("posts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return ["--data.train=posts.jsonl", "--data.label_columns=toxicity", "--data.val_fraction=0.2"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in ALL if name not in OF_PAPERS])
def test_a_recipe_takes_a_step(name, workshop):
    recipe = with_stand_ins(yaml.safe_load((ROOT / f"configs/{name}.yaml").read_bytes()), workshop)
    Path("recipe.yaml").write_text(yaml.safe_dump(recipe))
    moderates = recipe["model"]["class_path"].startswith("zoo.Moderator")
    data = with_attributes() if moderates else ["--data.dataset=sample"]
    flags = ["--config=recipe.yaml", *data, "--trainer.accelerator=cpu", "--run_dir=run"]
    if "ckpt_path" in recipe:
        run("test", *flags)
        assert record(Path("run"))["scores"]["test"]
    else:
        step = ["--trainer.max_steps=1", "--trainer.val_check_interval=1"]
        run("fit", *flags, *step, "--trainer.check_val_every_n_epoch=null")
        assert record(Path("run"))["training"]["steps"] == 1


def test_a_shipped_recipe_is_found_outside_a_checkout_unless_a_local_one_is_spelt_alike():
    name = "configs/paper/tposd-no-cons.yaml"
    for flags in (["--config", name], [f"--config={name}"]):
        assert "paper_row: tposd-no-cons" in run("fit", *flags, "--print_config").out
    Path(name).parent.mkdir(parents=True)
    Path(name).write_text("model: zoo.Lexicon")
    assert "zoo.Lexicon" in run("fit", "-c", name, "--print_config").out
    assert "absent.yaml" in refusal("fit", "--config=configs/paper/absent.yaml")
