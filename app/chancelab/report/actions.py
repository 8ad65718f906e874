"""What the Report menu does."""

from PySide6.QtWidgets import QWidget

from chancelab.report.content import exhibits
from chancelab.state.workbench import Workbench
from chancelab.widgets.keys import native_name
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.document import report_evidence


def pin_moment(window: QWidget, bench: Workbench) -> None:
    before = len(bench.document.moments)
    bench.note(report_evidence.pin)
    if len(bench.document.moments) > before:
        moment = bench.document.moments[-1]
        running = " The running batch is not part of it." if bench.job else ""
        bench.said.emit(
            f"Pinned moment {moment.number}: {exhibits.summary(moment)}.{running} "
            f"{native_name('report')} opens the report."
        )


def write_report(window: QWidget, bench: Workbench) -> None:
    from chancelab.report.editor.dialog import ReportDialog

    if bench.barred():  # its tables would give a prediction away
        return
    document = bench.document
    failure = "The report was not opened."
    if attempt(
        window, "Reading the moments…", failure, lambda p: report_evidence.prepare(document, p)
    ):
        dialog = ReportDialog(window, bench)
        dialog.left_for.connect(bench.page_wanted)
        dialog.show()
