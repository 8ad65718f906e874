"""Every skill at a glance, with how near it is to being mastered."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from chancelab.practice.pips import PITCH, paint_pips, streak_words
from chancelab.style import theme
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, row, scrolling
from chancelab.widgets.text import Text, announce, literal
from chancelab_core.course.practice import progress
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.document.learner_record import Record
from chancelab_core.support.translation import tr

_COLUMNS = 3


class SkillButton(QAbstractButton):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.streak = title, 0
        self.setText(literal(title))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(theme.px(30))

    def show_streak(self, streak: int) -> None:
        self.streak = streak
        self.setAccessibleDescription(streak_words(streak))
        self.update()

    def sizeHint(self) -> QSize:
        words = QFontMetrics(theme.font(14)).horizontalAdvance(f"{self.title} ✓")
        return QSize(words + theme.px(PITCH * progress.MASTERY + 20), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        mastered = self.streak >= progress.MASTERY
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ring = QPen(theme.colour("ink"), 1, Qt.PenStyle.DashLine)
            painter.setPen(ring if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(
                theme.colour("wash" if self.underMouse() or self.hasFocus() else "card")
            )
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            inner = self.rect().adjusted(theme.px(6), 0, -theme.px(4), 0)
            painter.setFont(theme.font(14))
            painter.setPen(theme.colour("good" if mastered else "ink"))
            words = f"{self.title} ✓" if mastered else self.title
            painter.drawText(inner, Qt.AlignmentFlag.AlignVCenter, words)
            paint_pips(painter, inner, self.streak)


class MasteryView(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.total = Text(role="heading")
        self.mix = Button(tr("Practise a mix of what I have not mastered"), role="primary")
        self.leave = Button(tr("Close"))
        self.skills = {key: SkillButton(skill.title()) for key, skill in SKILLS.items()}
        for key, button in self.skills.items():
            button.clicked.connect(partial(self._choose, key))
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        for place, (subject, keys) in enumerate(groupby(SKILLS, lambda key: SKILLS[key].subject)):
            title = Text(subject(), "accent")
            title.setContentsMargins(theme.px(6), 0, 0, theme.px(4))
            buttons = [self.skills[key] for key in keys]
            card = Box(title, *buttons, None, least_width=270, spacing=0)
            card.setAccessibleName(subject())
            grid.addWidget(card, *divmod(place, _COLUMNS))
        rule = tr(
            "Choose a skill. To master it, get {needed} problems in a row right first time, with no help.",
            needed=progress.MASTERY,
        )
        self.setLayout(
            column(
                column(self.total, Text(rule, "muted"), spacing=2),
                (scrolling(holder(grid)), 1),
                row(self.mix, None, self.leave),
                margin=16,
                spacing=12,
            )
        )

    def present(self, record: Record, last: str) -> None:
        """The keyboard goes to the skill last practised, or else to the first that is not mastered."""
        for key, button in self.skills.items():
            button.show_streak(progress.streak(record, key))
        left = [key for key in SKILLS if not progress.is_mastered(record, key)]
        self.total.setText(
            tr(
                "Skills mastered: {count} of {total}",
                count=len(SKILLS) - len(left),
                total=len(SKILLS),
            )
        )
        self.mix.disable_because("" if left else tr("You have mastered every skill."))
        self.skills.get(last or next(iter(left), ""), self.leave).setFocus()
        announce(self, self.total.text())

    def _choose(self, key: str, *_: object) -> None:
        self.chosen.emit(key)
