"""The mark that this computer is the learner's own, and where they left off.

The mark is a file, not one of a window's preferences, so that every open window follows it at once.
"""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from chancelab.state import preferences
from chancelab_core.support import atomic_write, codec


@dataclass(frozen=True)
class Place:
    file: str = ""
    """Empty for work that has none, which is kept whole in `folder`."""
    page: str = ""


def folder() -> Path:
    return preferences.folder() / "last-work"


def is_marked() -> bool:
    try:
        return _note().is_file()
    except OSError:
        return False


def mark(place: Place) -> None:
    try:
        folder().mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise atomic_write.explain("save", folder(), error) from None
    with atomic_write.replacing(_note()) as file:
        file.write(json.dumps(codec.encode(place)).encode())


def forget() -> None:
    shutil.rmtree(folder(), ignore_errors=True)


def last_place() -> Place:
    """A missing or damaged note names no file and no page."""
    try:
        return codec.decode(Place, json.loads(_note().read_bytes()))
    except (OSError, ValueError, RecursionError):
        return Place()


def _note() -> Path:
    return folder() / "place.json"
