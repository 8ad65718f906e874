"""The students: what each one sent, which file counts, and which of the teacher's work is theirs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chancelab_core.course.classroom.collecting import names
from chancelab_core.course.classroom.collecting.class_list import ClassList, Person
from chancelab_core.course.classroom.collecting.senders import Sender
from chancelab_core.course.classroom.markbook import Markbook, Script, Unmarked
from chancelab_core.course.classroom.scoring import matching
from chancelab_core.course.classroom.scoring.matching import Parcel
from chancelab_core.course.classroom.scoring.teacher_work import StudentWork, TeacherWork
from chancelab_core.document.learner_record import name_key

_KINDS = ("file", "moodle", "canvas", "list", "name")
"""Of key, from the surest."""


@dataclass(frozen=True, eq=False)
class Student:
    person: Person | None
    parcels: tuple[Parcel, ...]
    script: Script | None = None
    """The hand-in that counts."""
    key: str = ""
    """What the teacher's work on them is saved under."""
    known_as: tuple[str, ...] = ()

    @property
    def scripts(self) -> list[Script]:
        return [script for parcel in self.parcels for script in parcel.scripts]

    @property
    def unmarked(self) -> list[Unmarked]:
        return [file for parcel in self.parcels for file in parcel.unmarked]

    @property
    def sent_something(self) -> bool:
        return bool(self.script or self.unmarked)

    @property
    def sender(self) -> Sender | None:
        sent = (parcel.sender for parcel in self.parcels if parcel.sender)
        return (self.script and self.script.sender) or next(sent, None)

    @property
    def official_name(self) -> str:
        """In the class list or on the platform, if either gives one."""
        return self.person.name if self.person else self.sender.name if self.sender else ""

    @property
    def name(self) -> str:
        typed, sender = self.script.student if self.script else "", self.sender
        if not self.person and names.agree(typed, self.official_name):
            return typed  # it reads better than Canvas's “lovelaceada”
        return self.official_name or typed or (sender.id if sender else "")

    def is_called(self, name: str) -> bool:
        known = [self.official_name, self.sender.name if self.sender else ""]
        return any(names.agree(name, one) for one in known + list(self.codes))

    @property
    def codes(self) -> tuple[str, ...]:
        return self.person.codes if self.person else ()


def students_of(book: Markbook, roll: ClassList | None, work: TeacherWork) -> list[Student]:
    """Everyone in the class list, in its order, and then anyone else who sent something."""
    parcels = matching.parcels(book, roll, work.matches)
    listed: dict[Person, list[Parcel]] = {person: [] for person in (roll.people if roll else ())}
    for parcel in parcels:
        if parcel.person:
            listed[parcel.person].append(parcel)
    others = _joined([parcel for parcel in parcels if not parcel.person])
    students = [
        *(Student(person, tuple(sent)) for person, sent in listed.items()),
        *(Student(None, tuple(sent)) for sent in others),
    ]
    found = [_with_counting_file(one, work) for one in _with_keys(students, work)]
    return found[: len(listed)] + sorted(found[len(listed) :], key=lambda one: name_key(one.name))


def _joined(parcels: list[Parcel]) -> list[list[Parcel]]:
    """A file that came another way joins the one sender who used its name, or others like it."""
    senders = defaultdict(set)
    for parcel in filter(lambda one: one.sender, parcels):
        for script in parcel.scripts:
            senders[name_key(script.student)].add(parcel.keys[0])
    groups = defaultdict(list)
    for parcel in parcels:
        key = parcel.keys[-1]
        if not parcel.sender and len(used := senders[name_key(parcel.scripts[0].student)]) == 1:
            (key,) = used
        groups[key].append(parcel)
    return list(groups.values())


def _keys(student: Student) -> Iterator[str]:
    yield from (parcel.sender.key for parcel in student.parcels if parcel.sender)
    if student.person:
        yield student.person.key
    for script in student.scripts:
        yield from matching.keys_of(script)


def _kind(key: str) -> str:
    return key.partition(":")[0]


def _with_keys(students: list[Student], work: TeacherWork) -> Iterator[Student]:
    """Saved work goes to the student with whom it shares the surest key that no one else has."""
    every = [list(dict.fromkeys(_keys(student))) for student in students]
    counts = Counter(key for keys in every for key in keys)
    own = [tuple(key for key in keys if counts[key] == 1) for keys in every]
    owners = {key: at for at, keys in enumerate(own) for key in keys}
    claims = sorted(
        (_KINDS.index(_kind(key)), key != saved, saved, owners[key])
        for saved, one in work.students.items()
        for key in one.known_as
        if key in owners and not _is_another(one, every[owners[key]])
    )
    found: dict[int, str] = {}
    given = set()
    for *_, saved, at in claims:
        if at not in found and saved not in given:
            found[at] = saved
            given.add(saved)
    taken = set(work.students)
    for at, student in enumerate(students):
        key = found.get(at) or (own[at] or every[at])[0]
        while at not in found and key in taken:
            key += "+"
        taken.add(key)
        yield replace(student, key=key, known_as=own[at])


def _is_another(saved: StudentWork, keys: list[str]) -> bool:
    """With another id on the same platform, it is someone else, whatever the name."""
    for platform in ("moodle", "canvas"):
        then, now = ({k for k in some if _kind(k) == platform} for some in (saved.known_as, keys))
        if then and now and then.isdisjoint(now):
            return True
    return False


def _with_counting_file(student: Student, work: TeacherWork) -> Student:
    """The teacher's choice, or else their own work, with the most answers, sent last."""
    chosen, scripts = work.students.get(student.key, StudentWork()).chosen, student.scripts

    def merit(script: Script) -> tuple[int, ...]:
        own = student.is_called(script.student) and script.foreign_seed is None
        upload = script.sender.upload if script.sender else 0
        return script.stamp == chosen, own and bool(script.stamps), len(script.stamps), upload

    best = max(scripts, key=merit) if len(scripts) > 1 else next(iter(scripts), None)
    return replace(student, script=best)
