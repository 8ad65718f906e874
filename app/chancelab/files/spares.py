"""Where spare copies lie: hidden beside the user's file or, with no file, in the lab's folder.

A running lab holds a lock beside its copy. A copy whose lock can be taken has been left behind.
"""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import QLockFile

from chancelab.files import own_computer
from chancelab.state import preferences
from chancelab_core.saving import chancelab_file

_FRESH, _OFFERED = ".spare", ".offered"
_NAME = re.compile(r"\..*-(\w{8})-(\w{8})-\w{8}", re.DOTALL)
_KEEP_SECONDS = 30 * 86_400


class Spare:
    def __init__(self, path: Path, file: Path | None) -> None:
        self.path, self.file = path, file
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        # Qt cannot ask another computer whether a process lives, so age has to count. A living
        # holder is safe all the same: the system's own lock keeps the file from being taken.
        self._lock.setStaleLockTime(1)

    @classmethod
    def new(cls, file: Path | None, stamp: str, whole: bool = False) -> "Spare":
        """Its name has checksums of the file's name and content, either of which finds it again."""
        name = f"{os.urandom(4).hex()}{_FRESH}"
        if file:
            file_name = _real(file).name
            name = f".{_real(file).stem[:40]}-{_sum(file_name)}-{_sum(stamp)}-{name}"
        return cls((own_computer.folder() if whole else _folder(file)) / name, file)

    @property
    def is_whole(self) -> bool:
        """Whether it is of work with no file on the learner's own computer, with nothing left out."""
        return self.path.parent == own_computer.folder()

    @property
    def written(self) -> float:
        return _written(self.path)

    @property
    def was_offered(self) -> bool:
        return self.path.suffix == _OFFERED

    def claim(self) -> bool:
        """Take the lock. That fails if a running lab has it, or if nothing can be written there."""
        if self.file is None:
            with suppress(OSError):
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def mark_offered(self) -> None:
        with suppress(OSError):
            self.path = self.path.replace(self.path.with_suffix(_OFFERED))

    def mark_fresh(self) -> None:
        with suppress(OSError):
            self.path = self.path.replace(self.path.with_suffix(_FRESH))

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()


def left_behind(file: Path | None) -> list[Spare]:
    """The copies of this file, or of work without one, that no running lab holds. Newest first."""
    try:
        paths = _copies_of(_real(file)) if file else list(_folder(None).iterdir())
    except OSError:
        return []
    found = []
    for path in paths:
        # Beside a file, a copy may hold someone's words: it is kept until it has been offered.
        expired = time.time() - _written(path) > _KEEP_SECONDS
        if path.suffix in (_FRESH, _OFFERED):
            spare = Spare(path, file)
            if spare.claim():
                if expired and (file is None or spare.was_offered):
                    spare.discard()
                else:
                    found.append(spare)
                spare.release()
        elif expired and file is None:
            shutil.rmtree(path, ignore_errors=True)
    return sorted(found, key=lambda spare: -spare.written)


def kept_whole() -> list[Spare]:
    """Those on the learner's own computer that no running lab holds. They never expire."""
    found = []
    with suppress(OSError):
        for path in own_computer.folder().iterdir():
            if path.suffix in (_FRESH, _OFFERED) and (spare := Spare(path, None)).claim():
                spare.release()
                found.append(spare)
    return sorted(found, key=lambda spare: -spare.written)


def _copies_of(file: Path) -> list[Path]:
    """With those of a file that had the same content and is gone, since it has been renamed."""
    paths = list(file.parent.iterdir())
    names, content = {_sum(path.name) for path in paths}, _sum(chancelab_file.stamp(file))
    return [
        path
        for path in paths
        if (sums := _NAME.fullmatch(path.stem))
        and (sums[1] == _sum(file.name) or (sums[1] not in names and sums[2] == content))
    ]


def _folder(file: Path | None) -> Path:
    return _real(file).parent if file else preferences.folder() / "recovery"


def _real(file: Path) -> Path:
    return Path(os.path.realpath(file))


def _sum(text: str) -> str:
    return f"{crc32(os.fsencode(text)):08x}"


def _written(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
