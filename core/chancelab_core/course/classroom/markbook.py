"""Hand-ins as they have been marked, before the teacher has had a say."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from chancelab_core.course.classroom.collecting.senders import Sender
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.lessons.navigation import WORKING
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import name_key


@dataclass(frozen=True, slots=True)
class Mark:
    given: str
    key: str
    right: bool
    hints: int
    seen: bool = False
    """The figure that was asked for had been on show."""

    @property
    def given_away(self) -> bool:
        return self.seen or self.hints >= WORKING


@dataclass(frozen=True)
class Script:
    """One hand-in, marked. Its questions go by their numbers."""

    student: str
    """The name inside the file."""
    file: str
    seed: int
    marks: dict[str, Mark]
    """For each question that was answered."""
    written: dict[str, str]
    flag: str = ""
    sender: Sender | None = None
    stamps: dict[str, str] = field(default_factory=dict)
    """For each answer, by its question's id, a text that changes when the answer does."""
    foreign_seed: int | None = None
    """Of the rows inside the file, if they are not those that its name gives."""
    sample: str = ""
    """What looks at this name's own rows are recorded under."""
    looked_at: frozenset[str] = frozenset()

    @cached_property
    def stamp(self) -> str:
        """The same for two files with the same name and answers, whatever they are called."""
        return stamp_of(f"{name_key(self.student)} {sorted(self.stamps.items())}")

    @property
    def right(self) -> int:
        return sum(mark.right for mark in self.marks.values())

    @property
    def unaided(self) -> int:
        return sum(mark.right and not (mark.hints or mark.seen) for mark in self.marks.values())

    def helped(self, level: int) -> int:
        """The questions answered after the hint alone (1), or after the working (2)."""
        return sum(mark.hints == level for mark in self.marks.values())


@dataclass(frozen=True)
class Unmarked:
    file: str
    reason: str
    sender: Sender | None = None


@dataclass(frozen=True)
class Tally:
    question: Question
    wrong: int
    blank: int
    right: int
    commonest: str
    """The wrong answer given most often, if more than one student gave it."""


@dataclass(frozen=True, eq=False)
class Markbook:
    assignment: Assignment
    asked: list[Question]
    scripts: list[Script]
    unmarked: list[Unmarked]

    @cached_property
    def questions(self) -> list[Question]:
        """Those that have a key."""
        return [question for question in self.asked if not question.written]

    @cached_property
    def prompts(self) -> dict[str, str]:
        """The written questions, by number."""
        return {question.number: question.title for question in self.asked if question.written}

    def most_missed(self, scripts: Sequence[Script] | None = None) -> list[Tally]:
        """Every question, from the one most often answered wrongly in these hand-ins, or in all."""
        tallies = (
            self._tally(q, self.scripts if scripts is None else scripts) for q in self.questions
        )
        return sorted(tallies, key=lambda t: (-t.wrong, -t.blank))

    def _tally(self, question: Question, scripts: Sequence[Script]) -> Tally:
        assert question.item
        marks = [s.marks[question.number] for s in scripts if question.number in s.marks]
        wrong = Counter(mark.given for mark in marks if not mark.right)
        commonest = next((text for text, count in wrong.most_common(1) if count > 1), "")
        if choice := question.item.step.lettered.get(commonest):
            commonest += f": {question.item.scene(self.assignment).say_plainly(choice.text)}"
        blank = len(scripts) - len(marks)
        return Tally(question, wrong.total(), blank, len(marks) - wrong.total(), commonest)


def stamp_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
