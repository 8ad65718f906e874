"""Reading a saved file for the window, with its slow figures ready before it is shown."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from chancelab.waiting import attempt
from chancelab_core import evaluation, storage
from chancelab_core.document import Document
from chancelab_core.progress import Progress, part


def load(parent: QWidget, path: Path) -> Document | None:
    def read(progress: Progress) -> Document:
        document = storage.load(path, part(progress, 0, 0.7))
        evaluation.prepared(document.experiment, part(progress, 0.7, 1))
        return document

    return attempt(parent, "Opening…", "The file was not opened, and nothing has changed.", read)
