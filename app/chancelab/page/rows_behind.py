"""The rows behind a cell, a bin or a dot, to be read, sorted and copied."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button, Choice, Labelled
from chancelab.widgets.copying import copy_rows
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, row, size_within_screen
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.classifiers.model import Model
from chancelab_core.experiment.selected_rows import Selection
from chancelab_core.support.number_format import counted, grouped, in_full, plain
from chancelab_core.support.translation import shown, tr


class RowsGrid(Grid):
    """It shows numbers rounded, and copies them in full."""

    def __init__(self, selection: Selection, model: Model) -> None:
        super().__init__(tr("The rows"), choosable=True, row_height=24)
        self._selection, self._model, data = selection, model, selection.data
        self.names = [
            tr("Row") if data.truth else tr("Line"),
            *(phrases.input_name(feature.name) for feature in data.features),
            tr("Label") if data.truth else data.label,
            tr("Estimate p"),
        ]

    def show_selection(self, selection: Selection) -> None:
        self._selection = selection
        self.show_lazily(
            self.names,
            len(selection),
            lambda at: _cells(selection, at, _rounded, lambda p: phrases.estimate(self._model, p)),
        )
        self.clearSelection()
        self.scrollToTop()

    def copy(self) -> None:
        selection = self._selection
        copy_rows(
            self, self.names, len(selection), lambda at: _cells(selection, at, in_full, in_full)
        )


class RowsBehind(QDialog):
    def __init__(self, parent: QWidget, heading: str, selection: Selection, model: Model) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("The rows behind it – Chance Lab"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setModal(True)
        self._selection = selection
        self.heading, self.summary = Text(heading, "heading"), Text(_summary(selection), "muted")
        self.rows = RowsGrid(selection, model)
        self.rows.horizontalHeader().setSortIndicatorShown(True)
        self.rows.horizontalHeader().sectionClicked.connect(self._sort_by_header)
        self.sort = Choice(tr("Sort by"), dict(enumerate(self.rows.names)))
        self.sort.chosen.connect(lambda: self._show())
        self.descending = QCheckBox(tr("Highest first"))
        self.descending.clicked.connect(lambda: self._show())
        self.copy = Button(tr("Copy for a spreadsheet"), self.rows.copy)
        self.setLayout(
            column(
                column(self.heading, self.summary, spacing=2),
                (Box((self.rows, 1), least_width=300, spacing=0), 1),
                row(
                    Labelled(tr("Sort by"), self.sort),
                    self.descending,
                    None,
                    self.copy,
                    Button(tr("Close"), self.reject, "primary"),
                ),
                margin=14,
            )
        )
        size_within_screen(self, 860, min(240 + 28 * len(selection), 580))
        self.sort.show_value(0)
        self._show()
        self.rows.setFocus()

    def _sort_by_header(self, place: int) -> None:
        self.descending.setChecked(place == self.sort.value() and not self.descending.isChecked())
        self.sort.show_value(place)
        self._show()

    def _show(self) -> None:
        place, descending = self.sort.value(), self.descending.isChecked()
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.rows.horizontalHeader().setSortIndicator(place, order)
        self.rows.show_selection(self._selection.sorted_by(place, descending))


def _summary(selection: Selection) -> str:
    data, count = selection.data, len(selection)
    ones, one = grouped(selection.positives), phrases.outcomes(data)[1]
    if selection.rows is data.training:
        return counted(
            "{count} training row, {ones} with {one}.",
            "{count} training rows, {ones} with {one}.",
            count,
            ones=ones,
            one=one,
        )
    return counted(
        "{count} validation row, {ones} with {one}.",
        "{count} validation rows, {ones} with {one}.",
        count,
        ones=ones,
        one=one,
    )


def _rounded(value: float) -> str:
    return plain(value, 8)


def _cells(
    selection: Selection, at: int, number: Callable[[float], str], estimate: Callable[[float], str]
) -> list[str]:
    data, rows, place = selection.data, selection.rows, selection.places[at]
    values = (
        feature.levels[int(value)] if feature.levels else number(value)
        for feature, value in zip(data.features, rows.values[place].tolist(), strict=True)
    )
    label = shown(data.classes[int(rows.labels[place])])
    return [grouped(int(rows.lines[place])), *values, label, estimate(float(selection.p[place]))]
