"""The class: Moodle's worksheet or grade export, Canvas's gradebook, or any table of names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from chancelab_core.course.classroom.collecting import list_layout, names, sheet
from chancelab_core.course.classroom.collecting.list_layout import Layout
from chancelab_core.course.classroom.collecting.sheet import Sheet
from chancelab_core.data.table import fold
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr

MAX_STUDENTS = 20_000
_MOST_CANDIDATES = 5


@dataclass(frozen=True)
class Person:
    """One line of the class list."""

    key: str
    """The same in a later download of the list, and no one else's."""
    name: str
    line: int
    codes: tuple[str, ...] = ()
    """Their student number, address and the like, which tell namesakes apart."""


@dataclass(frozen=True, eq=False)
class ClassList:
    sheet: Sheet
    cells: list[list[str]]
    layout: Layout
    people: list[Person]

    @property
    def headings(self) -> list[str]:
        return [] if self.layout.header is None else self.cells[self.layout.header]

    @cached_property
    def by_key(self) -> dict[str, Person]:
        return {person.key: person for person in self.people}

    def called(self, name: str) -> list[Person]:
        """Those who have just this name, or this student number or address."""
        keys = (*names.spellings(name), fold(name))
        found = {person.line: person for key in keys for person in self._index.get(key, ())}
        return [found[line] for line in sorted(found)]

    def resembling(self, texts: Sequence[str]) -> list[Person]:
        """The few whose names are most like any of these, the likeliest first."""
        likeness: dict[int, float] = {}
        for pieces in map(names.pieces, texts):
            shared = Counter(at for piece in pieces for at in self._pieces.get(piece, ()))
            for at, count in shared.items():
                likeness[at] = max(likeness.get(at, 0), count / len(pieces))
        best = sorted(likeness, key=lambda at: (-likeness[at], at))[:_MOST_CANDIDATES]
        alike = [self.people[at] for at in best if likeness[at] >= 0.3]
        return list(dict.fromkeys([*(p for text in texts for p in self.called(text)), *alike]))

    @cached_property
    def _index(self) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            for key in (*names.spellings(person.name), *map(fold, person.codes)):
                index[key].append(person)
        return index

    @cached_property
    def _pieces(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for at, person in enumerate(self.people):
            for piece in names.pieces(" ".join([person.name, *person.codes[:1]])):
                index[piece].append(at)
        return index


def read(path: Path, progress: Progress = unwatched) -> ClassList:
    table = sheet.read(path, progress)
    cells = table.cells()
    count = sum(any(map(str.isalnum, "".join(row))) for row in cells)
    if count > MAX_STUDENTS:
        raise InputError(
            tr("A class list can have at most {count} lines.", count=grouped(MAX_STUDENTS))
        )
    layout = list_layout.find(cells) if count else None
    if not layout or not (people := list(_people(layout))):
        raise InputError(
            tr(
                "No students were found in “{name}”. A class list has a line for each, with "
                "their name.",
                name=path.name,
            )
        )
    return ClassList(table, cells, layout, people)


def _people(layout: Layout) -> Iterator[Person]:
    columns = enumerate(zip(*layout.students.values(), strict=True))
    coded = [at for at, cells in columns if at not in layout.name_columns and _are_codes(cells)]
    called = {
        line: " ".join(" ".join(row[at] for at in layout.name_columns).split())
        for line, row in layout.students.items()
    }
    namesakes, seen = Counter(map(names.sorted_words, called.values())), Counter[str]()
    for line, row in layout.students.items():
        name, codes = called[line], tuple(row[at] for at in coded if row[at])
        words = names.sorted_words(name)
        if layout.platform:
            key = f"{layout.platform}:{layout.ids[line]}"
        elif words:
            key = " ".join([f"list:{words}", *codes[: namesakes[words] > 1]])
        else:
            continue
        seen[key] += 1
        yield Person(key if seen[key] == 1 else f"{key} #{seen[key]}", name or row[0], line, codes)


def _are_codes(cells: Sequence[str]) -> bool:
    """No two are alike, and they are too long to be grades."""
    given = list(filter(None, cells))
    return len(set(given)) == len(given) and all(
        "@" in cell or (len(cell) > 3 and cell.replace("-", "").isalnum()) for cell in given
    )
