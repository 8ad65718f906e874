"""How the rows are shared between training, validation and the final test."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from chancelab.style import theme
from chancelab.widgets.controls import Labelled
from chancelab.widgets.layout import row
from chancelab.widgets.numbers import Field, NumberField
from chancelab_core.importing.choices.partition import ALL_ROWS, Split, parse_split
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.support.limits import SEED
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr


class Sharing(QWidget):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, present: Split | None) -> None:
        super().__init__()
        self._present = None if present == ALL_ROWS else present
        self._typed_seed = ""
        self.all_rows = QCheckBox(tr("Train on all rows"))
        self.all_rows.setToolTip(
            tr("As textbooks do. No rows are then left to judge the model fairly.")
        )
        self.all_rows.setChecked(present == ALL_ROWS)
        self.split, self.seed = Field(tr("Split")), NumberField(SEED)
        self.split.setFixedWidth(theme.px(110))
        self._dealing = [
            Labelled(tr("Training / validation / sealed"), self.split),
            Labelled(tr("Seed"), self.seed),
        ]
        self.setLayout(row(self.all_rows, *self._dealing, spacing=16))
        self.all_rows.clicked.connect(self.changed)
        self.split.textEdited.connect(self.changed)
        self.seed.textEdited.connect(self._type_seed)
        self.seed.refused.connect(self._refuse_seed)

    def value(self) -> Split | None:
        """None leaves it to be guessed."""
        if self.all_rows.isChecked():
            return ALL_ROWS
        return parse_split(typed) if (typed := self.split.text().strip()) else self._present

    def show_plan(self, plan: Plan) -> None:
        self.setVisible(plan.split is not None)
        for control in self._dealing:
            control.setEnabled(not self.all_rows.isChecked())
        self.split.setPlaceholderText("/".join(plain(100 * share, 3) for share in plan.split or ()))
        self.seed.show_value(plan.seed)

    def _type_seed(self, text: str) -> None:
        self._typed_seed = text
        self.changed.emit()

    def _refuse_seed(self, problem: str) -> None:
        """The refused text stays beside its message, and the next change takes both away."""
        self.seed.setText(self._typed_seed)
        self.refused.emit(problem)
