"""What the teacher has decided. It has a file of its own, and never goes to students."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from chancelab_core.course.classroom import enrolling
from chancelab_core.document.assignment import Assignment
from chancelab_core.support import atomic_write, codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

FORMAT = 1
MAX_POINTS = 10_000
NOBODY = ""
"""The match of a hand-in from someone who is not in the class list."""


def check_points(points: float | None) -> None:
    if points is not None and not 0 <= points <= MAX_POINTS:
        raise InputError(tr("Points must be from 0 to {most}.", most=MAX_POINTS))


@dataclass(frozen=True)
class Judgement:
    """On one answer, or on a student's whole hand-in."""

    points: float | None = None
    """In place of what the lab would give."""
    comment: str = ""
    stamp: str = ""
    """Of the work that the teacher was looking at."""
    out_of: float = 1.0
    """What the work was worth then. If that changes, an answer keeps its share of it."""

    def __post_init__(self) -> None:
        check_points(self.points)
        check_points(self.out_of)


@dataclass(frozen=True)
class StudentWork:
    known_as: tuple[str, ...] = ()
    """The ids, file and name by which the student is found again."""
    answers: dict[str, Judgement] = field(default_factory=dict)
    """By the question's id."""
    overall: Judgement = Judgement()
    chosen: str = ""
    """The stamp of the file that counts."""


@dataclass(frozen=True)
class TeacherWork:
    assignment: str
    """Its id, which a corrected assignment keeps."""
    points: dict[str, float] = field(default_factory=dict)
    """By the question's id, where they have been set."""
    students: dict[str, StudentWork] = field(default_factory=dict)
    matches: dict[str, str] = field(default_factory=dict)
    """For a sender, a file or a name: the key of a person in the class list, or `NOBODY`."""
    comments: tuple[str, ...] = ()
    """Kept to be used again."""
    hide_names: bool = False
    grade_column: str = ""
    """The heading of the class list's column to fill in, if the teacher has chosen one."""
    maximum: float | None = None
    """What grades are scaled to, where the class list does not say."""
    source: str = ""
    class_list: str = ""
    """Where the window last found the hand-ins and the list."""

    def __post_init__(self) -> None:
        for points in (*self.points.values(), self.maximum):
            check_points(points)


def path_for(assignment: Assignment, given_out: Path) -> Path:
    """Beside the assignment's file, and named by its id, since that file may be renamed."""
    return given_out.with_name(enrolling.file_name("marking", assignment.id, suffix=".json"))


def save(work: TeacherWork, path: Path) -> None:
    content = {"program": "Chance Lab", "marking": FORMAT, "work": codec.encode(work)}
    with atomic_write.replacing(path) as file:
        file.write(json.dumps(content, allow_nan=False).encode())


def load(assignment: Assignment, path: Path) -> TeacherWork:
    """Fresh if there is no file. One that cannot be read is refused, so it is never saved over."""
    try:
        content = codec.decode(dict[str, Any], json.loads(path.read_bytes()))
        version = codec.decode(int, content.get("marking"))
        work = codec.decode(TeacherWork, content.get("work")) if version <= FORMAT else None
    except FileNotFoundError:
        return TeacherWork(assignment.id)
    except OSError as error:
        raise atomic_write.explain("open", path, error) from None
    except (InputError, ValueError, RecursionError):
        raise InputError(
            tr(
                "“{path}” is damaged, or is not a teacher’s marking. Put a good copy back, or "
                "move it away to start again.",
                path=path,
            )
        ) from None
    if work is None:
        raise InputError(
            tr("“{path}” was saved by a newer Chance Lab. Update this one.", path=path)
        )
    if work.assignment != assignment.id:
        raise InputError(tr("“{path}” is the marking of another assignment.", path=path))
    return work
