"""The table's columns with a tick for each feature, and why the others are left out."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from chancelab.style import theme
from chancelab.widgets.text import tip
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.support.translation import tr

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ColumnList(QTreeWidget):
    chosen = Signal(object)
    """The names of the ticked columns."""
    selected = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Features"))
        self.setHeaderLabels([tr("Column"), tr("What it is")])
        self.setRootIsDecorated(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setColumnWidth(0, theme.px(130))
        self.items: dict[str, QTreeWidgetItem] = {}
        self.itemChanged.connect(self._ticked)
        self.itemSelectionChanged.connect(self.selected)

    @property
    def selection(self) -> str | None:
        return next((name for name, item in self.items.items() if item.isSelected()), None)

    def show_plan(self, notes: dict[str, str], plan: Plan) -> None:
        self.blockSignals(True)
        if list(notes) != list(self.items):
            self.clear()
            self.items = {name: QTreeWidgetItem(self, [name, ""]) for name in notes}
        for name, item in self.items.items():
            item.setText(1, notes[name])
            item.setToolTip(0, tip(name))
            item.setToolTip(1, tip(notes[name]))
            item.setFont(0, theme.font(bold=name in (plan.label, plan.counts)))
            if name in (plan.label, plan.counts) or plan.probability:
                item.setData(0, Qt.ItemDataRole.CheckStateRole, None)
            else:
                item.setCheckState(0, _TICKED if name in plan.features else _UNTICKED)
        self.blockSignals(False)

    def _ticked(self) -> None:
        self.chosen.emit(
            tuple(n for n, item in self.items.items() if item.checkState(0) == _TICKED)
        )
