"""The choices that belong to one column. They appear when it is selected."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem, QWidget

from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.controls import Choice, Labelled
from chancelab.widgets.layout import column
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.importing.choices.counts import could_count
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.fields import Field
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

MOST_VALUES = 50
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def with_counts(values: list[tuple[str, int]], plan: Plan) -> dict[str, str]:
    if plan.counts:  # these would count lines, not cases
        return {value: phrases.short(value) for value, _ in values[:MOST_VALUES]}
    return {value: f"{phrases.short(value)} ({grouped(n)})" for value, n in values[:MOST_VALUES]}


class ColumnChoices(QWidget):
    positives_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.title = Text(role="muted")
        self.kind = Choice(tr("Take the column as"))
        self.reference = Choice(tr("Reference category"))
        self.values = QTreeWidget()
        self.values.setAccessibleName(tr("The values that count as 1"))
        self.values.setHeaderHidden(True)
        self.values.setRootIsDecorated(False)
        self.values.setFrameShape(QFrame.Shape.NoFrame)
        self.values.setFixedHeight(theme.px(92))
        self.values.itemChanged.connect(self._ticked)
        self.items: dict[str, QTreeWidgetItem] = {}
        self._kind = Labelled(tr("Take as"), self.kind)
        self._reference = Labelled(tr("Reference"), self.reference)
        self._bar = Bar(self._kind, self._reference)
        self.setLayout(column(self.title, self._bar, self.values, spacing=4))

    def show_column(self, field: Field | None, plan: Plan) -> None:
        several = bool(field and field.name == plan.label and len(field.counts) > 2)
        kind = reference = False
        if field and field.name != plan.label and not (field.problem or plan.probability):
            kind = not field.column.levels
            reference = field.name in plan.features and (not kind or field.name in plan.categories)
            self._show_feature(field, plan)
        self._kind.setVisible(kind)
        self._reference.setVisible(reference)
        self._bar.setVisible(kind or reference)
        self.values.setVisible(several)
        if field is None:
            self.title.setText(tr("Select a column for its own choices."))
        elif several:
            self.title.setText(tr("Tick the values that count as 1."))
            self._show_values(field, plan)
        elif kind or reference:
            self.title.setText(tr("Choices for “{name}”", name=phrases.named(field.name)))
        else:
            nothing = tr("“{name}” has no choices of its own.", name=phrases.named(field.name))
            self.title.setText(field.problem or nothing)

    def _show_feature(self, field: Field, plan: Plan) -> None:
        kinds = {"number": tr("a number"), "categories": tr("categories")}
        self.kind.offer(kinds | ({"counts": tr("a count of cases")} if could_count(field) else {}))
        coded = "categories" if field.name in plan.categories else "number"
        self.kind.show_value("counts" if field.name == plan.counts else coded)
        self.reference.offer({None: tr("the commonest"), **with_counts(field.counts, plan)})
        self.reference.show_value(dict(plan.references).get(field.name))

    def _show_values(self, field: Field, plan: Plan) -> None:
        self.values.blockSignals(True)
        texts = with_counts(field.counts, plan)
        if texts != {value: item.text(0) for value, item in self.items.items()}:
            self.values.clear()
            self.items = {value: QTreeWidgetItem(self.values, [texts[value]]) for value in texts}
        for value, item in self.items.items():
            ticked = value != "0" if plan.above_zero else value in plan.positives
            item.setCheckState(0, _TICKED if ticked else _UNTICKED)
        self.values.blockSignals(False)

    def _ticked(self) -> None:
        ticked = (value for value, item in self.items.items() if item.checkState(0) == _TICKED)
        self.positives_chosen.emit(tuple(ticked))
