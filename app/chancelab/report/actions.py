"""What the Report menu does."""

from PySide6.QtWidgets import QWidget

from chancelab.report.content import exhibits
from chancelab.state.workbench import Workbench
from chancelab.widgets.keys import native_name
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.document import report_edits, report_evidence
from chancelab_core.support.translation import tr


def pin_moment(window: QWidget, bench: Workbench) -> None:
    before = len(bench.document.moments)
    bench.note(report_edits.pin)
    if len(bench.document.moments) > before:
        moment = bench.document.moments[-1]
        running = " " + tr("The running batch is not part of it.") if bench.job else ""
        bench.said.emit(
            tr(
                "Pinned moment {number}: {summary}.{running} {key} opens the report.",
                number=moment.number,
                summary=exhibits.summary(moment),
                running=running,
                key=native_name("report"),
            )
        )


def write_report(window: QWidget, bench: Workbench) -> None:
    from chancelab.report.editor.dialog import ReportDialog

    if bench.barred():  # its tables would give a prediction away
        return
    document = bench.document
    failure = tr("The report was not opened.")
    if attempt(
        window, tr("Reading the moments…"), failure, lambda p: report_evidence.prepare(document, p)
    ):
        dialog = ReportDialog(window, bench)
        dialog.left_for.connect(bench.page_wanted)
        dialog.show()
