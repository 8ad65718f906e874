"""What each question is worth."""

from PySide6.QtCore import Slot

from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import POINTS, View, points_text
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column
from chancelab_core.course.classroom.questions import Question
from chancelab_core.support.translation import tr


class Points(View):
    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self.grid = Grid(tr("Points for each question"))
        self.grid.edited.connect(self._set)
        self.card = Card(
            "",
            (self.grid, 1),
            note=tr(
                "First answers count. A hint costs nothing, but an answer given after the lab "
                "showed it earns nothing. This is practice, not a secure exam."
            ),
        )
        self.setLayout(column(self.card))
        self.setFocusProxy(self.grid)

    def refresh(self) -> None:
        marked = self.marking.marked
        self.card.title.setText(tr("Points in all: {points}", points=points_text(marked.out_of)))
        header = [tr("Points"), tr("Question"), tr("Step"), tr("Who scores it")]
        self.grid.show_rows(header, [self._row(question) for question in marked.book.asked])
        self.advised.emit(
            tr("Click a question’s points to change them. 0 leaves the question out.")
        )

    def _row(self, question: Question) -> list[str]:
        marked = self.marking.marked
        counts = question in marked.counted
        if counts:
            who = tr("You") if question.written else tr("The lab")
        elif marked.points(question):
            who = tr("You: it counts once you score it")
        else:
            who = tr("Nobody: it is left out")
        waiting = not counts and marked.points(question)
        return [
            cell("" if waiting else points_text(marked.points(question)), editable=True),
            *(cell(t, left=True, faint=not counts) for t in (question.title, question.number, who)),
        ]

    @Slot(int, int, str)
    def _set(self, place: int, _: int, text: str) -> None:
        question = self.marking.marked.book.asked[place]
        self.marking.decide(lambda marked: marked.with_points(question, float(POINTS.parse(text))))
