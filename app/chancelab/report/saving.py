"""Saving the report from the window, which goes on painting meanwhile."""

from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QWidget

from chancelab import targets
from chancelab.report import writing
from chancelab.report.pictures import Plotted, pictures
from chancelab.waiting import attempt
from chancelab.workbench import Workbench
from chancelab_core.progress import Progress

_DOING, _FAILURE = "Writing the report…", "The report was not saved."


def save_report(parent: QWidget, bench: Workbench, kind: str) -> Path | None:
    """Ask where, and write it as "HTML" or "PDF". The result is the file, if one was written."""
    suffix = f".{kind.lower()}"
    suggestion = (bench.path.absolute() if bench.path else Path("report")).with_suffix(suffix)
    document = bench.document
    earlier = writing.recognises(document, kind.lower())
    path = targets.choose(parent, "Save the report", f"{kind} (*{suffix})", suggestion, earlier)
    if path is None:
        return None

    def prepare(progress: Progress) -> list[Plotted]:
        writing.format_of(path)
        return writing.prepare(document, progress)

    plotted = attempt(parent, _DOING, _FAILURE, prepare)
    if plotted is None:
        return None
    charts = {}
    for name, picture in pictures(plotted):
        charts[name] = picture
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    return attempt(parent, _DOING, _FAILURE, lambda p: writing.finish(document, charts, path, p))
