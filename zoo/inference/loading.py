"""`zoo.load`: finding out what a source holds, and making its system."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from datamodules.errors import InputError
from ensembles.calibration import Calibration
from ensembles.methods import votes_needed
from zoo.decoding.decoders import ThresholdDecoder
from zoo.inference.backend import Hardware
from zoo.inference.bundle import MANIFEST_FILE, read_bundle
from zoo.inference.detector import Detector
from zoo.inference.systems import Average, Decoded, System, Vote
from zoo.pretrained import FOLDER, PRETRAINED, locate, published_folder
from zoo.runs.record import PLAN_FILE, Record, member_folders, read_record, reading_record

_REPOSITORY = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@(.+))?")


def load(
    source: str | os.PathLike[str] | None = None,
    *,
    device: str = "cpu",
    threads: int | None = None,
    threshold: float | None = None,
    always: Iterable[str] = (),
    never: Iterable[str] = (),
    model_class: type | None = None,
) -> Detector:
    """A detector from a trained model: by default the built-in one, which is for English.

    Args:
        source: A trained model's name; a checkpoint; a bundle; the folder of a run, a k-fold run
            or an ensemble; or a hub repository, as owner/name or owner/name@revision, that holds
            a bundle or a checkpoint.
        device: Where to compute, such as cpu or cuda:1.
        threads: How many CPU threads to use. By default the back end decides.
        threshold: Flag what scores at least this, in place of the tuned decoder.
        always: Words or phrases to flag whatever they score.
        never: Words or phrases not to flag.
        model_class: The class of a checkpoint's model, if it is your own.
    """
    path = FOLDER / "builtin" if source is None else _locate(source)
    system = _Loader(Hardware(str(device), threads), model_class).system(path)
    return Detector(system).with_options(threshold=threshold, always=always, never=never)


def _locate(source: str | os.PathLike[str]) -> Path:
    path = locate(source)
    if os.fspath(source) and path.exists():
        return path
    named = isinstance(source, str) and _REPOSITORY.fullmatch(source)
    if not named or path.suffix == ".ckpt" or Path(path.parts[0]).is_dir():
        raise InputError(
            f"there is no checkpoint, bundle or run folder at {os.fspath(source)!r}; "
            f"the trained models' names are {', '.join(PRETRAINED)}"
        )
    from huggingface_hub import snapshot_download

    ours = [MANIFEST_FILE, "network-*/*", "*.ckpt"]
    try:
        return Path(snapshot_download(named[1], revision=named[2], allow_patterns=ours))
    except Exception as error:  # which kinds depends on the client's version
        cause = str(error).strip().partition("\n")[0][:160]
        raise InputError(f"{source} is neither a path nor a hub repository ({cause})") from error


@dataclass
class _Loader:
    hardware: Hardware
    model_class: type | None

    def system(self, path: Path) -> System:
        if not path.is_dir():
            return self._checkpoint(path)
        if (path / MANIFEST_FILE).is_file():
            return read_bundle(path, self.hardware)
        record = read_record(path) or {}
        if (path / PLAN_FILE).is_file():
            return self._folds(path, record)
        if record.get("model") == "ensemble":
            return self._ensemble(path, record)
        found = list(path.glob("best.ckpt")) or sorted(path.glob("*.ckpt"))
        if len(found) != 1:
            problem = "several checkpoints; name one" if found else "no checkpoint and no bundle"
            raise InputError(f"{path} holds {problem}")
        return self._checkpoint(found[0])

    def _checkpoint(self, path: Path) -> Decoded:
        if path.name == MANIFEST_FILE or path.suffix == ".onnx":
            raise InputError(f"{path} is a part of a bundle; pass the bundle's folder")
        try:
            from zoo.inference.torch_backend import load_checkpoint
        except ModuleNotFoundError as error:
            raise InputError(
                f"a checkpoint needs {error.name}, which is not installed; "
                "make a bundle of it with toxic-zoo export in a full install"
            ) from error
        return load_checkpoint(path, self.hardware, self.model_class)

    def _folds(self, folder: Path, record: Record) -> System:
        try:
            count = int(json.loads((folder / PLAN_FILE).read_bytes())["data"]["folds"])
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{folder / PLAN_FILE} is damaged") from error
        paths = [folder / f"fold-{fold}" for fold in range(1, count + 1)]
        if not all(map(read_record, paths)):
            raise InputError(f"the folds in {folder} are not all trained; repeat their command")
        folds = [self._checkpoint(path / "best.ckpt") for path in paths]
        if "decoder" not in record and folds[0].task.marks_words:
            raise InputError(
                f"{folder} has no decoder for the folds' mean; "
                "repeat the kfold command without --results_dir"
            )
        with reading_record(folder):
            decoder = ThresholdDecoder(**record.get("decoder", {}))
        return replace(folds[0], scorer=Average(folds), decoder=decoder)

    def _member(self, folder: Path) -> System:
        """A shipped model decodes as in its published run, which the ensemble was scored from."""
        system = self.system(folder)
        if folder.parent != FOLDER or not isinstance(system, Decoded):
            return system
        published = read_record(published_folder() / PRETRAINED[folder.name].run) or {}
        return replace(system, decoder=ThresholdDecoder(**published.get("decoder", {})))

    def _ensemble(self, folder: Path, record: Record) -> System:
        members = list(map(self._member, member_folders(folder, record)))
        with reading_record(folder):
            config = record["config"]
            if (needed := votes_needed(config["method"], len(members), config["k"])) is not None:
                return Vote(members, needed)
            calibrations = [Calibration(**line) for line in config["calibrations"]]
            return Decoded(Average(members, calibrations), ThresholdDecoder(**config["decoder"]))
