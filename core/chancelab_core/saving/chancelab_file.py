"""The .chancelab file: a zip of readable JSON, with the rows beside it as .npy arrays."""

import json
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from chancelab_core.data.dataset import Data
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Record
from chancelab_core.support import atomic_write, codec
from chancelab_core.support.arrays import frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import Phrase, tr

SUFFIX = ".chancelab"
FORMAT = 2
MAX_UNPACKED = 2_000 * 2**20
MAX_JSON = 100 * 2**20

_CHUNK = 2 * 2**20
_START = 4096
_SEED = re.compile(rb'"seed":\s*(\d{1,10})\D')
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ValueError,
    KeyError,
    EOFError,
    RuntimeError,  # an encrypted member, an unknown compression, or JSON nested too deep
    OverflowError,
    SyntaxError,  # numpy reads an array's header as a Python literal
    TokenError,
    TypeError,
)


class _Refusal(Exception):
    """The file as a whole is not opened. `reason` gives the message, once it has the `name`."""

    def __init__(self, reason: Callable[..., str]) -> None:
        self.reason = reason


def is_experiment(path: Path) -> bool:
    """By its name or, since people save as "week 1.2" and mail renames files, by its content."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return "format.json" in archive.namelist()
    except (OSError, *DAMAGE):
        return False


def stamp(path: Path) -> str:
    """Differs whenever a saved file's content does, whatever its date. Empty if none is there."""
    try:
        with zipfile.ZipFile(path) as archive:
            return " ".join(f"{member.CRC:x}" for member in archive.infolist())
    except FileNotFoundError:
        return ""
    except (OSError, *DAMAGE):
        return "unreadable"


def save(
    document: Document,
    path: Path,
    progress: Progress = unwatched,
    *,
    like: Path | None = None,
    elsewhere: Mapping[Data, str] | None = None,
) -> None:
    """Data that is `elsewhere` is not written: its text there stands for it."""
    arrays: dict[int, tuple[str, NDArray[Any]]] = {}  # by identity: shared rows are stored once

    def store(array: NDArray[Any]) -> str:
        return arrays.setdefault(id(array), (f"arrays/{len(arrays)}.npy", array))[0]

    names = {id(data): text for data, text in (elsewhere or {}).items()}
    parts = {"format": {"program": "Chance Lab", "format": FORMAT}}
    parts |= codec.encode(document, store, names)
    total, done = sum(array.nbytes for _, array in arrays.values()), 0
    texts = {name: json.dumps(part, indent=1, allow_nan=False) for name, part in parts.items()}
    if total > MAX_UNPACKED - MAX_JSON or sum(map(len, texts.values())) > MAX_JSON:
        raise InputError(tr("This is too large to save. Remove some of the pinned moments."))
    with atomic_write.replacing(path, like) as file, zipfile.ZipFile(file, "w") as archive:
        for name, text in texts.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.json"), text, zipfile.ZIP_DEFLATED, 1)
        for name, array in arrays.values():
            whole = np.ascontiguousarray(array)
            with archive.open(zipfile.ZipInfo(name), "w") as member:
                npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(whole))
                for chunk in _chunks(whole):
                    member.write(chunk)
                    progress((done := done + len(chunk)) / total)


def load(
    path: Path, progress: Progress = unwatched, elsewhere: Callable[[str], Data] | None = None
) -> Document:
    return Document(**load_parts(path, codec.field_types(Document), progress, elsewhere))


def load_parts(
    path: Path,
    names: Collection[str],
    progress: Progress = unwatched,
    elsewhere: Callable[[str], Data] | None = None,
) -> dict[str, Any]:
    """Some of a saved document's fields, leaving the rest unread.

    Only what is wrong with the file becomes an `InputError`. A fault of the lab's stays as it is.
    """
    with _explained(path):
        with _unpacking():
            archive = zipfile.ZipFile(path)
        with archive:
            return _Reader(archive, progress).parts(names, elsewhere)


