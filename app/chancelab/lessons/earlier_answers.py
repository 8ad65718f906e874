"""Answers that were saved under questions which the lab's lessons no longer ask."""

from itertools import groupby

from PySide6.QtWidgets import QDialog, QWidget

from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, row, scrolling, size_within_screen
from chancelab.widgets.text import Text
from chancelab_core.document.learner_record import EarlierAnswer
from chancelab_core.support.translation import tr


class EarlierAnswers(QDialog):
    def __init__(self, parent: QWidget, answers: list[EarlierAnswer]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Your answers to earlier lessons"))
        lines = []
        for title, group in groupby(answers, lambda one: one.lesson):
            lines.append(Text(title, "heading"))
            for one in group:
                first, latest = one.answer.first, one.answer.latest or ""
                changed = tr("{latest} (at first: {first})", latest=latest, first=first)
                given = latest if first in (None, latest) else changed
                lines += [Text(one.question), Text(given, "word")]
        close = Button(tr("Close"), self.accept)
        self.setLayout(column(scrolling(holder(column(*lines, None))), row(None, close), margin=12))
        size_within_screen(self, 560, 560)
