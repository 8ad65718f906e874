"""Signs that a hand-in is someone else's. Right answers are none: honest students share those."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from chancelab_core.course.classroom.collecting import names
from chancelab_core.course.classroom.markbook import Markbook, Script
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.course.lessons.written_answers import items
from chancelab_core.data.table import fold
from chancelab_core.document.learner_record import name_key

SHORTEST_WRITING = 60
"""In characters. Two students may well hit on the same short sentence."""
_MOST_NAMED = 5


@dataclass(frozen=True)
class Copy:
    student: Student
    sign: Literal["rows", "name", "writing"]
    """The file has the rows of another name, or another student's name, or the same writing."""
    others: tuple[Student, ...]
    """A few of those whose work it may be. Rows may be of a name that nobody here has."""
    question: Question | None = None


def copies_among(book: Markbook, students: Sequence[Student]) -> list[Copy]:
    """A copied file has copied writing too, and that casts no doubt on the one who wrote it."""
    files = list(_copied_files(students))
    explained = {copy.student for copy in files if copy.others}
    return files + list(_same_writing(book, [one for one in students if one not in explained]))


def _copied_files(students: Sequence[Student]) -> Iterator[Copy]:
    seeds = _grouped(students, lambda one: (script.seed for script in one.scripts))
    samples = _grouped(students, lambda one: (script.sample for script in one.scripts))
    typed = _grouped(students, lambda one: (name_key(script.student) for script in one.scripts))
    called = _grouped(students, lambda one: names.spellings(one.official_name))
    for student in students:
        if (script := student.script) is None:
            continue
        # A student may try a friend's seed, but will have looked at their own rows as well.
        looked_at = () if script.sample in script.looked_at else sorted(script.looked_at)
        if script.foreign_seed is not None:
            yield Copy(student, "rows", _others(student, seeds[script.foreign_seed]))
        elif others := _others(student, (one for key in looked_at for one in samples[key])):
            yield Copy(student, "rows", others)
        elif not student.is_called(script.student):
            owners = [one for key in sorted(names.spellings(script.student)) for one in called[key]]
            if others := _others(student, [*owners, *typed[name_key(script.student)]]):
                yield Copy(student, "name", others)


def _same_writing(book: Markbook, students: Sequence[Student]) -> Iterator[Copy]:
    taught = [text for item in items(book.assignment) for text in item.step.texts.values()]
    lessons = fold(" ".join(taught).replace("**", ""))
    for question in book.asked:
        if question.written and (question.item or question.prompt):
            groups = defaultdict(list)
            for student in students:
                groups[_words(student.script, question)].append(student)
            for text, group in groups.items():
                if len(group) > 1 and len(text) >= SHORTEST_WRITING and text not in lessons:
                    yield from (Copy(s, "writing", _others(s, group), question) for s in group)


def _words(script: Script | None, question: Question) -> str:
    return fold(script.written[question.number]) if script else ""


def _grouped(
    students: Sequence[Student], keys: Callable[[Student], Iterable[Hashable]]
) -> dict[Hashable, list[Student]]:
    groups = defaultdict(list)
    for student in students:
        for key in set(keys(student)):
            groups[key].append(student)
    return groups


def _others(student: Student, group: Iterable[Student]) -> tuple[Student, ...]:
    return tuple(dict.fromkeys(islice((one for one in group if one is not student), _MOST_NAMED)))
