"""Where a table comes from, and reading it from there into columns."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from chancelab_core.importing import size_limits
from chancelab_core.importing.cells import opening
from chancelab_core.importing.columns.assembly import assemble
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.progress import Progress, never_back, part, unwatched
from chancelab_core.support.translation import tr

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".data", ".arff", ".xlsx", ".xlsm", ".xls", ".ods")


@dataclass(frozen=True)
class Origin:
    content: Path | str
    """A file, or pasted text."""
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    missing: tuple[str, ...] | None = None
    """The cells that mean "missing", beside the empty one. None is the usual list."""
    first_line: int | None = None
    """The line of the first row of data, if the user has named it."""

    def read(self, progress: Progress) -> Source:
        if isinstance(self.content, str):
            return read_text(
                self.content,
                progress=progress,
                decimal=self.decimal,
                missing=self.missing,
                first_line=self.first_line,
            )
        return read_file(
            self.content,
            sheet=self.sheet,
            encoding=self.encoding,
            decimal=self.decimal,
            missing=self.missing,
            first_line=self.first_line,
            progress=progress,
        )


def read_file(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    missing: Sequence[str] | None = None,
    first_line: int | None = None,
    progress: Progress = unwatched,
) -> Source:
    progress = never_back(progress)  # a workbook's loader reports 0 to show that it is alive
    start = part(progress, 0, 0.05)
    with opening.open_file(Path(path), sheet, encoding, first_line, start) as cells:
        return assemble(cells, decimal, missing, first_line, part(progress, 0.05, 1))


def read_text(
    text: str,
    name: str = "",
    progress: Progress = unwatched,
    *,
    decimal: str | None = None,
    missing: Sequence[str] | None = None,
    first_line: int | None = None,
) -> Source:
    """Cells copied from a spreadsheet, or any table of text."""
    size_limits.check_bytes(len(text), tr("The text"))
    content, name, progress = (
        text.encode(errors="replace"),
        name or tr("Pasted cells"),
        never_back(progress),
    )
    file, start = io.BytesIO(content), part(progress, 0, 0.05)
    with opening.open_bytes(name, file, len(content), "utf-8", first_line, start) as cells:
        pasted = replace(cells, encoding=None)
        return assemble(pasted, decimal, missing, first_line, part(progress, 0.05, 1))
