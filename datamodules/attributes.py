"""The attributes that moderation models score, their other names, and the kinds of span."""

import re

TOXICITY = "toxicity"
ALIASES = {
    TOXICITY: ("toxic",),
    "severe_toxicity": ("severe_toxic",),
    "insult": (),
    "profanity": ("obscene",),
    "identity_attack": ("identity_hate",),
    "threat": (),
    "sexually_explicit": ("sexual_explicit",),
}
"""Each attribute, named as by Perspective API in lower case, and what Jigsaw's corpora call it."""
ATTRIBUTES = tuple(ALIASES)
TOXIC_ATTRIBUTES = frozenset(ATTRIBUTES) - {"sexually_explicit"}
"""A post is toxic if it has any of these. Talk of sex can be civil."""
KINDS = ("insult", "profanity", "identity_attack", "threat", "other")
ATTRIBUTE_OF = {name: own for own, others in ALIASES.items() for name in (own, *others)}


def attribute_named(name: str) -> str | None:
    """The attribute that a column or a label stands for, in any case, if there is one."""
    return ATTRIBUTE_OF.get(re.sub(r"[\s_-]+", "_", name.strip().lower()))
