"""The cards for the report's prompts and for the skills to practise."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout

from chancelab.teaching import fields
from chancelab.widgets.cards import Card
from chancelab.widgets.layout import column
from chancelab.widgets.text import Text, literal
from chancelab_core.course.classroom import set_work
from chancelab_core.course.practice.progress import MASTERY
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.document.assignment import Assignment, prompts_of
from chancelab_core.document.report_prompts import PROMPTS
from chancelab_core.support.translation import tr


class PromptsCard(Card):
    changed = Signal()

    def __init__(self, earlier: Assignment | None) -> None:
        ticks = {key: QCheckBox(literal(words())) for key, words in PROMPTS.items()}
        own = fields.box(
            tr("Your own prompts"),
            tr("One on each line. They need no evidence."),
            "\n".join(set_work.own_prompts(earlier).values()) if earlier else "",
        )
        super().__init__(
            tr("The report’s prompts"),
            column(*ticks.values(), spacing=5),
            (fields.titled(own), 1),
            note=tr("Students answer these in their report."),
        )
        self.ticks, self.own, self._earlier = ticks, own, earlier
        for key, tick in ticks.items():
            tick.setChecked(key in prompts_of(earlier))
            tick.toggled.connect(self.changed)
        own.textChanged.connect(self.changed)

    def chosen(self) -> dict[str, str]:
        ticked = [key for key, tick in self.ticks.items() if tick.isChecked()]
        return set_work.prompts(ticked, self.own.toPlainText().splitlines(), self._earlier)


class PracticeCard(Card):
    def __init__(self, earlier: Assignment | None) -> None:
        ticks = {key: QCheckBox(literal(skill.title())) for key, skill in SKILLS.items()}
        subjects = list(dict.fromkeys(skill.subject() for skill in SKILLS.values()))
        grid = QGridLayout()
        for place, subject in enumerate(subjects):
            own = (tick for key, tick in ticks.items() if SKILLS[key].subject() == subject)
            listed = column(Text(subject, "accent"), *own, None, spacing=4)
            grid.addLayout(listed, *divmod(place, 2))
        note = tr("A skill is mastered by {count} right in a row, with no help.", count=MASTERY)
        super().__init__(tr("Skills to practise"), grid, None, note=note)
        self.ticks = ticks
        for key in set_work.skills(earlier):
            ticks[key].setChecked(True)

    def chosen(self) -> tuple[str, ...]:
        return tuple(key for key, tick in self.ticks.items() if tick.isChecked())
