"""The bundle format: `manifest.json`, and a folder of ONNX and JSON files for each network."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import zoo
from datamodules.errors import InputError
from datamodules.io.storage import file_sha256, fingerprint, write_text
from ensembles.calibration import Calibration
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.postprocessing import PostProcessor
from zoo.decoding.step import Decoding
from zoo.decoding.word_lists import WordLists
from zoo.features.channels import Characters, Pieces
from zoo.features.featurizer import Featurizer
from zoo.features.ngrams import CharacterNGrams
from zoo.features.scale import Scale
from zoo.features.tokens import Tokens
from zoo.inference.backends.base import Backend, Hardware
from zoo.inference.systems import Average, System, Vote, backends_of
from zoo.runs import versions
from zoo.runs.migrations import migrate_features, migrate_manifest
from zoo.runs.record import Record
from zoo.runs.trained import MANIFEST_FILE
from zoo.tasks import stored_task

GRAPH_FILE = "model.onnx"
_FEATURES_FILE = "tokenizers.json"
_NETWORK_FILES = (GRAPH_FILE, _FEATURES_FILE)
_READING = ("plain_reading", "by_sentence", "any_language", "longest_whole")
_CHANNELS = {
    "pieces": Pieces,
    "characters": Characters,
    "spelling": CharacterNGrams,
    "tokens": Tokens,
}


def network_folder(number: int) -> str:
    return f"network-{number + 1}"


def write_featurizer(folder: Path, featurizer: Featurizer) -> None:
    kinds: dict[type, str] = {kind: name for name, kind in _CHANNELS.items()}
    channels: Mapping[str, Any] = featurizer.channels
    described = {name: [kinds[type(x)], asdict(x)] for name, x in channels.items()}
    options = {name: getattr(featurizer, name) for name in _READING}
    write_text(folder / _FEATURES_FILE, json.dumps([described, featurizer.tweet_language, options]))


def read_featurizer(folder: Path) -> Featurizer:
    stored = json.loads((folder / _FEATURES_FILE).read_bytes())
    described, tweet_language, options = migrate_features(stored)
    channels = {name: _CHANNELS[kind](**fields) for name, (kind, fields) in described.items()}
    return Featurizer(channels, tweet_language, **options)


def write_manifest(
    folder: Path, system: System, networks: Sequence[Backend], facts: Sequence[Record]
) -> None:
    """For networks whose files are in place."""
    manifest = {
        "format": versions.BUNDLE,
        "written_by": f"toxic-zoo {zoo.__version__}",
        "task": system.task.name,
        "system": _describe(system, networks),
        "networks": [
            x | network.task.as_stored() for x, network in zip(facts, networks, strict=True)
        ],
        "sha256": _checksums(folder, len(networks)),
    }
    write_text(folder / MANIFEST_FILE, json.dumps(manifest, indent=2) + "\n")


def system_checksum(system: System) -> str:
    """Changes with the weights, the options, the languages, the scale and scoring by sentence."""
    networks = list(dict.fromkeys(backends_of(system)))
    checksums = [x.checksum + " by sentence" * x.featurizer.by_sentence for x in networks]
    scales = [x.scale.points for x in networks if x.scale.points]
    return fingerprint(_describe(system, networks), checksums, *scales)


def read_bundle(folder: Path, hardware: Hardware) -> System:
    from zoo.inference.backends.onnx_backend import (
        OnnxBackend,  # a checkpoint needs no ONNX Runtime
    )

    path = folder / MANIFEST_FILE
    with _reading(path):
        manifest = json.loads(path.read_bytes())
        version, described = manifest["format"], list(manifest["networks"])
        listed, found = dict(manifest["sha256"]), _checksums(folder, len(described))
    versions.require_readable(version, versions.BUNDLE, path)
    needed = (f"{network_folder(n)}/{x}" for n in range(len(described)) for x in _NETWORK_FILES)
    for name in {*listed, *needed}:
        if name not in found or found[name] != listed.get(name):
            raise InputError(f"{folder / name} is missing or damaged; copy the bundle again")
    networks = []
    for number, facts in enumerate(described):
        own = folder / network_folder(number)
        with _reading(path):
            task, featurizer = stored_task(manifest | facts), read_featurizer(own)
            Scale(facts.get("scale", {}))  # a damaged one should show now
        networks.append(OnnxBackend(task, featurizer, facts, hardware, own / GRAPH_FILE))
    with _reading(path):
        if version == 1:
            migrate_manifest(manifest)
        system: System = _Restorer(networks).part(manifest["system"])
        if not isinstance(system, System):
            raise InputError("its system has no decoder")
    return system


@contextmanager
def _reading(manifest: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{manifest} is damaged: {error}") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{manifest} is damaged, or is not toxic-zoo's") from error


def _checksums(folder: Path, networks: int) -> dict[str, str]:
    files = (x for n in range(networks) for x in sorted(folder.glob(f"{network_folder(n)}/*")))
    return {path.relative_to(folder).as_posix(): file_sha256(path) for path in files}


def _describe(part: System | Average | Vote | Backend, networks: Sequence[Backend]) -> Record:
    match part:
        case Backend():
            return {"kind": "network", "index": networks.index(part)}
        case Average(members, calibrations):
            node: Record = {"kind": "average", "calibrations": list(map(asdict, calibrations))}
        case Vote(members, k):
            node = {"kind": "vote", "k": k}
        case System(scorer, decoding, languages, other):
            node = _within_decoding(_describe(scorer, networks), decoding)
            inner = [node, _describe(other, networks)] if other else [node]
            return {"kind": "languages", "codes": languages, "of": inner} if languages else node
    return node | {"of": [_describe(member, networks) for member in members]}


def _within_decoding(node: Record, decoding: Decoding) -> Record:
    """A manifest has a node for the decoder, and around that one for each list and a policy."""
    if decoding.decoder is not None:
        terms = decoding.post_processor and decoding.post_processor.identity_terms
        decoder = asdict(decoding.decoder)
        node = {"kind": "decoded", "decoder": decoder, "identity_terms": terms, "of": [node]}
    for lists in decoding.word_lists:
        words = {"always": lists.always, "never": lists.never, "literal": lists.literal}
        node = {"kind": "listed", **words, "of": [node]}
    if decoding.policy is not None:
        node = {"kind": "policy", "flag_on": dict(decoding.policy.thresholds), "of": [node]}
    return node


@dataclass
class _Restorer:
    networks: Sequence[Backend]

    def part(self, node: Record) -> Any:
        inner = [self.part(x) for x in node.get("of", ())]
        match node["kind"]:
            case "network":
                return self.networks[node["index"]]
            case "decoded":
                terms = node["identity_terms"]
                post_processor = None if terms is None else PostProcessor(terms)
                return System(
                    inner[0], Decoding(ThresholdDecoder(**node["decoder"]), post_processor)
                )
            case "average":
                return Average(inner, [Calibration(**line) for line in node["calibrations"]])
            case "vote":
                return System(Vote(inner, node["k"]))
            case "listed":
                lists = WordLists(node["always"], node["never"], node["literal"])
                return inner[0].with_word_lists(lists)
            case "policy":
                return inner[0].with_policy(node["flag_on"])
            case "languages":
                codes, other = tuple(map(str, node["codes"])), next(iter(inner[1:]), None)
                return replace(inner[0], languages=codes, other_languages=other)
        raise LookupError(node["kind"])
