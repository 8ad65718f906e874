"""A copy of the lab's source that a test may change, as a developer would, and then run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("app", "core", "resources")


class SourceCopy:
    def __init__(self, folder):
        self.folder = folder
        for name in PACKAGES:
            shutil.copytree(ROOT / name, folder / name)

    def replace(self, name, old, new):
        path = self.folder / name
        text = path.read_text(encoding="utf-8") if old else ""
        assert old in text, f"{name} has no {old!r}"
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def python(self, *arguments):
        paths = os.pathsep.join(str(self.folder / name) for name in PACKAGES)
        settings = {"PYTHONPATH": paths, "PYTHONUTF8": "1", "CHANCELAB_HOME": str(self.folder)}
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | settings,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout
