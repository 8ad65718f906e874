"""Noting where a file is without writing down its names, which may be someone's."""

import os
from pathlib import Path
from zlib import crc32

from chancelab_core.support.errors import InputError

_HOME = "~"


def hide(path: Path) -> str:
    """The home folder or the drive, and then a checksum for each name on the way."""
    path, home = Path(os.path.normpath(path.absolute())), Path.home()
    if path.is_relative_to(home):
        return "|".join([_HOME, *map(_checksum, path.relative_to(home).parts)])
    return "|".join([path.anchor, *map(_checksum, path.parts[1:])])


def find(hidden: str) -> Path:
    start, *checksums = hidden.split("|")
    path = Path.home() if start == _HOME else Path(start)
    try:
        for checksum in checksums:
            path = next(one for one in path.iterdir() if _checksum(one.name) == checksum)
    except (OSError, StopIteration):
        raise InputError("Its file has been moved, renamed or deleted.") from None
    return path


def _checksum(name: str) -> str:
    return f"{crc32(os.fsencode(name.casefold())):08x}"
