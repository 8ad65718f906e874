"""The lab's texts, tables, fonts and pictures, and the one way to load them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def path(name: str) -> Path:
    """Where a resource lies, in a checkout, an installed package or a bundle."""
    return Path(__file__).parent / name


@cache
def toml(name: str) -> dict[str, Any]:
    """A TOML resource, parsed once. Callers must not change it."""
    return tomllib.loads(path(name).read_text(encoding="utf-8"))