def load_hand_in(archive: zipfile.ZipFile, name: str) -> tuple[Record, int | None]:
    """The record in an opened file, and the seed of the rows that its assignment was dealt."""
    with _explained(Path(name)):
        record: Record = _Reader(archive, unwatched).parts(["record"])["record"]
        # The rows come before the lessons, which would take far longer to read than to mark.
        with _unpacking(), archive.open("assignment.json") as member:
            start = member.read(_START)
            seed = _SEED.search(start) or _SEED.search(start + member.read(MAX_JSON))
        return record, int(seed[1]) if seed else None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _Refusal as error:
        raise InputError(error.reason(name=path.name)) from None
    except OSError as error:
        raise atomic_write.explain("open", path, error) from None
    except InputError as error:
        raise InputError(
            tr("“{name}” is damaged ({rstrip}).", name=path.name, rstrip=str(error).rstrip("."))
        ) from None


@contextmanager
def _unpacking() -> Iterator[None]:
    """Around the calls into zipfile, json and numpy alone, whose errors are all about the bytes."""
    try:
        yield
    except DAMAGE:
        raise _Refusal(Phrase("“{name}” is damaged, or is not a Chance Lab file.")) from None


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._arrays: dict[str, NDArray[Any]] = {}
        members = archive.infolist()
        self._total, self._done = sum(member.file_size for member in members), 0
        texts = sum(member.file_size for member in members if member.filename.endswith(".json"))
        if self._total > MAX_UNPACKED or texts > MAX_JSON:
            raise _Refusal(Phrase("“{name}” would unpack to more than any experiment can hold."))
        with _unpacking():
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members
            ):
                raise zipfile.BadZipFile
        header = codec.decode(dict[str, Any], self._json("format"))
        self._version = codec.decode(int, header.get("format"))
        if self._version < 1:
            raise InputError(tr("it gives no known format."))
        if self._version > FORMAT:
            newer = Phrase(
                "“{name}” was saved by a newer Chance Lab, in format {theirs}. This one reads format "
                "{ours}: update it to open the file."
            )
            raise _Refusal(partial(newer, theirs=self._version, ours=FORMAT))

    def parts(
        self, names: Collection[str], elsewhere: Callable[[str], Data] | None = None
    ) -> dict[str, Any]:
        types, fetch = codec.field_types(Document), codec.Fetch(self.array, elsewhere)
        return {name: codec.decode(types[name], self.member(name), fetch) for name in names}

    def member(self, name: str) -> Any:
        """In the present format."""
        content = self._json(name)
        if self._version == FORMAT:
            return content
        from chancelab_core.saving.migrations import migrate

        return migrate(name, content, self._version, FORMAT)

    def _json(self, name: str) -> Any:
        with _unpacking():
            return json.loads(self._archive.read(f"{name}.json"))

    def array(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            with _unpacking(), self._archive.open(name) as member:
                self._arrays[name] = self._read(member, self._archive.getinfo(name).file_size)
        return self._arrays[name]

    def _read(self, member: IO[bytes], size: int) -> NDArray[Any]:
        """Plain numbers only, so nothing is ever unpickled, and no more than the member holds."""
        npy.read_magic(member)
        shape, by_column, dtype = npy.read_array_header_1_0(member)
        wanted = np.prod(shape, dtype=float) * dtype.itemsize
        if by_column or not shape or dtype.kind not in "fib" or wanted != size - member.tell():
            raise zipfile.BadZipFile
        array = np.empty(shape, dtype)
        for chunk in _chunks(array):
            chunk[:] = member.read(len(chunk))
            self._done += len(chunk)
            self._progress(self._done / self._total)
        return frozen(array)


def _chunks(array: NDArray[Any]) -> list[memoryview]:
    whole = array.reshape(-1).view(np.uint8).data
    return [whole[start : start + _CHUNK] for start in range(0, len(whole), _CHUNK)]
