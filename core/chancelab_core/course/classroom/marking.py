"""Marking a folder of hand-ins. Only names and answers are read; every key is worked out afresh."""

import os
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.lessons import answer_check, placeholders, written_answers
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.lessons.written_answers import Item
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import Answer, Record, name_key
from chancelab_core.document.report_prompts import PROMPTS
from chancelab_core.saving import chancelab_file
from chancelab_core.support import number_format
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class Mark:
    given: str
    key: str
    right: bool
    hints: int


@dataclass(frozen=True)
class Script:
    """One hand-in, marked."""

    student: str
    file: str
    seed: int
    marks: dict[str, Mark]
    """For each question that was answered."""
    written: dict[str, str]
    flag: str = ""

    @property
    def right(self) -> int:
        return sum(mark.right for mark in self.marks.values())

    @property
    def unaided(self) -> int:
        return sum(mark.right and not mark.hints for mark in self.marks.values())

    def helped(self, level: int) -> int:
        """The questions answered after the hint alone (1), or after the working (2)."""
        return sum(mark.hints == level for mark in self.marks.values())


@dataclass(frozen=True)
class Tally:
    question: Item
    wrong: int
    blank: int
    right: int
    commonest: str
    """The wrong answer given most often, if more than one student gave it."""


@dataclass(frozen=True)
class Markbook:
    assignment: Assignment
    questions: list[Item]
    prompts: dict[str, str]
    """The written questions, by id."""
    scripts: list[Script]
    unmarked: list[tuple[str, str]]
    """Files, each with the reason."""

    def most_missed(self) -> list[Tally]:
        """Every question, from the one most often answered wrongly."""
        return sorted(map(self._tally, self.questions), key=lambda t: (-t.wrong, -t.blank))

    def _tally(self, question: Item) -> Tally:
        marks = [s.marks[question.number] for s in self.scripts if question.number in s.marks]
        wrong = Counter(mark.given for mark in marks if not mark.right)
        commonest = next((text for text, count in wrong.most_common(1) if count > 1), "")
        if choice := question.step.lettered.get(commonest):
            scene = question.scene(self.assignment)
            commonest += f": {scene.say_plainly(choice.text)}"
        blank = len(self.scripts) - len(marks)
        return Tally(question, wrong.total(), blank, len(marks) - wrong.total(), commonest)


def questions(assignment: Assignment) -> list[Item]:
    return [item for item in written_answers.items(assignment) if item.step.marked]


def mark_folder(
    assignment: Assignment,
    folder: Path,
    progress: Progress = unwatched,
    teachers_own: tuple[Path, ...] = (),
) -> Markbook:
    """A file that cannot be marked is listed, unless it is the teacher's, and never stops the rest."""
    marker, scripts = _Marker(assignment), []
    paths, unmarked = _files(folder, progress)
    expected = {os.path.realpath(path) for path in teachers_own}
    for done, path in enumerate(paths):
        progress(done / len(paths))
        name = _shown(path, folder)
        try:
            scripts.append(marker.mark(_record(path, assignment), name))
        except InputError as error:
            if os.path.realpath(path) not in expected:
                unmarked.append((name, _printable(str(error))))
    names = Counter(name_key(script.student) for script in scripts)
    flagged = [
        replace(script, flag=tr("{count} hand-ins under this name", count=count))
        if count > 1
        else script
        for script in sorted(scripts, key=lambda script: name_key(script.student))
        for count in [names[name_key(script.student)]]
    ]
    return Markbook(assignment, marker.questions, marker.prompts, flagged, unmarked)


def _printable(text: str) -> str:
    """A name from another system may hold bytes that are not text."""
    return text.encode(errors="replace").decode()


def _shown(path: Path, folder: Path) -> str:
    return _printable(path.relative_to(folder).as_posix())


