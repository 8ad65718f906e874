"""A marked class with the teacher's work on it. Every decision makes a new one."""

import hashlib
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from chancelab_core.course.classroom.collecting.class_list import ClassList, Person
from chancelab_core.course.classroom.markbook import Markbook, Script
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.scoring.matching import Parcel
from chancelab_core.course.classroom.scoring.register import Student, students_of
from chancelab_core.course.classroom.scoring.teacher_work import (
    NOBODY,
    Judgement,
    StudentWork,
    TeacherWork,
)
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr

_NO_WORK, _NO_JUDGEMENT = StudentWork(), Judgement()


@dataclass(frozen=True)
class Score:
    """For one answer, or for a whole hand-in."""

    points: float | None
    """None until the teacher has scored the writing, and for a student who has not handed in."""
    out_of: float
    comment: str = ""
    by_teacher: bool = False
    changed: bool = False
    """The work is no longer what the teacher scored, and needs another look."""

    @property
    def final(self) -> float | None:
        """What may go into a gradebook."""
        return None if self.changed else self.points


@dataclass(frozen=True, eq=False)
class MarkedClass:
    book: Markbook
    roll: ClassList | None
    work: TeacherWork
    students: list[Student]

    @classmethod
    def of(cls, book: Markbook, roll: ClassList | None, work: TeacherWork | None = None) -> Self:
        work = work or TeacherWork(book.assignment.id)
        return cls(book, roll, work, students_of(book, roll, work))

    # Who

    @property
    def in_order(self) -> list[Student]:
        """With names hidden, in an order that says nothing of them."""
        return self._shuffled if self.work.hide_names else self.students

    @property
    def handed_in(self) -> list[Student]:
        return [student for student in self.in_order if student.script]

    @property
    def missing(self) -> list[Student]:
        """Those with no hand-in, whether or not they sent some other file."""
        return [student for student in self.students if not student.script]

    @property
    def doubts(self) -> list[Parcel]:
        return [parcel for one in self.students for parcel in one.parcels if parcel.doubtful]

    def arrivals_since(self, earlier: "MarkedClass") -> tuple[int, int]:
        """How many students' hand-ins are new, and how many have other answers."""
        stamps = {
            key: one.script.stamp
            for one in earlier.students
            if one.script
            for key in (one.key, *one.known_as)
        }
        pairs = [
            (
                next((stamps[k] for k in (one.key, *one.known_as) if k in stamps), ""),
                one.script.stamp,
            )
            for one in self.students
            if one.script
        ]
        return sum(not was for was, _ in pairs), sum(was not in ("", now) for was, now in pairs)

    def candidates(self, parcel: Parcel) -> list[Person]:
        """Whose it may be, the likeliest first."""
        return self.roll.resembling(parcel.names) if self.roll else []

    def label(self, student: Student) -> str:
        """The student's name, unless names are hidden."""
        if not self.work.hide_names:
            return student.name
        return tr("Student {number}", number=self._numbers[student.key])

    @cached_property
    def _shuffled(self) -> list[Student]:
        def ticket(student: Student) -> bytes:
            return hashlib.sha256(ascii((self.work.assignment, student.key)).encode()).digest()

        return sorted(self.students, key=ticket)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {student.key: number for number, student in enumerate(self._shuffled, 1)}

    # Scores

    def points(self, question: Question) -> float:
        """What it is worth, once it counts."""
        return self.work.points.get(question.id, 1.0)

    @cached_property
    def counted(self) -> list[Question]:
        """A written question counts, for everyone, once it has been given points or a score."""
        begun = set(self.work.points) | {
            question
            for one in self.work.students.values()
            for question, judgement in one.answers.items()
            if judgement.points is not None
        }
        return [q for q in self.book.asked if self.points(q) and (not q.written or q.id in begun)]

    @cached_property
    def out_of(self) -> float:
        return math.fsum(map(self.points, self.counted))

    def score(self, student: Student, question: Question) -> Score:
        script, worth = student.script, self.points(question)
        judgement = self._work_on(student).answers.get(question.id, _NO_JUDGEMENT)
        if judgement.points is None:
            return Score(_earned(script, question, worth), worth, judgement.comment)
        points = judgement.points * worth / (judgement.out_of or 1)
        return Score(
            points, worth, judgement.comment, True, judgement.stamp != _stamp(script, question)
        )

    def total(self, student: Student) -> Score:
        overall, script = self._work_on(student).overall, student.script
        if overall.points is not None:
            changed = (overall.stamp, overall.out_of) != (
                script.stamp if script else "",
                self.out_of,
            )
            return Score(overall.points, self.out_of, overall.comment, True, changed)
        judged, points, changed = self._work_on(student).answers, [], False
        for question in self.counted:
            if question.id in judged:
                score = self.score(student, question)
                points.append(score.points)
                changed |= score.changed
            else:
                points.append(_earned(script, question, self.points(question)))
        known = [one for one in points if one is not None]
        total = round(math.fsum(known), 9) if script and len(known) == len(points) else None
        return Score(total, self.out_of, overall.comment, changed=changed)

    def to_score(self, question: Question) -> list[Student]:
        """Those whose answer has no score yet, or has changed since it was given one."""
        return [one for one in self.handed_in if self.score(one, question).final is None]

    def _work_on(self, student: Student) -> StudentWork:
        return self.work.students.get(student.key, _NO_WORK)

    # The teacher's decisions

    def with_work(self, **changes: Any) -> Self:
        """For what has no method of its own, such as `hide_names`."""
        return replace(self, work=replace(self.work, **changes))

    def with_points(self, question: Question, points: float) -> Self:
        return self.with_work(points=self.work.points | {question.id: points})

    def with_score(self, student: Student, question: Question, points: float | None) -> Self:
        """For writing, or in place of the lab's mark. None takes it back."""
        worth, stamp = self.points(question), _stamp(student.script, question)
        _check_score(points, worth)
        return self._judged(student, question, points=points, stamp=stamp, out_of=worth)

    def with_total(self, student: Student, points: float | None) -> Self:
        """In place of the sum, even for a student who handed in on paper. None takes it back."""
        stamp = student.script.stamp if student.script else ""
        _check_score(points, self.out_of)
        return self._judged(student, None, points=points, stamp=stamp, out_of=self.out_of)

    def with_comment(self, student: Student, question: Question | None, comment: str) -> Self:
        """On one answer, or on the whole hand-in."""
        return self._judged(student, question, comment=comment.strip())

    def keeping(self, comment: str) -> Self:
        """To be used again."""
        kept = dict.fromkeys(filter(None, (*self.work.comments, comment.strip())))
        return self.with_work(comments=tuple(kept))

    def with_match(self, parcel: Parcel, person: Person | None) -> Self:
        """None says that the sender is not in the class list."""
        settled = dict.fromkeys(parcel.keys, person.key if person else NOBODY)
        students = dict(self.work.students)
        for one in self.students:  # scores and comments go with the hand-in, not with its old line
            if one.person and one.key in students and one.script in parcel.scripts:
                known_as = tuple(k for k in students[one.key].known_as if k != one.person.key)
                students[one.key] = replace(students[one.key], known_as=known_as)
        work = replace(self.work, matches=self.work.matches | settled, students=students)
        return self.of(self.book, self.roll, work)

    def with_choice(self, student: Student, script: Script) -> Self:
        """Of the file that counts."""
        return self.of(self.book, self.roll, self._with_student(student, chosen=script.stamp).work)

    def _judged(self, student: Student, question: Question | None, **changes: Any) -> Self:
        so_far = self._work_on(student)
        if question is None:
            return self._with_student(student, overall=replace(so_far.overall, **changes))
        judgement = replace(so_far.answers.get(question.id, _NO_JUDGEMENT), **changes)
        return self._with_student(student, answers=so_far.answers | {question.id: judgement})

    def _with_student(self, student: Student, **changes: Any) -> Self:
        so_far = self._work_on(student)
        known_as = tuple(dict.fromkeys([*so_far.known_as, *student.known_as]))
        one = replace(so_far, known_as=known_as, **changes)
        return self.with_work(students=self.work.students | {student.key: one})


def _check_score(points: float | None, most: float) -> None:
    if points is not None and not 0 <= points <= most:
        raise InputError(tr("Give a score from 0 to {most}.", most=plain(most)))


def _stamp(script: Script | None, question: Question) -> str:
    return script.stamps.get(question.id, "") if script else ""


def _earned(script: Script | None, question: Question, worth: float) -> float | None:
    """What the lab gives by itself. Writing waits for the teacher, unless there is none."""
    if script is None or (question.written and question.id in script.stamps):
        return None
    mark = script.marks.get(question.number)
    return worth if mark and mark.right and not mark.given_away else 0.0
