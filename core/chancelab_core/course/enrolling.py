"""Putting a student's name to an assignment: their seed, their rows and their file."""

import hashlib
import unicodedata
from dataclasses import replace

from chancelab_core import storage
from chancelab_core.assignment import Assignment
from chancelab_core.course.scene import dealt
from chancelab_core.dataset import Data
from chancelab_core.document import Document
from chancelab_core.errors import InputError
from chancelab_core.experiment import Experiment
from chancelab_core.record import Record, name_key

LONGEST_NAME = 80


def seed_for(assignment_id: str, name: str) -> int:
    """Every key rests on this, so it must never change."""
    text = f"{assignment_id}\n{name_key(name)}"
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:4], "big")


def rows_for(assignment: Assignment, name: str) -> Data:
    return dealt(assignment.data, seed_for(assignment.id, name))


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not any(unicodedata.category(letter)[0] in "LN" for letter in name):
        raise InputError("Type a name or a student number.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name has at most {LONGEST_NAME} characters.")
    return name


def enrolled(assignment: Assignment, name: str) -> Document:
    """One student's copy, on that student's rows."""
    name = tidy_name(name)
    data = rows_for(assignment, name)
    return Document(
        Experiment.start(data).set(**assignment.settings),
        Record(student=name, assignment=assignment.id),
        assignment=replace(assignment, data=data),
    )


def file_name(*parts: str) -> str:
    """A name for a file that any system accepts."""
    words = (" ".join("".join(map(_safe, part)).split())[:50] for part in parts)
    return (" - ".join(filter(None, words)).strip(" -") or "assignment") + storage.SUFFIX


def _safe(letter: str) -> str:
    return letter if unicodedata.category(letter)[0] in "LMN" or letter in "_-" else " "
