"""Saving the report from the window, which goes on painting meanwhile."""

from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QWidget

from chancelab.report.content.pictures import Plotted, pictures
from chancelab.report.output import report_file
from chancelab.state.workbench import Workbench
from chancelab.widgets import file_targets
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import Phrase, tr

_DOING, _FAILURE = Phrase("Writing the report…"), Phrase("The report was not saved.")


def save_report(parent: QWidget, bench: Workbench, kind: str) -> Path | None:
    """Ask where, and write it as "HTML" or "PDF". The result is the file, if one was written."""
    suffix = f".{kind.lower()}"
    suggestion = (bench.path.absolute() if bench.path else Path("report")).with_suffix(suffix)
    document = bench.document
    earlier = report_file.recognises(document, kind.lower(), bench.path)
    path = file_targets.choose(
        parent, tr("Save the report"), f"{kind} (*{suffix})", suggestion, earlier
    )
    if path is None:
        return None

    def prepare(progress: Progress) -> list[Plotted]:
        report_file.format_of(path)
        return report_file.prepare(document, progress)

    plotted = attempt(parent, _DOING(), _FAILURE(), prepare)
    if plotted is None:
        return None
    charts = {}
    for name, picture in pictures(plotted):
        charts[name] = picture
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    return attempt(
        parent,
        _DOING(),
        _FAILURE(),
        lambda p: report_file.finish(document, charts, path, bench.path, p),
    )
