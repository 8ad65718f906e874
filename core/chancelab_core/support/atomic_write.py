"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, Literal

from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr

_PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5, 0)
_FAILURES = {
    "open": Phrase("Could not open “{path}”: {reason}."),
    "read": Phrase("Could not read “{path}”: {reason}."),
    "create": Phrase("Could not create “{path}”: {reason}."),
    "save": Phrase("Could not save “{path}”: {reason}."),
}


def explain(
    verb: Literal["open", "read", "create", "save"], path: Path, error: OSError
) -> InputError:
    """The system's reason for a failure, as a message that names the file."""
    return InputError(_FAILURES[verb](path=path, reason=error.strerror or error))


def free_name(path: Path) -> Path:
    """The path itself if nothing is there, or else the first free one like “name (2)”."""
    stem = re.sub(r" \(\d+\)$", "", path.stem)
    numbered = (path.with_name(f"{stem} ({number}){path.suffix}") for number in count(2))
    return next(one for one in chain([path], numbered) if not os.path.lexists(one))


@contextmanager
def replacing(path: Path, like: Path | None = None) -> Iterator[BinaryIO]:
    """A temporary file beside `path`, which takes its place once it is wholly on the disk.

    It gets the owner, group and permissions of the file that it replaces, or those of `like`.
    """
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".chancelab-{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, tr("it is read-only, or not an ordinary file"))
        # Many small writes would keep taking Python's lock back before the window could have it.
        with temporary.open("xb", buffering=2**20) as file:
            with suppress(OSError):  # there is no old file, or the disk knows no permissions
                _copy_access(like or target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _move(temporary, target)
    except OSError as error:
        raise explain("save", path, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def _copy_access(old: Path, new: Path) -> None:
    status = old.stat()
    if sys.platform != "win32":
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(PermissionError):  # only an administrator may give a file away
                os.chown(new, owner, group)
    new.chmod(stat.S_IMODE(status.st_mode) | stat.S_IWUSR)


def _move(new: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or a spreadsheet has either file open."""
    for pause in _PAUSES:
        try:
            new.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    raise PermissionError(
        errno.EACCES, tr("another program has it open, or it is not yours to replace")
    )
