"""The launcher's virtual environments. One counts as made only once its last step has finished."""

import hashlib
import os
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from typing import Literal

import system_packages

ROOT = Path(__file__).resolve().parent.parent
_NO_COMPILING = "--only-binary=numpy,scipy,pandas,scikit-learn,python-calamine"
_TOO_NEW = (3, 15)
"""The first Python for which the pinned numpy lacks wheels."""


class SetUpError(Exception):
    """The message says what could not be done, and what to try."""


class Environment:
    def __init__(self, purpose: Literal["lab", "test", "bundle"], root: Path = ROOT) -> None:
        self.purpose, self.root = purpose, root
        self.folder = root / "build" / f"{purpose}-env"
        self.python = str(self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
        self._pins = root / "packaging" / "constraints.txt"
        self._made = self.folder / "made-from"
        self._linked = self.folder / "linked-to"

    @property
    def requirements(self) -> list[str]:
        settings = tomllib.loads((self.root / "pyproject.toml").read_text(encoding="utf-8"))
        project = settings["project"]
        tools = {"test": project["optional-dependencies"]["test"], "bundle": ["pyinstaller"]}
        builder = [*settings["build-system"]["requires"], "editables"]
        return [*project["dependencies"], *builder, *tools.get(self.purpose, [])]

    @property
    def ready(self) -> bool:
        return Path(self.python).exists() and _holds(self._made, self._recipe())

    def prepare(self) -> str:
        """Its Python, with the requirements installed and this folder's code on its path."""
        try:
            if not self.ready:
                self._make()
            if not _holds(self._linked, os.fsencode(self.root)):  # new, or the folder was moved
                self._link()
        except OSError as error:
            raise SetUpError(f"{self.folder} could not be set up: {error.strerror}.") from None
        return self.python

    def _recipe(self) -> bytes:
        parts = (sys.version_info[:2], sysconfig.get_platform(), self.requirements)
        return hashlib.sha256(repr(parts).encode() + self._pins.read_bytes()).hexdigest().encode()

    def _make(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._made.unlink(missing_ok=True)
        system_packages.say(f"Setting up {self.folder}. This needs the network, once.")
        system_packages.provide(system_packages.missing_for_venv())
        if not _run(sys.executable, "-m", "venv", "--clear", str(self.folder)):
            raise SetUpError("Python could not make a virtual environment; its reason is above.")
        installed = self._install("--constraint", str(self._pins), *self.requirements)
        if not installed and self.purpose != "bundle":
            system_packages.say("The pinned versions did not install. Trying any that fit.")
            installed = self._install("--retries=0", *self.requirements)
        if not installed:
            raise SetUpError(f"the libraries could not be installed. {_advice()}")
        self._made.write_bytes(self._recipe())

    def _link(self) -> None:
        site = Path(sysconfig.get_path("purelib", "venv", {"base": str(self.folder)}))
        for stale in site.glob("*chancelab.pth"):  # one that Python cannot read would stop pip too
            stale.unlink()
        if not self._install("--no-index", "--no-deps", "--no-build-isolation", "-e", "."):
            raise SetUpError(f"the lab could not be installed. Delete {self.folder}, and retry.")
        for paths in site.glob("*chancelab.pth"):
            _make_relative(paths)
        self._linked.write_bytes(os.fsencode(self.root))

    def _install(self, *arguments: str) -> bool:
        pip = (self.python, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        return _run(*pip, _NO_COMPILING, *arguments, folder=self.root)


def _advice() -> str:
    if sys.version_info < _TOO_NEW:
        return "Check the network, and retry."
    return (
        f"Some may not be built for Python 3.{sys.version_info[1]} on this system; "
        "pip's reason is above. Try Python 3.13."
    )


def _make_relative(paths: Path) -> None:
    """Hatchling writes a .pth file as UTF-8, but Python 3.11 reads it in the locale's encoding.

    Relative paths leave out the folder's own name, which may be José, and so are plain ASCII.
    """
    folders = paths.read_text(encoding="utf-8").splitlines()
    lines = (os.path.relpath(folder, paths.parent) for folder in folders)
    paths.write_text("\n".join(lines), encoding="ascii")


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _run(*command: str, folder: Path | None = None) -> bool:
    """Standard output is kept for the lab's own results, which scripts read."""
    return subprocess.call(command, cwd=folder, stdout=sys.stderr) == 0
