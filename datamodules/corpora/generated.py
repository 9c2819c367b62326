"""Short posts from model-written, model-labelled templates, for what news comments lack.

That is neutral talk of identities, harmless words that look like swearing, and casual abuse.
"""

import random
import re
from importlib import resources

import yaml

from datamodules.corpora.sample import marked_example
from datamodules.examples import Example


def generate_posts(count: int) -> list[Example]:
    """Always the same posts."""
    source = yaml.safe_load((resources.files(__package__) / "generated.yaml").read_text("utf-8"))
    fillers = {name: re.split(r",\s+", listed) for name, listed in source["fillers"].items()}
    chance = random.Random(0)

    def fill(template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: fill(chance.choice(fillers[slot[1]])), template)

    templates = chance.choices(source["templates"], k=count)
    return [marked_example(str(index), fill(x)) for index, x in enumerate(templates)]
