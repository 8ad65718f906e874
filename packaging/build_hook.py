"""Hatchling runs this for a wheel or an editable install. It compiles the translations."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        module = Path(self.root, "resources", "chancelab_resources", "catalogues.py")
        runpy.run_path(str(module))["compile_all"]()
