"""Times the report, and the longest that the window stands still while one is written."""

import gc
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from PySide6.QtGui import QAction

from chancelab_core.experiment.settings import Settings

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the product sets it, before numpy loads

import stalls
import tables
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from chancelab.report.editor.dialog import ReportDialog
from chancelab.shell import application
from chancelab.widgets import dialogs
from chancelab_core.document import report_edits
from chancelab_core.document.document import Document
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment


def story(start: Experiment) -> Document:
    trained = start.trained(100)
    document = Document(results.prepare(trained.set(Settings.threshold.to(0.2))))
    for experiment in (start, trained, trained.set(Settings.threshold.to(0.3))):
        document = report_edits.pin(document, experiment)
    return document


def timed(act: Callable[[], object]) -> tuple[float, float]:
    """The milliseconds that it takes, and the most that pass with no event handled."""
    longest, total = stalls.longest_and_total(act, QApplication.processEvents)
    return total, longest


def measure(name: str, document: Document, folder: Path) -> list[tuple[str, float, None, str]]:
    window = application.new_window()
    window.bench.open(document, None)
    window.show()
    QApplication.processEvents()
    actions = {one.text().replace("&", ""): one for one in window.menuBar().findChildren(QAction)}
    times = {
        "pin a moment": timed(actions["Pin this moment"].trigger),
        "open the report": timed(actions["Write the report…"].trigger),
    }
    dialog = window.findChild(ReportDialog)
    times["next prompt"] = timed(dialog.next.click)
    for kind, button in (("html", dialog.html), ("pdf", dialog.pdf)):
        (folder / f"report.{kind}").unlink(missing_ok=True)
        with patch.object(dialogs, "file_to_write", return_value=folder / f"report.{kind}"):
            times[f"save as {kind.upper()}"] = timed(button.click)
    dialog.close()
    window.shut_down()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return [
        (f"{what}, {name}{which}", value, None, "ms")
        for what, both in times.items()
        for which, value in zip(("", ": longest stall"), both, strict=True)
    ]


def run(quick: bool) -> list[tuple[str, float, float | None, str]]:
    application.headless()
    sizes = [(100_000, 10)] if quick else [(100_000, 10), (1_000_000, 10), (1_000_000, 50)]
    interval = sys.getswitchinterval()
    gc.disable()  # these two are as in the window
    sys.setswitchinterval(0.0005)
    try:
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, CHANCELAB_HOME=folder):
            results = measure("64 rows", story(Experiment.start()), Path(folder))
            for count, features in sizes:
                document = story(
                    Experiment.start(tables.data(count, features)).set(Settings.bins.to(100))
                )
                results += measure(f"{count:,} × {features}", document, Path(folder))
                gc.collect()
    finally:
        gc.enable()
        sys.setswitchinterval(interval)
    return [*results]
