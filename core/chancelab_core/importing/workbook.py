"""One sheet of an XLSX, XLS or ODS workbook, as records."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import BinaryIO
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from chancelab_core.errors import InputError
from chancelab_core.importing import extent
from chancelab_core.importing.bounds import check_bytes
from chancelab_core.importing.layout import Record, is_blank
from chancelab_core.progress import Cancelled, Progress
from chancelab_core.table import place_of


@dataclass(frozen=True)
class Sheet:
    name: str
    names: tuple[str, ...]
    """Of all the sheets in the workbook."""
    height: int
    """The rows from its first value to its last."""
    records: Iterator[Record]


def read(file: BinaryIO, wanted: str | None, zipped: bool, progress: Progress) -> Sheet:
    """The sheet of that name, or else the first visible one that is large enough for a table."""
    with _explained(), ExitStack() as stack:
        archive = stack.enter_context(ZipFile(file)) if zipped else None
        if archive:
            check_bytes(
                sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook"
            )
            if "content.xml" in archive.namelist():
                extent.check_ods(archive, progress)
                archive = None
        file.seek(0)
        book = stack.enter_context(CalamineWorkbook.from_filelike(file))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        choices = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            place = place_of(wanted, names)
            if place is None:
                raise InputError(
                    f"There is no sheet “{wanted}”. The workbook has: {', '.join(names)}."
                )
            choices = [names[place]]
        loaded = []
        for name in choices or names:
            if archive:
                extent.check_xlsx(archive, name, progress)
            loaded.append(book.get_sheet_by_name(name, load_merged_cells=False))
            if loaded[-1].height >= 8 and loaded[-1].width >= 2:
                break
        best = max(loaded, key=lambda sheet: (sheet.width >= 2, sheet.height))
        return Sheet(best.name, names, best.height, _records(best))


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    if sheet.end is None:
        return
    with _explained():
        for line, values in enumerate(sheet.iter_rows(), 1):
            row = list(map(_text, values))
            if not is_blank(row):
                yield line, row


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return str(value).replace("\0", "")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except BaseException:  # a panic in calamine is not an `Exception`
        raise InputError(
            "This file is damaged, or is not an XLSX, XLS or ODS workbook. "
            "Open it in a spreadsheet program and save it again."
        ) from None
