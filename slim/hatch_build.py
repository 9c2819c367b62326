"""Adds the zoo without its checkpoints, which need torch, the recipes and the published records."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddZoo(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout, included = Path(self.root).parent, build_data["force_include"]
        self._notes = TemporaryDirectory()
        for file in checkout.glob("zoo/**/*"):
            place = file.relative_to(checkout).as_posix()
            if file.suffix == ".ckpt":
                # With a note in its place, naming the model says that it needs the full install.
                note = Path(self._notes.name, str(len(included)))
                note.write_text("These weights need torch, and come with the full toxic-zoo.\n")
                included[str(note)] = place
            elif file.is_file() and "__pycache__" not in file.parts:
                included[str(file)] = place
        for file in [*checkout.glob("results/*/*/run.json"), *checkout.glob("configs/*/*.yaml")]:
            included[str(file)] = f"zoo/{file.relative_to(checkout).as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._notes.cleanup()
