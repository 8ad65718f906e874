"""Printing a worksheet from the window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from chancelab.report.content.blocks import Block
from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs, file_targets
from chancelab.widgets.progress_dialog import attempt, succeeds
from chancelab.worksheet import sheets, snapshots
from chancelab_core.course.classroom import assigning, on_paper
from chancelab_core.support.translation import Phrase, tr

_DOING, _FAILURE = Phrase("Writing the worksheet…"), Phrase("The worksheet was not saved.")


def print_worksheet(window: QWidget, bench: Workbench) -> None:
    kinds = tr("{experiments};;All files (*)", experiments=file_targets.EXPERIMENTS)
    source = dialogs.file_to_open(window, tr("The assignment to print"), kinds, bench.path)
    assignment = source and attempt(
        window, tr("Opening…"), _FAILURE(), lambda _: assigning.load(source)
    )
    if not source or not assignment:
        return
    name = dialogs.ask_for_text(
        window, tr("For which student? Leave it empty for one sheet that suits anyone.")
    )
    if name is None:
        return
    paper = attempt(
        window, _DOING(), _FAILURE(), lambda p: on_paper.paper(assignment, name.strip(), p)
    )
    path = paper and _target(window, source.with_suffix(".pdf"))
    if not paper or not path or (exhibits := _drawn(window, paper)) is None:
        return
    if succeeds(window, _DOING(), _FAILURE(), lambda p: sheets.write(paper, exhibits, path, p)):
        key = sheets.key_path(path)
        bench.said.emit(tr("Saved {name}, and its key as {key}.", name=path.name, key=key.name))


def _target(window: QWidget, suggestion: Path) -> Path | None:
    kinds = "PDF (*.pdf);;HTML (*.html)"
    path = file_targets.choose(
        window, tr("Save the worksheet"), kinds, suggestion, sheets.recognises
    )
    key = path and attempt(window, _DOING(), _FAILURE(), lambda _: sheets.key_path(path))
    return path if key and file_targets.may_write(window, key, sheets.recognises) else None


def _drawn(window: QWidget, paper: on_paper.Paper) -> list[list[Block]] | None:
    """Pages need the window's thread, so it is given back between them. None if cancelled."""
    bar = QProgressDialog(_DOING(), tr("Cancel"), 0, len(paper.questions), window)
    bar.setWindowTitle("Chance Lab")
    bar.setWindowModality(Qt.WindowModality.WindowModal)
    bar.setMinimumDuration(0)
    exhibits: list[list[Block]] = []
    try:
        for question in paper.questions:
            bar.setValue(len(exhibits))
            if bar.wasCanceled():
                return None
            exhibits.append(snapshots.exhibits(question))
    finally:
        bar.reset()
        bar.deleteLater()
    return exhibits
