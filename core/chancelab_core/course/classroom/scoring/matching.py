"""Whose files these are in the class list: by the platform's id, and then by name."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from chancelab_core.course.classroom.collecting.class_list import ClassList, Person
from chancelab_core.course.classroom.collecting.senders import Sender
from chancelab_core.course.classroom.markbook import Markbook, Script, Unmarked
from chancelab_core.course.classroom.scoring.teacher_work import NOBODY
from chancelab_core.document.learner_record import name_key


@dataclass(frozen=True, eq=False)
class Parcel:
    """All that one student sent through the platform, or one hand-in that came another way."""

    sender: Sender | None
    scripts: tuple[Script, ...]
    unmarked: tuple[Unmarked, ...] = ()
    keys: tuple[str, ...] = ()
    """What a match that the teacher settles is saved under."""
    person: Person | None = None
    doubtful: bool = False

    @property
    def names(self) -> list[str]:
        """The platform's name for the sender, then those in the files."""
        sent = [self.sender.name] if self.sender and self.sender.name else []
        return list(dict.fromkeys([*sent, *(script.student for script in self.scripts)]))

    @property
    def files(self) -> list[str]:
        return [*(one.file for one in self.scripts), *(one.file for one in self.unmarked)]


def parcels(book: Markbook, roll: ClassList | None, settled: Mapping[str, str]) -> list[Parcel]:
    found = _parcels(book, roll)
    if roll is None:
        return found
    sure = [_by_id(parcel, roll, settled) for parcel in found]
    matched = [one or _by_name(parcel, roll) for one, parcel in zip(sure, found, strict=True)]
    # Two senders are two people, so a name cannot put them on one line.
    senders = Counter(one.person for one in matched if one.sender and one.person)
    return [
        replace(one, person=None, doubtful=True)
        if not certain and one.sender and one.person and senders[one.person] > 1
        else one
        for one, certain in zip(matched, sure, strict=True)
    ]


def _parcels(book: Markbook, roll: ClassList | None) -> list[Parcel]:
    sent: dict[str, Parcel] = {}
    files: list[Script | Unmarked] = [*book.scripts, *book.unmarked]
    for file in files:
        if sender := file.sender:
            so_far = sent.get(sender.key) or Parcel(sender, (), keys=(sender.key,))
            sent[sender.key] = (
                replace(so_far, scripts=(*so_far.scripts, file))
                if isinstance(file, Script)
                else replace(so_far, unmarked=(*so_far.unmarked, file))
            )
    loose = [
        Parcel(None, (script,), keys=keys_of(script)[: 1 if has_namesake else 2])
        for script in book.scripts
        if not script.sender
        for has_namesake in [roll and len(roll.called(script.student)) > 1]
    ]
    return [*sent.values(), *loose]


def keys_of(script: Script) -> tuple[str, str]:
    return f"file:{script.stamp}", f"name:{name_key(script.student)}"


def _by_id(parcel: Parcel, roll: ClassList, settled: Mapping[str, str]) -> Parcel | None:
    chosen = [settled[key] for key in parcel.keys if key in settled]
    for key in (*chosen, *([parcel.sender.key] if parcel.sender else [])):
        if key == NOBODY or key in roll.by_key:
            return replace(parcel, person=roll.by_key.get(key))
    return None


def _by_name(parcel: Parcel, roll: ClassList) -> Parcel:
    """The platform's name goes first: the one inside may be that of a friend whose file it was."""
    typed = {person for script in parcel.scripts for person in roll.called(script.student)}
    people = typed
    if parcel.sender and parcel.sender.name:
        people = set(roll.called(parcel.sender.name))
        if len(people) > 1 and typed & people:  # a student number tells namesakes apart
            people &= typed
    if len(people) == 1:
        return replace(parcel, person=people.pop())
    return replace(parcel, doubtful=True)
