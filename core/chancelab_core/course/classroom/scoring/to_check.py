"""What a teacher should settle or know about the files that came, the most pressing first."""

from collections.abc import Iterator
from dataclasses import dataclass

from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.matching import Parcel
from chancelab_core.course.classroom.scoring.notices import notices
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.support.translation import Phrase, tr

KINDS = {
    "doubtful": Phrase("Not matched"),
    "several_files": Phrase("Several files"),
    "copy": Phrase("May be a copy"),
    "wrong_file": Phrase("Wrong file"),
    "missing": Phrase("Not handed in"),
    "stray": Phrase("Not marked"),
    "settled": Phrase("Settled by you"),
}


@dataclass(frozen=True)
class Check:
    kind: str
    name: str
    text: str
    details: tuple[str, ...] = ()
    student: Student | None = None
    parcel: Parcel | None = None
    """That the teacher can match to a line of the class list."""


def to_check(marked: MarkedClass) -> list[Check]:
    """With names, even if they are hidden for scoring."""
    found = [
        Check(one.kind, one.student.name, one.text, _files(one.student), one.student)
        for one in notices(marked.with_work(hide_names=False))
        if one.kind in KINDS and one.kind != "doubtful"
    ]
    told = {id(file) for one in marked.missing for file in one.unmarked}
    found += [
        Check("stray", file.file, file.reason)
        for file in marked.book.unmarked
        if id(file) not in told
    ]
    return sorted([*_matches(marked), *found], key=lambda one: list(KINDS).index(one.kind))


def _files(student: Student) -> tuple[str, ...]:
    return tuple(file for parcel in student.parcels for file in parcel.files)


def _matches(marked: MarkedClass) -> Iterator[Check]:
    for student in marked.students if marked.roll else ():
        for parcel in student.parcels:
            if parcel.doubtful:
                kind, text = (
                    "doubtful",
                    tr("Who in the class list is this? Until you say, it earns no grade."),
                )
            elif marked.work.matches.keys().isdisjoint(parcel.keys):
                continue
            elif parcel.person:
                kind, text = "settled", tr("You said that this is {name}.", name=parcel.person.name)
            else:
                kind, text = "settled", tr("You said that this is nobody in the class.")
            name = " / ".join(parcel.names) or student.name
            yield Check(kind, name, text, tuple(parcel.files), student, parcel)
