"""Every file in a folder or a zip, and in the zips inside it. Nothing is unpacked to disk."""

import io
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from chancelab_core.saving.chancelab_file import DAMAGE, SUFFIX
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part
from chancelab_core.support.translation import Phrase, tr

MAX_FILES = 20_000
MAX_FILE_MB = 200
"""Of a file inside a zip, which is held in memory while it is read."""
MAX_UNPACKED_MB = 8_000
MAX_DEPTH = 3
"""Zips within zips: enough for a student's own, in the platform's, in the teacher's."""

_LONGEST_INDEX = 400 * MAX_FILES
_DOCUMENTS = ("[Content_Types].xml", "mimetype")  # office files are zips too
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_FOREIGN = Phrase("This is not a Chance Lab file.")
_DAMAGED = Phrase("“{name}” is damaged, or is not a Chance Lab file.")


@dataclass(frozen=True)
class Found:
    trail: tuple[str, ...]
    """The file's path or, if it is inside zips, the path of each in the one before."""
    archive: ZipFile | None = None
    """A Chance Lab file. It stays open only until the next file is asked for."""
    problem: str = ""
    teachers_own: bool = False

    @property
    def file(self) -> str:
        return "/".join(self.trail)


def printable(text: str) -> str:
    """A name from another system may hold bytes that are not text."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def files_in(
    source: Path, progress: Progress, teachers_own: Collection[Path] = ()
) -> Iterator[Found]:
    """A file that cannot be read is given with its problem. Only passing a limit stops the rest."""
    search = _Search()
    if not os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises if it may not look)
        for found in search.on_disk(source, (), progress):
            if not found.trail and not found.archive:
                raise InputError(
                    tr(
                        "“{path}” is not a folder, nor a zip that can be read. {problem}",
                        path=source,
                        problem=found.problem,
                    )
                )
            yield found if found.trail else replace(found, trail=(printable(source.name),))
        return
    own = {os.path.realpath(path) for path in teachers_own}
    paths, errors = _walk(source, progress)
    search.count(len(paths), 0)
    for error in errors:
        yield Found((_shown(Path(error.filename), source),), problem=_unreadable(error))
    for done, path in enumerate(paths):
        stage = part(progress, done / len(paths), (done + 1) / len(paths))
        stage(0)
        is_own = bool(own) and os.path.realpath(path) in own
        for found in search.on_disk(path, (_shown(path, source),), stage):
            yield replace(found, teachers_own=is_own)


def _shown(path: Path, folder: Path) -> str:
    return printable(path.relative_to(folder).as_posix())


def _unreadable(error: OSError) -> str:
    return tr("Could not be read: {strerror}.", strerror=error.strerror or error)


def _is_litter(name: str) -> bool:
    return name in _LITTER or (name.startswith(".") and name not in (".", ".."))


def _walk(folder: Path, progress: Progress) -> tuple[list[Path], list[OSError]]:
    found: list[Path] = []
    errors: list[OSError] = []
    visited = {os.path.realpath(folder)}
    for parent, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        progress(0)
        for name in sorted(folders, key=lambda name: Path(parent, name).is_symlink()):
            real = os.path.realpath(Path(parent, name))
            if _is_litter(name) or real in visited:  # two links may lead to one folder
                folders.remove(name)
            visited.add(real)
        found += [Path(parent, name) for name in names if not _is_litter(name)]
        if len(found) > MAX_FILES:
            break
    return sorted(found), errors


class _LongIndex(Exception):
    pass


class _Guarded(io.BufferedReader):
    """`ZipFile` takes a zip's index in one read, and would spend minutes on an endless one."""

    opening = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.opening and (size or 0) > _LONGEST_INDEX:
            raise _LongIndex
        return super().read(size)


