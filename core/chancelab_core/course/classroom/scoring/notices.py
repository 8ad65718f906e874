"""What a teacher should look at before the grades go out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from chancelab_core.course.classroom.scoring.copies import Copy, copies_among
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import listed, tr

Kind = Literal["doubtful", "missing", "wrong_file", "several_files", "copy", "unscored", "changed"]


@dataclass(frozen=True)
class Notice:
    kind: Kind
    student: Student
    text: str
    """It is shown beside the student's name. With names hidden it names no one, and no file."""


def notices(marked: MarkedClass) -> list[Notice]:
    found = [
        Notice(kind, student, text)
        for student in marked.students
        for kind, text in (*_on_files(marked, student), *_on_scores(marked, student))
    ]
    copies = copies_among(marked.book, marked.students)
    return found + [Notice("copy", copy.student, _on_copy(marked, copy)) for copy in copies]


def _on_files(marked: MarkedClass, student: Student) -> Iterator[tuple[Kind, str]]:
    if any(parcel.doubtful for parcel in student.parcels):
        yield "doubtful", tr("No one line of the class list is surely theirs. Say which it is.")
    if not student.parcels:
        yield "missing", tr("No hand-in was found.")
    elif not student.script:
        reason = "" if marked.work.hide_names else student.unmarked[0].reason
        yield "wrong_file", tr("Nothing that they sent can be marked. {why}", why=reason).strip()
    elif (count := len(student.scripts)) > 1:
        text = tr("There are {count} hand-ins, and one counts.", count=count)
        if not marked.work.hide_names:
            text = tr(
                "There are {count} hand-ins, and “{file}” counts.",
                count=count,
                file=student.script.file,
            )
        yield "several_files", text


def _on_scores(marked: MarkedClass, student: Student) -> Iterator[tuple[Kind, str]]:
    total = marked.total(student)
    if total.changed and (student.script or total.by_teacher):
        yield "changed", tr("The work or its points have changed since you scored it. Look again.")
    if student.script and total.points is None:
        count = sum(marked.score(student, one).points is None for one in marked.counted)
        yield (
            "unscored",
            counted(
                "{count} written answer has no score, so there is no grade yet.",
                "{count} written answers have no score, so there is no grade yet.",
                count,
            ),
        )


def _on_copy(marked: MarkedClass, copy: Copy) -> str:
    others = listed([marked.label(one) for one in copy.others])
    if copy.question:
        return tr(
            "The answer to {question} is word for word that of {others}.",
            question=copy.question.number,
            others=others,
        )
    if copy.sign == "name":
        return tr("The name inside the file is that of {others}.", others=others)
    if others:
        return tr("The file was begun by {others}: it has their rows.", others=others)
    return tr("The file was begun under another name: its rows are not this student’s.")
