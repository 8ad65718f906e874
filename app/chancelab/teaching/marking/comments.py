"""A comment on an answer, and the earlier comments that can be used again."""

from PySide6.QtCore import QModelIndex, QObject, QStringListModel, Qt, Signal, Slot
from PySide6.QtWidgets import QCompleter, QWidget

from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.numbers import Field
from chancelab_core.support.translation import tr


class Comments(QObject):
    given = Signal(str)
    forgotten = Signal(str)
    finished = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._kept: tuple[str, ...] | None = None
        self._model = QStringListModel(self)
        completer = QCompleter(self._model, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.field = Field(tr("Comment"))
        self.field.setPlaceholderText(tr("A comment, or the number of an earlier one"))
        self.field.setCompleter(completer)
        self.field.editingFinished.connect(self.finish_typing)
        self.field.returnPressed.connect(self.finished)
        self._shown = ""
        self.grid = Grid(tr("Your comments"), choosable=True, row_height=22)
        self.grid.horizontalHeader().hide()
        self.grid.clicked.connect(self._use)
        self.grid.activated.connect(self._use)
        self.forget = Button(tr("Take it off this list"), self._forget, "link")

    def show_comment(self, comment: str, kept: tuple[str, ...]) -> None:
        self._shown = comment
        self.field.setText(comment)
        if kept != self._kept:
            self._kept = kept
            self._model.setStringList(list(kept))
            self.grid.show_lazily(
                [""], len(kept), lambda at: [cell(f"{at + 1}   {kept[at]}", left=True)]
            )
        self.grid.show_choice(kept.index(comment) if comment in kept else None)
        self.forget.setVisible(comment in kept)

    @Slot()
    def finish_typing(self) -> None:
        numbered = {str(number): one for number, one in enumerate(self._kept or (), 1)}
        if (text := self.field.text().strip()) != self._shown:
            self.given.emit(numbered.get(text, text))

    @Slot(QModelIndex)
    def _use(self, index: QModelIndex) -> None:
        assert self._kept
        self.given.emit(self._kept[index.row()])
        self.finished.emit()

    def _forget(self) -> None:
        self.forgotten.emit(self._shown)
        self.finished.emit()
