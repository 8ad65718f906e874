"""What the Report menu does."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from chancelab.keys import native_name
from chancelab.report import exhibits
from chancelab.waiting import attempt
from chancelab.workbench import Workbench
from chancelab_core import evidence

if TYPE_CHECKING:
    from chancelab.window import MainWindow


def pin_moment(window: QWidget, bench: Workbench) -> None:
    before = len(bench.document.moments)
    bench.note(evidence.pinned)
    if len(bench.document.moments) > before:
        moment = bench.document.moments[-1]
        running = " The running batch is not part of it." if bench.job else ""
        bench.said.emit(
            f"Pinned moment {moment.number}: {exhibits.summary(moment)}.{running} "
            f"{native_name('report')} opens the report."
        )


def write_report(window: "MainWindow", bench: Workbench) -> None:
    from chancelab.report.dialog import ReportDialog

    if bench.barred():  # its tables would give a prediction away
        return
    document = bench.document
    failure = "The report was not opened."
    if attempt(window, "Reading the moments…", failure, lambda p: evidence.prepared(document, p)):
        dialog = ReportDialog(window, bench)
        dialog.left_for.connect(lambda page: window.desk.show_page(page))
        dialog.show()
