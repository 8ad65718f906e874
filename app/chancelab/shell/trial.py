"""A question as a student will meet it, in a lab of its own. Nothing done there is kept."""

from PySide6.QtWidgets import QDialog, QWidget

from chancelab.page import catalogue
from chancelab.shell.workspace import Workspace
from chancelab.state.workbench import Workbench
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row, size_within_screen
from chancelab.widgets.text import Text
from chancelab_core.document.document import Document
from chancelab_core.support.translation import tr


class Trial(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("As a student – Chance Lab"))
        size_within_screen(self, 1340, 700)
        self.bench = Workbench()
        self.workspace = Workspace(self.bench, next(iter(catalogue.pages())), True, self._save)
        self.about = Text(
            tr("This is one student’s view, on that student’s rows. Nothing is saved.")
        )
        self.back = Button(tr("Back to the question"), self.accept, "primary")
        foot = row((self.about, 1), self.back, margin=8)
        self.setLayout(column((self.workspace, 1), foot, spacing=0))
        self.workspace.show_mode(True)
        self.workspace.panel.mode_chosen.connect(self.workspace.show_mode)
        self.workspace.fold_panel(False)
        self.bench.open(document, None)

    def _save(self) -> bool:
        self.bench.said.emit(tr("A student would save here. A trial is not saved."))
        return False

    def done(self, result: int) -> None:
        self.bench.cancel()
        self.workspace.retire()
        super().done(result)


def try_out(parent: QWidget, document: Document) -> None:
    trial = Trial(parent, document)
    trial.exec()
    trial.deleteLater()
