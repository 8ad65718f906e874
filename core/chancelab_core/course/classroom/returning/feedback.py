"""A page for each student, in a zip named so that the platform gives each one back."""

import io
import time
from collections import Counter
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.classroom.collecting.senders import moodle_address
from chancelab_core.course.classroom.returning.student_page import page
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.saving.chancelab_file import DAMAGE
from chancelab_core.support import atomic_write
from chancelab_core.support.progress import Progress, unwatched

_NAME = "feedback.html"
_SIGNATURE = b"Chance Lab feedback"


def files(marked: MarkedClass) -> dict[str, Student]:
    """Everyone who sent a file, by the name of their page in the zip."""
    found, used = {}, Counter[str]()
    for student in marked.students:
        if student.sent_something:
            start = _address(marked, student)
            used[start.casefold()] += 1
            count = used[start.casefold()]
            found[start + (f"{count} " if count > 1 else "") + _NAME] = student
    return found


def _address(marked: MarkedClass, student: Student) -> str:
    if student.sender:
        return student.sender.address
    name = enrolling.file_name(student.name, suffix="")
    if student.person and marked.roll and marked.roll.layout.platform == "moodle":
        return moodle_address(name, marked.roll.layout.ids[student.person.line])
    return f"{name.replace('_', ' ')} - "


def write(marked: MarkedClass, path: Path, progress: Progress = unwatched) -> None:
    students, now = files(marked), time.localtime()[:6]
    with atomic_write.replacing(path) as file, ZipFile(file, "w") as archive:
        for done, (name, student) in enumerate(students.items()):
            progress(done / len(students))
            member = ZipInfo(name, now)
            member.comment, member.external_attr = _SIGNATURE, 0o644 << 16
            archive.writestr(member, page(marked, student).encode(errors="replace"), ZIP_DEFLATED)


def recognises(start: bytes) -> bool:
    """Knows a zip that holds nothing but pages which the lab wrote."""
    try:
        with ZipFile(io.BytesIO(start)) as archive:
            return all(member.comment == _SIGNATURE for member in archive.infolist())
    except (OSError, *DAMAGE):
        return False