def _files(folder: Path, progress: Progress) -> tuple[list[Path], list[tuple[str, str]]]:
    """Those in folders within too, as a school's download has them, and what could not be read."""
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises if it may not look)
        raise InputError(tr("“{folder}” is not a folder.", folder=folder))
    found: list[Path] = []
    errors: list[OSError] = []
    visited = {os.path.realpath(folder)}
    for parent, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        progress(0)
        for name in sorted(folders, key=lambda name: Path(parent, name).is_symlink()):
            real = os.path.realpath(Path(parent, name))
            if name.startswith(".") or real in visited:  # two links may lead to one folder
                folders.remove(name)
            visited.add(real)
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(found), [
        (
            _shown(Path(error.filename), folder),
            tr("Could not be read: {strerror}.", strerror=error.strerror),
        )
        for error in errors
    ]


def _record(path: Path, assignment: Assignment) -> Record:
    if not os.path.isfile(path) or not chancelab_file.is_experiment(path):  # noqa: PTH113
        raise InputError(tr("This is not a Chance Lab file."))
    record: Record = chancelab_file.load_parts(path, ["record"])["record"]
    if not record.assignment or not name_key(record.student):
        raise InputError(
            tr("This has no student’s name: it is an experiment, or a blank assignment.")
        )
    if record.assignment != assignment.id:
        raise InputError(
            tr("This is the work of {student} on another assignment.", student=record.student)
        )
    return record


class _Marker:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.questions = questions(assignment)
        self._shared = {
            q.number: q.scene(assignment)
            for q in self.questions
            if q.step.choices or placeholders.quantity(q.step.key).same_for_all
        }
        self._written = [item for item in written_answers.items(assignment) if item.step.written]
        self._tested = {
            key: tr("{title}: the rule that was tested", title=lesson.title)
            for key, lesson in assignment.lessons.items()
            if lesson.draw is not None
        }
        self.prompts = (
            {one.number: written_answers.question(one.scene(assignment)) for one in self._written}
            | {f"{key}/test": words for key, words in self._tested.items()}
            | {
                f"report/{key}": tr("Report: {words}", words=words)
                for key, words in PROMPTS.items()
            }
        )

    def mark(self, record: Record, file: str) -> Script:
        data, marks = enrolling.rows_for(self._assignment, record.student), {}
        for q in self.questions:
            answer = q.answer(record)
            if answer.first is not None or answer.draft:
                scene = self._shared.get(q.number) or StepScene.of(
                    q.lesson, q.step, self._assignment, data
                )
                if (given := _counted(scene, answer)) is not None:
                    right = answer_check.is_right(scene, given)
                    marks[q.number] = Mark(
                        _printable(given), answer_check.answer(scene), right, answer.hints
                    )
        written = (
            {item.number: item.words(record) for item in self._written}
            | {f"{key}/test": _tested_rule(record, key) for key in self._tested}
            | {f"report/{key}": _response(record, key) for key in PROMPTS}
        )
        written = {name: _printable(text) for name, text in written.items()}
        return Script(_printable(record.student), file, data.seed, marks, written)


def _counted(scene: StepScene, answer: Answer) -> str | None:
    """The first answer or, failing that, a readable one that was typed but never checked."""
    if answer.first is not None:
        return answer.first
    try:
        answer_check.check_readable(scene, answer.draft)
    except InputError:
        return None
    return answer.draft


def _response(record: Record, key: str) -> str:
    response = record.responses.get(key)
    if response is None:
        return ""
    count = (
        ""
        if response.count is None
        else tr("(count given: {count})", count=grouped(response.count))
    )
    return f"{response.text.strip()} {count}".strip()


def _tested_rule(record: Record, lesson: str) -> str:
    opening = next((one for one in record.openings.values() if one.lesson == lesson), None)
    if opening is None:
        return ""
    promised, found = opening.validation.confusion, opening.result.confusion
    return (
        number_format.counted(
            "Threshold {threshold} after {count} update. Validation: cost {cost}, {acted} acted "
            "on. Final test: cost {cost2}, {acted2} acted on.",
            "Threshold {threshold} after {count} updates. Validation: cost {cost}, {acted} acted "
            "on. Final test: cost {cost2}, {acted2} acted on.",
            opening.model.updates,
            threshold=number_format.in_full(opening.threshold),
            cost=number_format.plain(promised.cost(opening.costs)),
            acted=grouped(promised.acted),
            cost2=number_format.plain(found.cost(opening.costs)),
            acted2=grouped(found.acted),
        )
        + (" " + tr("The rule was changed afterwards.")) * opening.spent
    )
