"""Reading a saved file for the window, with its slow figures ready before it is shown."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from chancelab.waiting import attempt
from chancelab.workbench import Workbench
from chancelab_core import evaluation, storage
from chancelab_core.document import Document
from chancelab_core.progress import Progress, part


def open_file(parent: QWidget, bench: Workbench, path: Path) -> bool:
    stamp = storage.stamp(
        path
    )  # first, so that a change made meanwhile is noticed at the next save
    document = load(parent, lambda progress: storage.load(path, progress))
    if document:
        bench.open(document, path.absolute(), stamp)
    return document is not None


def load(parent: QWidget, read: Callable[[Progress], Document]) -> Document | None:
    def work(progress: Progress) -> Document:
        document = read(part(progress, 0, 0.7))
        evaluation.prepared(document.experiment, part(progress, 0.7, 1))
        return document

    return attempt(parent, "Opening…", "The file was not opened, and nothing has changed.", work)
