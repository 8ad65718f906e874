"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from chancelab_core.errors import InputError


def explain(verb: str, path: Path, error: OSError) -> InputError:
    """The system's reason for a failure, as a message that names the file."""
    return InputError(f"Could not {verb} “{path}”: {error.strerror or error}.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A temporary file beside `path`, which takes its place once it is wholly on the disk."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".chancelab-{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only, or not an ordinary file")
        # Many small writes would keep taking Python's lock back before the window could have it.
        with temporary.open("xb", buffering=2**20) as file:
            with suppress(OSError):  # there is no old file, or the disk knows no permissions
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise explain("save", path, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
