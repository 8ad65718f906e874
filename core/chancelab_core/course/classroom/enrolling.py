"""Putting a student's name to an assignment: their seed, their rows and their file."""

import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from chancelab_core.course.lessons.dealing import deal_rows, own_rows
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Record, name_key, same_name
from chancelab_core.document.practice_record import Practice, SkillRecord
from chancelab_core.document.report_prompts import Response
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

LONGEST_NAME = 80


def seed_for(assignment_id: str, name: str) -> int:
    """Every key rests on this, so it must never change."""
    text = f"{assignment_id}\n{name_key(name)}"
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:4], "big")


def rows_for(assignment: Assignment, name: str) -> Data:
    return deal_rows(assignment.data, seed_for(assignment.id, name))


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not any(unicodedata.category(letter)[0] in "LN" for letter in name):
        raise InputError(tr("Type a name or a student number."))
    if len(name) > LONGEST_NAME:
        raise InputError(
            tr("A name has at most {longest_name} characters.", longest_name=LONGEST_NAME)
        )
    return name


def enrol(assignment: Assignment, name: str) -> Document:
    """One student's copy, on that student's rows."""
    name = tidy_name(name)
    data = rows_for(assignment, name)
    return Document(
        assignment.start(own_rows(assignment, data)),
        Record(student=name, assignment=assignment.id),
        assignment=replace(assignment, data=data),
    )


def is_hand_in_of(path: Path, assignment: Assignment, name: str) -> bool:
    return _answers_in(path, assignment, name) is not None


def find_hand_in(assignment: Assignment, name: str, folders: Sequence[Path]) -> Path | None:
    """This student's hand-in in one of the folders: of several, the one with the most answers."""
    expected = file_name(assignment.title, name)
    paths = (path for folder in folders for path in _saved_files(folder, expected))
    counts = {path: _answers_in(path, assignment, name) for path in paths}
    found = {path: count for path, count in counts.items() if count is not None}
    return max(found, key=found.__getitem__, default=None)


def _saved_files(folder: Path, expected: str) -> list[Path]:
    """All those in the folder itself, and any with the expected name one level down."""
    try:
        return sorted([*folder.glob(f"*{chancelab_file.SUFFIX}"), *folder.glob(f"*/{expected}")])
    except OSError:
        return []


def _answers_in(path: Path, assignment: Assignment, name: str) -> int | None:
    try:
        record: Record = chancelab_file.load_parts(path, ["record"])["record"]
    except InputError:
        return None
    if record.assignment != assignment.id or not same_name(record.student, name):
        return None
    return sum(answer.has_text for answer in record.answers.values())


def with_answers_of(document: Document, path: Path) -> Document:
    """With the answers that another copy of the same hand-in has, and this one lacks."""
    ours = document.record
    if not document.assignment or not is_hand_in_of(path, document.assignment, ours.student):
        return document
    theirs: Record = chancelab_file.load_parts(path, ["record"])["record"]
    given = {step: one for step, one in ours.answers.items() if one.has_text}
    written = {prompt: one for prompt, one in ours.responses.items() if one.answered}
    words = {p: Response(one.text) for p, one in theirs.responses.items() if one.answered}
    return document.with_record(
        answers=ours.answers | theirs.answers | given,
        responses=ours.responses | words | written,
        openings=theirs.openings | ours.openings,
        practice=_merged(ours.practice, theirs.practice),
    )


def _merged(ours: Practice, theirs: Practice) -> Practice:
    """Each skill goes on from the copy that got further, so no problem is dealt a second time."""

    def reached(one: SkillRecord) -> tuple[int, ...]:
        return one.number, one.attempt.finished, not one.attempt.unaided

    skills = {
        skill: replace(max(both, key=reached), solved_unaided=max(b.solved_unaided for b in both))
        for skill in ours.skills | theirs.skills
        for both in [(ours.of(skill), theirs.of(skill))]
    }
    return Practice(theirs.seed if ours.seed is None else ours.seed, skills)


def file_name(*parts: str, suffix: str = chancelab_file.SUFFIX) -> str:
    """A name for a file that any system accepts."""
    words = (" ".join("".join(map(_safe, part)).split())[:50] for part in parts)
    return (" - ".join(filter(None, words)).strip(" -") or "assignment") + suffix


def _safe(letter: str) -> str:
    return letter if unicodedata.category(letter)[0] in "LMN" or letter in "_-" else " "