class _Search:
    def __init__(self) -> None:
        self._files = self._bytes = 0

    def count(self, files: int, size: int) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MAX_FILES or self._bytes > MAX_UNPACKED_MB * 10**6:
            raise InputError(
                tr(
                    "There is too much here to mark at once. The limits are {files} files, and "
                    "{size} MB when unpacked. Choose a folder or a zip with one class’s hand-ins.",
                    files=grouped(MAX_FILES),
                    size=grouped(MAX_UNPACKED_MB),
                )
            )

    def on_disk(self, path: Path, trail: tuple[str, ...], progress: Progress) -> Iterator[Found]:
        try:
            if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
                yield Found(trail, problem=_FOREIGN())  # opening a pipe would wait for ever
                return
            with path.open("rb", buffering=0) as file:
                yield from self._opened(file, trail, progress, 0)
        except OSError as error:
            yield Found(trail, problem=_unreadable(error))

    def _opened(
        self, raw: Any, trail: tuple[str, ...], progress: Progress, depth: int
    ) -> Iterator[Found]:
        name = trail[-1].rpartition("/")[2] if trail else ""
        is_named = name.lower().endswith(SUFFIX)
        with _Guarded(raw) as file:
            try:
                archive = ZipFile(file)
            except (_LongIndex, OSError, *DAMAGE) as error:
                yield Found(trail, problem=_why_not_opened(name, error))
                return
            file.opening, names = False, archive.NameToInfo
            if "format.json" in names:
                yield Found(trail, archive)
            elif any(one in names for one in _DOCUMENTS):
                yield Found(trail, problem=_FOREIGN())
            elif is_named and "record.json" in names:
                yield Found(trail, problem=_DAMAGED(name=name))
            elif depth >= MAX_DEPTH:
                yield Found(trail, problem=tr("This zip lies inside too many others. Unpack it."))
            else:
                yield from self._members(archive, trail, progress, depth)

    def _members(
        self, archive: ZipFile, trail: tuple[str, ...], progress: Progress, depth: int
    ) -> Iterator[Found]:
        named = ((_name_of(member), member) for member in archive.infolist())
        members = [
            (name, member)
            for name, member in sorted(named, key=lambda pair: pair[0])
            if not name.endswith("/") and not any(map(_is_litter, name.split("/")))
        ]
        self.count(len(members), sum(m.file_size for _, m in members if not _too_large(m)))
        if trail and not members:
            yield Found(trail, problem=tr("This zip is empty."))
        for done, (name, member) in enumerate(members):
            stage = part(progress, done / len(members), (done + 1) / len(members))
            stage(0)
            try:
                content = _content(archive, member)
            except InputError as error:
                yield Found((*trail, name), problem=str(error))
            else:
                yield from self._opened(io.BytesIO(content), (*trail, name), stage, depth + 1)


def _why_not_opened(name: str, error: Exception) -> str:
    if isinstance(error, _LongIndex):
        return tr("This zip holds more than {files} files.", files=grouped(MAX_FILES))
    if not name or name.lower().endswith(".zip"):
        return tr("If it is a zip, it is damaged or cut short. Download it again.")
    return _DAMAGED(name=name) if name.lower().endswith(SUFFIX) else _FOREIGN()


def _name_of(member: ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without setting the flag that says so
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _too_large(member: ZipInfo) -> bool:
    return member.file_size > MAX_FILE_MB * 10**6


def _content(archive: ZipFile, member: ZipInfo) -> bytes:
    """Empty unless it starts as a zip does, which a Chance Lab file is."""
    if _too_large(member):
        raise InputError(tr("This is larger than {size} MB, and was not read.", size=MAX_FILE_MB))
    if member.flag_bits & 1:
        raise InputError(tr("The zip has a password. Unpack it, and mark the folder."))
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(
            tr(
                "The zip is packed in a way that the lab cannot read. Unpack it, and mark the folder."
            )
        )
    try:
        with archive.open(member) as file:
            start = file.read(2)
            content = start + file.read(member.file_size) if start == b"PK" else b""
    except (OSError, *DAMAGE):
        raise InputError(tr("This part of the zip is damaged. Download it again.")) from None
    return content
