"""Marking hand-ins. Only names and answers are taken from them; every key is worked out afresh."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.classroom.class_scenes import ClassScenes
from chancelab_core.course.classroom.collecting import download
from chancelab_core.course.classroom.collecting.download import printable
from chancelab_core.course.classroom.collecting.senders import Sender, senders_of
from chancelab_core.course.classroom.questions import Question, questions_of
from chancelab_core.course.lessons import answer_check, written_answers
from chancelab_core.course.lessons.navigation import WORKING
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.lessons.written_answers import Item
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import Answer, name_key
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, never_back, unwatched
from chancelab_core.support.translation import tr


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
        return _stamp(f"{name_key(self.student)} {sorted(self.stamps.items())}")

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


def questions(assignment: Assignment) -> list[Item]:
    return [item for item in written_answers.items(assignment) if item.step.marked]


def mark_folder(
    assignment: Assignment,
    source: Path,
    progress: Progress = unwatched,
    teachers_own: Collection[Path] = (),
) -> Markbook:
    """Of a folder or a zip. A file that cannot be marked is listed, unless it is the teacher's."""
    marker = _Marker(assignment)
    results: list[Script | Unmarked] = []
    trails = []
    for found in download.files_in(source, never_back(progress), teachers_own):
        try:
            if found.archive is None:
                raise InputError(found.problem)
            results.append(marker.mark(found.archive, found.file))
        except InputError as error:
            if found.teachers_own:
                continue
            results.append(Unmarked(found.file, printable(str(error))))
        trails.append(found.trail)
    results = [replace(one, sender=by) for one, by in zip(results, senders_of(trails), strict=True)]
    scripts = [one for one in results if isinstance(one, Script)]
    names = Counter(name_key(script.student) for script in scripts)
    flagged = [
        replace(script, flag=tr("{count} hand-ins under this name", count=count))
        if count > 1
        else script
        for script in sorted(scripts, key=lambda script: name_key(script.student))
        for count in [names[name_key(script.student)]]
    ]
    unmarked = [one for one in results if isinstance(one, Unmarked)]
    return Markbook(assignment, marker.asked, flagged, unmarked)


class _Marker:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.asked = questions_of(assignment)
        self.scenes = ClassScenes(assignment, questions(assignment))
        self._shared_marks: dict[tuple[str, Answer], Mark | None] = {}

    def mark(self, archive: ZipFile, file: str) -> Script:
        record, dealt = chancelab_file.load_hand_in(archive, file)
        if not record.assignment or not name_key(record.student):
            raise InputError(
                tr("This has no student’s name: it is an experiment, or a blank assignment.")
            )
        if record.assignment != self._assignment.id:
            raise InputError(
                tr("This is the work of {student} on another assignment.", student=record.student)
            )
        data = enrolling.rows_for(self._assignment, record.student)
        marks, written, stamps = {}, {}, {}
        made: dict[str, StepScene] = {}
        for question in self.asked:
            if question.written:
                shown, words = question.writing_in(record)
                written[question.number] = printable(shown)
                if words:
                    stamps[question.id] = _stamp(" ".join(words.split()))
            elif question.item and (answer := record.answers.get(question.id)):
                mark = self._mark(question.item, answer, data, made)
                if mark:
                    marks[question.number] = mark
                    stamps[question.id] = answer.draft if answer.first is None else answer.first
        own = (data.seed, enrolling.seed_for(self._assignment.id, record.student))
        return Script(
            printable(record.student),
            file,
            data.seed,
            marks,
            written,
            stamps=stamps,
            foreign_seed=None if dealt in own else dealt,
            sample=data.sample,
            looked_at=frozenset(record.looks),
        )

    def _mark(
        self, item: Item, answer: Answer, data: Data, made: dict[str, StepScene]
    ) -> Mark | None:
        if answer.first is None and not answer.draft:
            return None
        if item.number not in self.scenes.shared:
            return _marked(self.scenes.scene(item.number, data, made), answer)
        if (key := (item.number, answer)) not in self._shared_marks:
            self._shared_marks[key] = _marked(self.scenes.teachers[item.number], answer)
        return self._shared_marks[key]


def _marked(scene: StepScene, saved: Answer) -> Mark | None:
    """The first answer or, failing that, a readable one that was typed but never checked."""
    given = scene.step.letter_of(saved.draft if saved.first is None else saved.first)
    if saved.first is None:
        try:
            answer_check.check_readable(scene, given)
        except InputError:
            return None
    key, right = answer_check.answer(scene), answer_check.is_right(scene, given)
    return Mark(printable(given), key, right, saved.hints, saved.seen)


def _stamp(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
