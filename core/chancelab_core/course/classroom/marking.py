"""Marking hand-ins. Only names and answers are taken from them; every key is worked out afresh."""

from collections import Counter, deque
from collections.abc import Collection, Iterator
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from chancelab_core.course.answers import Value
from chancelab_core.course.classroom import enrolling
from chancelab_core.course.classroom.class_scenes import ClassScenes
from chancelab_core.course.classroom.collecting import download
from chancelab_core.course.classroom.collecting.download import Found, printable
from chancelab_core.course.classroom.collecting.senders import senders_of
from chancelab_core.course.classroom.key_workers import Keys, KeyWorkers, answer_to
from chancelab_core.course.classroom.markbook import Mark, Markbook, Script, Unmarked, stamp_of
from chancelab_core.course.classroom.questions import questions_of
from chancelab_core.course.lessons import answer_check, written_answers
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.lessons.written_answers import Item
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import Answer, Record, name_key
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, never_back, unwatched
from chancelab_core.support.translation import tr

_BATCH = 25
_ALONE = 6
"""So many batches are marked before workers are worth starting, and so many may wait for them."""


def questions(assignment: Assignment) -> list[Item]:
    return [item for item in written_answers.items(assignment) if item.step.marked]


def mark_folder(
    assignment: Assignment,
    source: Path,
    progress: Progress = unwatched,
    teachers_own: Collection[Path] = (),
    workers: int = 0,
) -> Markbook:
    """Of a folder or a zip. A file that cannot be marked is listed, unless it is the teacher's.

    `workers` is how many other processes may help with a large class.
    """
    marker, progress = _Marker(assignment), never_back(progress)
    results: list[Script | Unmarked] = []
    trails = []
    files = (_read(one, assignment) for one in download.files_in(source, progress, teachers_own))
    with closing(KeyWorkers(assignment, workers)) as helpers, closing(files):
        for file, keys in _with_keys(files, helpers, progress):
            progress(0)
            result = marker.mark(file, keys)
            if isinstance(result, Script) or not file.found.teachers_own:
                results.append(result)
                trails.append(file.found.trail)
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


@dataclass(frozen=True)
class _File:
    found: Found
    record: Record | None = None
    """None unless it is a hand-in of this assignment."""
    dealt: int | None = None


def _read(found: Found, assignment: Assignment) -> _File:
    closed = replace(found, archive=None)
    if found.archive is None:
        return _File(found)
    try:
        record, dealt = chancelab_file.load_hand_in(found.archive, found.file)
    except InputError as error:
        return _File(replace(closed, problem=str(error)))
    if not record.assignment or not name_key(record.student):
        problem = tr("This has no student’s name: it is an experiment, or a blank assignment.")
    elif record.assignment != assignment.id:
        problem = tr("This is the work of {student} on another assignment.", student=record.student)
    else:
        return _File(closed, record, dealt)
    return _File(replace(closed, problem=problem))


def _with_keys(
    files: Iterator[_File], helpers: KeyWorkers, progress: Progress
) -> Iterator[tuple[_File, Keys]]:
    """In order, reading a few batches ahead so that the workers are never idle."""
    yield from ((file, {}) for file in islice(files, _ALONE * _BATCH))
    waiting: deque[tuple[list[_File], Future[Keys] | None]] = deque()
    while (batch := list(islice(files, _BATCH))) or waiting:
        if batch:
            waiting.append((batch, helpers.ask([f.record.student for f in batch if f.record])))
        if not batch or len(waiting) > _ALONE:
            ready, asked = waiting.popleft()
            keys = answer_to(asked, progress)
            yield from ((file, keys) for file in ready)


class _Marker:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.asked = questions_of(assignment)
        self._scenes = ClassScenes(assignment)
        self._shared_marks: dict[tuple[str, Answer], Mark | None] = {}

    def mark(self, file: _File, keys: Keys) -> Script | Unmarked:
        name, record = file.found.file, file.record
        if record is None:
            return Unmarked(name, printable(file.found.problem))
        try:
            data = enrolling.rows_for(self._assignment, record.student)
            marks = self._marks(record, data, keys.get(record.student, {}))
        except InputError as error:
            return Unmarked(name, printable(str(error)))
        written, stamps = {}, {}
        for question in self.asked:
            if question.written:
                shown, words = question.writing_in(record)
                written[question.number] = printable(shown)
                if words:
                    stamps[question.id] = stamp_of(" ".join(words.split()))
            elif question.number in marks:
                stamps[question.id] = _given(record.answers[question.id])
        own = (data.seed, enrolling.seed_for(self._assignment.id, record.student))
        return Script(
            printable(record.student),
            name,
            data.seed,
            marks,
            written,
            stamps=stamps,
            foreign_seed=None if file.dealt in own else file.dealt,
            sample=data.sample,
            looked_at=frozenset(record.looks),
        )

    def _marks(self, record: Record, data: Data, keys: dict[str, Value]) -> dict[str, Mark]:
        scenes, marks = self._scenes, {}
        made: dict[str, StepScene] = {}
        for question in self.asked:
            number, answer = question.number, record.answers.get(question.id)
            if question.written or not answer or (answer.first is None and not answer.draft):
                continue
            if number in scenes.shared:
                if (number, answer) not in self._shared_marks:
                    self._shared_marks[number, answer] = _marked(scenes.teachers[number], answer)
                mark = self._shared_marks[number, answer]
            elif number in keys:
                mark = _marked(scenes.keyed(number, data, keys[number]), answer)
            else:
                mark = _marked(scenes.scene(number, data, made), answer)
            if mark:
                marks[number] = mark
        return marks


def _given(answer: Answer) -> str:
    return answer.draft if answer.first is None else answer.first


def _marked(scene: StepScene, saved: Answer) -> Mark | None:
    """The first answer or, failing that, a readable one that was typed but never checked."""
    given = scene.step.letter_of(_given(saved))
    if saved.first is None:
        try:
            answer_check.check_readable(scene, given)
        except InputError:
            return None
    key, right = answer_check.answer(scene), answer_check.is_right(scene, given)
    return Mark(printable(given), key, right, saved.hints, saved.seen)
