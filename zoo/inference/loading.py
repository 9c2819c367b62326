"""`zoo.load`: finding out what a source holds, and making its system."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from datamodules.errors import InputError
from ensembles.calibration import Calibration
from ensembles.methods import votes_needed
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.policy import FlagOn
from zoo.inference.backends.base import Hardware
from zoo.inference.bundles.manifest import read_bundle
from zoo.inference.detector import Detector
from zoo.inference.systems import Average, System, Vote, ensemble_of
from zoo.pretrained import FOLDER, locate
from zoo.runs.record import Record, reading_record
from zoo.runs.trained import MANIFEST_FILE, Trained, find_trained
from zoo.text.languages import ENGLISH

_REPOSITORY = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@(.+))?")


def load(
    source: str | os.PathLike[str] | None = None,
    *,
    device: str = "cpu",
    threads: int | None = None,
    threshold: float | None = None,
    always: Iterable[str] = (),
    never: Iterable[str] = (),
    flag_on: FlagOn | None = None,
    languages: Iterable[str] | None = None,
    other_languages: Detector | str | os.PathLike[str] | None = None,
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
        flag_on: Flag by these attributes alone, each from its threshold: {"threat": 0.6}.
        languages: The codes of those that the model knows, in place of its own, or "any".
        other_languages: A second model, for the posts that the first cannot read.
        model_class: The class of a checkpoint's model, if it is your own.
    """
    path = FOLDER / "builtin" if source is None else _locate(source)
    system = _Loader(Hardware(str(device), threads), model_class).system(find_trained(path))
    if isinstance(other_languages, str | os.PathLike):
        other_languages = load(other_languages, device=device, threads=threads)
    return Detector(system).with_options(
        threshold=threshold,
        always=always,
        never=never,
        flag_on=flag_on,
        languages=languages,
        other_languages=other_languages,
    )


def _locate(source: str | os.PathLike[str]) -> str | os.PathLike[str]:
    """Download what can only be a hub repository."""
    path, named = locate(source), isinstance(source, str) and _REPOSITORY.fullmatch(source)
    if not named or path.exists() or path.suffix == ".ckpt" or Path(path.parts[0]).is_dir():
        return source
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

    def system(self, trained: Trained) -> System:
        """A shipped model is for English unless it says otherwise. Of a user's we cannot tell."""
        system = self._stored(trained)
        is_shipped = trained.path.resolve().is_relative_to(FOLDER.resolve())
        return replace(system, languages=system.languages or (ENGLISH,)) if is_shipped else system

    def _stored(self, trained: Trained) -> System:
        if trained.kind == "bundle":
            return read_bundle(trained.path, self.hardware)
        if trained.kind == "checkpoint":
            return self._checkpoint(trained.path)
        return self._ensemble(trained) if trained.kind == "ensemble" else self._folds(trained)

    def _checkpoint(self, path: Path) -> System:
        try:
            from zoo.inference.backends.torch_backend import load_checkpoint
        except ModuleNotFoundError as error:
            raise InputError(
                f"a checkpoint needs {error.name}, which is not installed; "
                "make a bundle of it with toxic-zoo export in a full install"
            ) from error
        return load_checkpoint(path, self.hardware, self.model_class)

    def _folds(self, trained: Trained) -> System:
        folder, record = trained.path, trained.record
        folds = [self._checkpoint(fold.path) for fold in trained.parts]
        if "decoder" not in record and folds[0].task.marks_words:
            raise InputError(
                f"{folder} has no decoder for the folds' mean; "
                "repeat the kfold command without --results_dir"
            )
        with reading_record(folder):
            decoder = ThresholdDecoder(**record.get("decoder", {}))
        return replace(folds[0], scorer=Average(folds)).with_decoder(decoder)

    def _member(self, member: Trained, entry: Record) -> System:
        """It decodes as it did when the ensemble was scored."""
        system = self.system(member)
        decoder = entry.get("decoder")
        return system.with_decoder(ThresholdDecoder(**decoder)) if decoder else system

    def _ensemble(self, trained: Trained) -> System:
        members = list(map(self._member, trained.parts, trained.record["members"]))
        with reading_record(trained.path):
            config = trained.record["config"]
            if (needed := votes_needed(config["method"], len(members), config["k"])) is not None:
                return ensemble_of(Vote(members, needed))
            calibrations = [Calibration(**line) for line in config["calibrations"]]
            decoder = ThresholdDecoder(**config["decoder"])
            return ensemble_of(Average(members, calibrations), decoder)
