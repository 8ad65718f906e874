"""A row of choices for each clue of the new case."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from chancelab.widgets.controls import Choice, Segmented
from chancelab.widgets.layout import column, holder, row
from chancelab.widgets.text import Text
from chancelab.wording.clue_tables import clue_name
from chancelab_core.counting.naive_bayes import Tally
from chancelab_core.support.translation import shown, tr

_AT_ONCE = 25


class ClueList(QWidget):
    observed = Signal(str, object)
    """A column's name, and its value or None."""
    unfinished = Signal()
    """There are more rows to build, so the clues should be shown again."""

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, Segmented | Choice] = {}
        self._rows: dict[tuple[str, tuple[str, ...]], QWidget] = {}
        self._list = column(spacing=3)
        self.setLayout(column(self._list, None))

    def show_clues(self, columns: Sequence[Tally], given: Mapping[str, str]) -> None:
        """Only new clues are built, and of very many a few at a time: the window must not stall."""
        wanted = {(tally.name, tally.values): tally for tally in columns}
        for key in [key for key in self._rows if key not in wanted]:
            old = self._rows.pop(key)
            self._list.removeWidget(old)
            old.hide()
            old.deleteLater()
            del self.controls[key[0]]
        missing = [(place, key) for place, key in enumerate(wanted) if key not in self._rows]
        for place, key in missing[:_AT_ONCE]:
            self._rows[key] = self._row(wanted[key])
            self._list.insertWidget(place, self._rows[key])
        if len(missing) > _AT_ONCE:
            QTimer.singleShot(20, self, self.unfinished.emit)
        for name, control in self.controls.items():
            control.show_value(given.get(name))

    def _row(self, tally: Tally) -> QWidget:
        values = sorted(tally.values, key=lambda value: value.casefold() != "yes")
        options = {value: shown(value) if value else tr("unknown") for value in (*values, None)}
        few = len(values) <= 3 and sum(map(len, values)) <= 22
        control = (Segmented if few else Choice)(shown(tally.name), options)
        control.chosen.connect(partial(self.observed.emit, tally.name))
        self.controls[tally.name] = control
        name = clue_name(tally.name)
        if tally.cuts:
            name = tr("{name}, in {count} ranges", name=name, count=len(values))
        return holder(row((Text(name), 1), control))
