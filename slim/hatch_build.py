"""Adds the published runs' records, from which `toxic-zoo models` describes each model."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddRecords(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        for record in checkout.glob("results/*/*/run.json"):
            place = record.relative_to(checkout).as_posix()
            build_data["force_include"][str(record)] = f"zoo/{place}"
