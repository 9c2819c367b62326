"""The stages of a paper. Each has a folder, and says which commands are left to fill it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from zoo.embeddings.flair_extra import ORIGIN_FILE
from zoo.runs.recipes import paper_recipe
from zoo.training.folder import TrainingFolder

RUNS = Path("runs/paper")
"""The recipes name their earlier stages' folders, so this is fixed."""

Command = list[str]
"""The arguments of `toxic-zoo`."""


class Options(NamedTuple):
    """`flags` go to every fit and test. `root_flags` say where the corpora lie, to all commands."""

    seed: int
    flags: Sequence[str]
    root_flags: Sequence[str]


@dataclass(frozen=True)
class Stage(ABC):
    """`name` is its recipe's. It reads what the stages in `after` have made."""

    name: str
    after: Sequence["Stage"] = ()

    def folder(self, seed: int) -> Path:
        return RUNS / (f"{self.name}-seed{seed}" if seed else self.name)

    def is_scored(self, seed: int, split: str) -> bool:
        return split in TrainingFolder(self.folder(seed)).record.get("scores", {})

    def fit_flags(self, options: Options) -> list[str]:
        """What decides the weights that it trains. Empty if `fit` has no part in it."""
        return []

    @abstractmethod
    def commands_left(self, options: Options) -> list[Command]:
        """Empty once it is finished."""


@dataclass(frozen=True)
class Fit(Stage):
    """Train a recipe, and test it unless the paper reports only its validation."""

    tested: bool = True

    def fit_flags(self, options: Options) -> list[str]:
        recipe = [f"--config={paper_recipe(self.name)}", f"--seed_everything={options.seed}"]
        return [*recipe, *options.flags, *options.root_flags]

    def commands_left(self, options: Options) -> list[Command]:
        folder, commands = self.folder(options.seed), []
        if not self.is_scored(options.seed, "val"):
            latest = TrainingFolder(folder).latest_checkpoint
            resume = [f"--ckpt_path={latest}"] if latest else []
            commands.append(["fit", *self.fit_flags(options), f"--run_dir={folder}", *resume])
        if self.tested and not self.is_scored(options.seed, "test"):
            commands.append(_test(folder, folder, options))
        return commands


class Student(Fit):
    """Each seed learns from the teacher of that seed."""

    def fit_flags(self, options: Options) -> list[str]:
        (teacher,) = self.after
        return [*super().fit_flags(options), f"--model.teacher={teacher.folder(options.seed)}"]


class Folds(Fit):
    """`kfold` resumes by itself, and tests the mean of its folds."""

    def commands_left(self, options: Options) -> list[Command]:
        command = ["kfold", *self.fit_flags(options), f"--run_dir={self.folder(options.seed)}"]
        return [] if self.is_scored(options.seed, "test") else [command]


class Rescore(Stage):
    """Test another stage's weights with the settings of this recipe."""

    def commands_left(self, options: Options) -> list[Command]:
        (trained,), recipe = self.after, f"--config={paper_recipe(self.name)}"
        command = _test(trained.folder(options.seed), self.folder(options.seed), options, recipe)
        return [] if self.is_scored(options.seed, "test") else [command]


class Ensemble(Stage):
    """Combine other stages' predictions. Its name is the method."""

    def commands_left(self, options: Options) -> list[Command]:
        members = [str(stage.folder(options.seed)) for stage in self.after]
        flags = [f"--method={self.name}", f"--run_dir={self.folder(options.seed)}"]
        command = ["ensemble", *members, *flags, *options.root_flags]
        return [] if self.is_scored(options.seed, "test") else [command]


@dataclass(frozen=True)
class LanguageModel(Stage):
    """Run `train-lm` with these arguments. All seeds share the model."""

    arguments: Sequence[str] = ()

    def folder(self, seed: int) -> Path:
        return RUNS / self.name

    def commands_left(self, options: Options) -> list[Command]:
        folder = self.folder(options.seed)
        command = ["train-lm", *self.arguments, f"--output={folder}", *options.root_flags]
        return [] if (folder / ORIGIN_FILE).exists() else [command]


def _test(trained: Path, folder: Path, options: Options, *recipe: str) -> Command:
    places = [f"--ckpt_path={trained}", f"--run_dir={folder}"]
    return ["test", *recipe, *places, *options.flags, *options.root_flags]
