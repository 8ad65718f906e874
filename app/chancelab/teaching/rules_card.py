"""The settings that an assignment fixes, and the controls that it hides."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout

from chancelab.widgets.cards import Card
from chancelab.widgets.layout import column
from chancelab.widgets.numbers import NumberField
from chancelab.widgets.text import Text, tip
from chancelab_core.course.classroom.correcting import WHY_SETTINGS_STAY
from chancelab_core.document.assignment import FIXABLE, HIDEABLE, Assignment
from chancelab_core.support.translation import tr


class RulesCard(Card):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, earlier: Assignment | None) -> None:
        grid = QGridLayout()
        hidden = {name: QCheckBox(control.words()) for name, control in HIDEABLE.items()}
        super().__init__(
            tr("Fixed settings"),
            grid,
            Text(tr("Hidden controls"), "title"),
            column(*hidden.values(), spacing=3),
            None,
            note=WHY_SETTINGS_STAY() if earlier else tr("A step that needs one still gets it."),
        )
        self.hidden = hidden
        self.values = earlier.settings if earlier else {}
        self.fixed = {
            name: NumberField(one.range, 80, empty=tr("free")) for name, one in FIXABLE.items()
        }
        grid.setVerticalSpacing(2)
        for place, (name, field) in enumerate(self.fixed.items()):
            field.show_value(self.values.get(name))
            field.entered.connect(partial(self._fix, name))
            field.refused.connect(self.refused)
            field.textEdited.connect(self.changed)
            if earlier:
                field.setEnabled(False)
                field.setToolTip(tip(WHY_SETTINGS_STAY()))
            grid.addWidget(Text(FIXABLE[name].label), place, 0)
            grid.addWidget(field, place, 1)
        for name in earlier.hidden if earlier else ():
            hidden[name].setChecked(True)

    def _fix(self, name: str, value: float | None) -> None:
        self.fixed[name].show_value(value)
        self.values.pop(name, None)
        if value is not None:
            self.values[name] = value
        self.changed.emit()

    def chosen_to_hide(self) -> tuple[str, ...]:
        return tuple(name for name, box in self.hidden.items() if box.isChecked())
