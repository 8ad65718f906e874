"""How the user likes the window. Nothing about anyone's work is kept here."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QStandardPaths

from chancelab_core.support import atomic_write, codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

ZOOMS = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


@dataclass(frozen=True)
class Preferences:
    guided: bool = True
    zoom: float = 1.0
    colours: Literal["system", "light", "dark"] = "system"
    instant: bool = False
    motion: bool = True
    language: str = "system"

    def __post_init__(self) -> None:
        if self.zoom not in ZOOMS:
            raise InputError(tr("That is not one of the zoom levels."))


def folder() -> Path:
    """The one place, in the user's own folders, where the lab writes unasked. It may not exist."""
    if chosen := os.environ.get("CHANCELAB_HOME"):
        return Path(chosen)
    own = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(own) / "chancelab"


def load() -> Preferences:
    """A missing or damaged file means the defaults."""
    try:
        return codec.decode(Preferences, json.loads((folder() / "preferences.json").read_bytes()))
    except (OSError, ValueError, RecursionError):
        return Preferences()


def save(preferences: Preferences) -> None:
    """Where nothing can be written, they last until the window closes."""
    with suppress(OSError, InputError):
        folder().mkdir(parents=True, exist_ok=True)
        with atomic_write.replacing(folder() / "preferences.json") as file:
            file.write(json.dumps(codec.encode(preferences)).encode())
