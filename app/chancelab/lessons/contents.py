"""The list of lessons, with how far each has got."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from chancelab.lessons.tile import Tile
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text
from chancelab_core.course.lessons import library, navigation, written_answers
from chancelab_core.document.document import Document
from chancelab_core.support.translation import tr


class Contents(QWidget):
    def __init__(
        self,
        document: Document,
        begin: Callable[[str], object],
        explore: Callable[[], object],
        hand_in: Callable[[], object],
    ) -> None:
        super().__init__()
        assignment, record = document.assignment, document.record
        self.tiles: dict[str, Tile] = {}
        unfinished = []
        for number, (key, lesson) in enumerate(library.lessons(assignment).items(), 1):
            steps = navigation.steps_finished(record, key, lesson)
            note = (
                tr("{sum} of {count}", sum=sum(steps), count=len(steps))
                if key in record.places
                else tr("{minutes} min", minutes=lesson.minutes)
            )
            tile = Tile("✓" if all(steps) else str(number), lesson.title(), note, all(steps))
            tile.setAccessibleName(
                tr("Lesson {number}: {title}", number=number, title=lesson.title)
            )
            tile.clicked.connect(partial(_call, begin, key))
            self.tiles[key] = tile
            unfinished += [] if all(steps) else [tile]
        self.explore = Button(tr("Explore freely"), explore)
        self.hand_in = Button(tr("Save to hand in"), hand_in, "primary")
        self.first_stop: QWidget = unfinished[0] if unfinished else self.explore
        self.title = Text(assignment.title if assignment else tr("Lessons"), "heading")
        self.note = Text(
            f"{record.student}: {written_answers.progress(document)}"
            if assignment
            else tr("Take them in any order. Your own experiment is kept safe meanwhile."),
            "muted",
        )
        told = [Text(assignment.instructions)] if assignment and assignment.instructions else []
        self.setLayout(
            column(
                column(self.title, self.note, spacing=2),
                *told,
                column(*self.tiles.values(), spacing=3),
                row(self.hand_in, self.explore, None, spacing=6),
            )
        )
        self.hand_in.setVisible(assignment is not None)


def _call(begin: Callable[[str], object], key: str, *_: object) -> None:
    begin(key)
