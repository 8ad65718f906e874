"""Reading a saved file for the window, with its slow figures ready before it is shown."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from chancelab.state.workbench import Workbench
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.document.document import Document
from chancelab_core.experiment import results
from chancelab_core.saving import chancelab_file
from chancelab_core.support.progress import Progress, part
from chancelab_core.support.translation import tr


def open_file(parent: QWidget, bench: Workbench, path: Path) -> bool:
    stamp = chancelab_file.stamp(
        path
    )  # first, so that a change made meanwhile is noticed at the next save
    document = load(parent, lambda progress: chancelab_file.load(path, progress))
    if document:
        bench.open(document, path.absolute(), stamp)
    return document is not None


def load(parent: QWidget, read: Callable[[Progress], Document]) -> Document | None:
    def work(progress: Progress) -> Document:
        document = read(part(progress, 0, 0.7))
        results.prepare(document.experiment, part(progress, 0.7, 1))
        return document

    return attempt(
        parent, tr("Opening…"), tr("The file was not opened, and nothing has changed."), work
    )
