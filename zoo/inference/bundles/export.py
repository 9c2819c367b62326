"""Writing a bundle, and proving that it scores as its source does."""

import logging
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from datamodules.corpora.sample import read_sample
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import write_text
from datamodules.scored import ScoredPost, Scores
from zoo.inference.backends.base import Backend, Hardware
from zoo.inference.backends.onnx_backend import OnnxBackend
from zoo.inference.bundles import manifest
from zoo.inference.bundles.model_card import model_card
from zoo.inference.systems import System, backends_of
from zoo.runs.record import Record
from zoo.runs.trained import MANIFEST_FILE

log = logging.getLogger(__name__)

TOLERANCE = {"fp32": 0.001, "int8": 0.1}
"""How far a score of the probe texts may move."""
# A moderation model scores a word against the post's best one, which magnifies rounding near a tie.
_PERCENT_OF_WORDS = {"fp32": 100, "int8": 99}


class _Probe(NamedTuple):
    posts: Scores
    words: Scores


def require_room(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is in use; a bundle needs a new or empty folder")


def export(system: System, folder: Path, int8: bool) -> None:
    """The folder gets a whole, checked bundle or nothing."""
    require_room(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    networks = list(dict.fromkeys(backends_of(system)))
    with tempfile.TemporaryDirectory(prefix=".export-", dir=folder.parent) as scratch:
        draft = Path(scratch, "bundle")
        facts = [
            _export_network(network, draft / manifest.network_folder(number), int8)
            for number, network in enumerate(networks)
        ]
        write_text(draft / "README.md", model_card(system, facts))
        manifest.write_manifest(draft, system, networks, facts)
        folder.mkdir(exist_ok=True)
        for path in sorted(draft.iterdir(), key=lambda path: path.name == MANIFEST_FILE):
            path.rename(folder / path.name)


def _export_network(network: Backend, folder: Path, int8: bool) -> Record:
    folder.mkdir(parents=True)
    network.write_onnx(folder / manifest.GRAPH_FILE)
    manifest.write_featurizer(folder, network.featurizer)
    expected = _probe(replace(network, facts={}))  # without its scale, which magnifies rounding
    facts = _check(network, folder, expected, "fp32") | network.facts
    if int8 and facts["precision"] != "int8":
        from zoo.inference.bundles.quantise import quantise

        if quantise(folder / manifest.GRAPH_FILE):
            facts |= _check(network, folder, expected, "int8")
        else:
            log.warning("Warning: %(model)s has no layer that int8 speeds up", facts)
    log.info("%(model)s in %(precision)s: scores differ by at most %(parity).2g", facts)
    return facts


def _check(source: Backend, folder: Path, expected: _Probe, precision: str) -> Record:
    featurizer = manifest.read_featurizer(folder)
    exported = OnnxBackend(source.task, featurizer, {}, Hardware(), folder / manifest.GRAPH_FILE)
    way_out = "export it without --int8" if precision == "int8" else "load its checkpoint instead"
    try:
        difference = _difference(_probe(exported), expected, _PERCENT_OF_WORDS[precision])
    except Exception as error:  # ONNX Runtime's share no base class
        raise InputError(
            f"{source.facts['model']} fails in ONNX on other shapes than the traced one; {way_out}"
        ) from error
    if not difference <= TOLERANCE[precision]:
        raise InputError(
            f"in {precision} ONNX, scores of {source.facts['model']} move by {difference:.2g}, "
            f"and {TOLERANCE[precision]} is allowed; {way_out}"
        )
    return {"precision": precision, "parity": difference}


def _difference(found: _Probe, expected: _Probe, percent_of_words: int) -> float:
    posts, words = (np.abs(x - y) for x, y in zip(found, expected, strict=True))
    return float(posts.max(initial=np.percentile(words, percent_of_words) if words.size else 0))


def _probe(network: Backend) -> _Probe:
    """Scores for one word alone, for padded batches, and for a post of several windows."""
    posts = [example.text for example in read_sample(CorpusStore(), "test")]
    batches = [["Fool"], [*posts, "naïve \U0001f921 <s> [SEP]"], [" ".join(posts * 2)]]
    scored = [x for texts in batches for x in network.score([Example("", text) for text in texts])]
    of_posts = [x for post in scored for x in _post_scores(post)]
    return _Probe(np.array(of_posts), np.concatenate(list(map(_word_scores, scored))))


def _post_scores(post: ScoredPost) -> list[float]:
    return [post.scores.max(initial=0), *post.label_scores.values()]


def _word_scores(post: ScoredPost) -> Scores:
    """A word's kind matters as far as the word is toxic."""
    return np.concatenate([post.scores, *(post.scores * x for x in post.kind_scores.values())])
