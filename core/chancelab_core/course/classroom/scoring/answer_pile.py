"""The class's answers to one written question, and the teacher's place among them."""

from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.register import Student


class AnswerPile:
    def __init__(self, marked: MarkedClass, question: Question) -> None:
        self.question = question
        self.students: list[Student] = []
        self.place = 0
        self._waiting: set[Student] = set()
        self._seen: list[Student] = []
        self._marked: MarkedClass | None = None
        self.follow(marked)
        self.place = next((at for at, one in enumerate(self.students) if one in self._waiting), 0)

    @property
    def student(self) -> Student:
        return self.students[self.place]

    @property
    def words(self) -> str:
        assert self.student.script
        return self.student.script.written[self.question.number]

    @property
    def left(self) -> int:
        """Nothing is left of a question that is worth nothing."""
        return len(self._waiting)

    def follow(self, marked: MarkedClass) -> None:
        """After a decision about the same students. Hiding names changes their order."""
        if marked is self._marked:
            return
        self._marked, question = marked, self.question
        present = self.student if self.students else None
        self._waiting = set(marked.to_score(question) if marked.points(question) else ())
        self.students = [
            one
            for one in marked.handed_in
            if one in self._waiting
            or one is present
            or (one.script and question.id in one.script.stamps)
        ]
        self.place = self.students.index(present) if present else 0

    def go_on(self) -> None:
        """To the next answer that has no score, which may be one that was skipped."""
        later = self.students[self.place + 1 :] + self.students[: self.place]
        if found := next((one for one in later if one in self._waiting), None):
            self._seen.append(self.student)
            self.place = self.students.index(found)

    def skip(self) -> None:
        self._seen.append(self.student)
        self.place = (self.place + 1) % len(self.students)

    def back(self) -> None:
        """To the answer that was on show before, or else to the one above."""
        before = self._seen.pop() if self._seen else None
        self.place = (
            self.students.index(before) if before in self.students else max(self.place - 1, 0)
        )


def piles(marked: MarkedClass) -> list[AnswerPile]:
    """For each written question that someone has answered."""
    every = (AnswerPile(marked, question) for question in marked.book.asked if question.written)
    return [pile for pile in every if pile.students]
