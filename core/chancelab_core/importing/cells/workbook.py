"""One sheet of an XLSX, XLS or ODS workbook, as records. `sheet_loader` does the loading."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from chancelab_core.data.table import place_of
from chancelab_core.importing.cells import sheet_loader
from chancelab_core.importing.cells.records import SAMPLE, Cells, Record, is_blank
from chancelab_core.importing.size_limits import MAX_COLUMNS, check_bytes
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import Phrase, tr

_MAX_CELLS = 20_000_000
# Loading may take this much memory, and more for each byte of a workbook that really is large.
_ALLOWANCE = 250_000_000
_PER_UNPACKED_BYTE, _PER_XLS_BYTE = 5, 25

_DAMAGED = Phrase(
    "This file is damaged, or is not an XLSX, XLS or ODS workbook. Open it in a spreadsheet "
    "program and save it again."
)
_OUT_OF_MEMORY = Phrase(
    "This workbook would take too much memory to load. The usual cause is a stray cell far "
    "beyond the table, on any sheet. Delete it, or copy the table into a new workbook, or save "
    "it as CSV."
)
_NOT_STARTED = Phrase(
    "The reader of workbooks could not be started. Save the table as CSV, and import that."
)
_REFUSALS = {
    sheet_loader.PASSWORD: Phrase("The workbook has a password. Save a copy without one."),
    sheet_loader.TOO_LARGE: _OUT_OF_MEMORY,
    sheet_loader.DAMAGED: _DAMAGED,
}


@contextmanager
def opened(path: Path, wanted: str | None, zipped: bool, progress: Progress) -> Iterator[Cells]:
    """The sheet of that name, or else the first visible one that is large enough for a table.

    Its records can be read until the block is left, which ends the loader's process.
    """
    size = _PER_UNPACKED_BYTE * _unpacked(path) if zipped else _PER_XLS_BYTE * path.stat().st_size
    loader = _Loader(progress)
    try:
        visible: dict[str, bool] = loader.ask((str(path.absolute()), _ALLOWANCE + size))
        name, height, end = loader.ask(_choices(visible, wanted))
        if end:
            _check_reach(name, end[0] + 1, end[1] + 1)
        notes = (tr("The table is the sheet “{name}”.", name=name),) if len(visible) > 1 else ()
        yield Cells(path.name, loader.records(), "", height, height, notes, tuple(visible), name)
    finally:
        loader.kill()


def _unpacked(path: Path) -> int:
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        raise InputError(_DAMAGED()) from None
    check_bytes(size, tr("Unpacked, the workbook"))
    return size


def _choices(visible: dict[str, bool], wanted: str | None) -> list[str]:
    names = list(visible)
    if wanted is None:
        return [name for name in names if visible[name]] or names
    place = place_of(wanted, names)
    if place is None:
        raise InputError(
            tr(
                "There is no sheet “{wanted}”. The workbook has: {items}.",
                wanted=wanted,
                items=", ".join(names),
            )
        )
    return [names[place]]


def _check_reach(sheet: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS + SAMPLE or columns > MAX_COLUMNS + SAMPLE or rows * columns > _MAX_CELLS:
        raise InputError(
            tr(
                "The sheet “{sheet}” has cells as far as row {rows} and column {columns}. The "
                "limits are {max_rows} rows, {max_columns} columns and {max_cells} cells. If the "
                "table is smaller, delete the stray cells beyond it.",
                sheet=sheet,
                rows=grouped(rows),
                columns=grouped(columns),
                max_rows=grouped(MAX_ROWS),
                max_columns=MAX_COLUMNS,
                max_cells=grouped(_MAX_CELLS),
            )
        )


class _Loader:
    """The lab's end of the pipes to a `sheet_loader` process."""

    def __init__(self, progress: Progress) -> None:
        script = [] if getattr(sys, "frozen", False) else ["-P", sheet_loader.__file__]
        try:
            self._process = subprocess.Popen(
                [sys.executable, *script, sheet_loader.FLAG],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # A bundle must find its libraries afresh, since it has put the user's path back.
                env={**os.environ, "PYINSTALLER_RESET_ENVIRONMENT": "1"},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError:
            raise InputError(_NOT_STARTED()) from None
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._progress, self._started = progress, False

    def ask(self, request: object) -> Any:
        with suppress(OSError):  # a loader that has ended is noticed when its reply is read
            pickle.dump(request, self._requests)
            self._requests.flush()
        return self._reply()

    def records(self) -> Iterator[Record]:
        while (block := self._reply()) is not None:
            yield from (record for record in block if not is_blank(record[1]))

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):
            self._requests.close()

    def _reply(self) -> Any:
        kind = sheet_loader.BUSY
        while kind == sheet_loader.BUSY:
            try:
                kind, value = pickle.load(self._replies)
            except (EOFError, pickle.UnpicklingError):
                raise InputError(_OUT_OF_MEMORY() if self._started else _NOT_STARTED()) from None
            self._started = True
            self._progress(0)
        if kind in _REFUSALS:
            raise InputError(_REFUSALS[kind]())
        return value
