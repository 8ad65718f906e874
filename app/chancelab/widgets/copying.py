"""A table on the clipboard, ready for a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QApplication, QWidget

from chancelab.widgets.progress_dialog import attempt
from chancelab_core.saving.csv_export import as_text
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import tr

_NUMBER = re.compile(r"[+−-]?\d[\d,]*\.?\d*(e[+−-]?\d+)?")
_FRACTION = re.compile(r"\d+ ?/ ?\d+")


def copy_rows(
    parent: QWidget, header: Sequence[str], count: int, row: Callable[[int], Sequence[str]]
) -> None:
    def write(progress: Progress) -> str:
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(map(_for_a_spreadsheet, header))
        for place in range(count):
            progress(place / count)
            writer.writerow(map(_for_a_spreadsheet, row(place)))
        return text.getvalue()

    if text := attempt(parent, tr("Copying the table…"), tr("Nothing was copied."), write):
        QApplication.clipboard().setText(text)


def _for_a_spreadsheet(cell: str) -> str:
    if _NUMBER.fullmatch(cell):
        return cell.replace("−", "-").replace(",", "")
    return f"'{cell}" if _FRACTION.fullmatch(cell) else as_text(cell)  # 3/4 would become a date
