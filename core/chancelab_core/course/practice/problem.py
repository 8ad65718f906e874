"""One problem: its numbers, its key, and the sentences that the numbers go into."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from chancelab_core.support.number_format import fixed, plain
from chancelab_core.support.translation import Phrase

Number = float | Fraction
Cell = Phrase | Number | str


@dataclass(frozen=True)
class Slip:
    """A usual mistake, the answer that it leads to, and what to tell the learner."""

    name: str
    value: Number
    say: Phrase


@dataclass(frozen=True)
class Pile:
    """Cases drawn as marks, to be counted."""

    ones: int
    zeros: int
    title: Cell = ""


@dataclass(frozen=True, kw_only=True)
class Problem:
    given: Sequence[Phrase]
    table: Sequence[Sequence[Cell]] = ()
    """The first row is the header."""
    piles: Sequence[Pile] = ()
    ask: Phrase
    key: Number
    places: int = 2
    is_share: bool = True
    """The answer lies between 0 and 1."""
    slips: Sequence[Slip]
    hint: Phrase
    working: Sequence[Phrase]
    words: Mapping[str, Cell]
    """What goes into the places of the sentences. The place {result} is "= the key"."""

    @property
    def answer(self) -> str:
        return plain(self.key) if self._is_exact else fixed(self.key, self.places)

    @property
    def slip_places(self) -> int:
        """A slip can give a decimal where a whole number is wanted."""
        return self.places or 2

    @property
    def _is_exact(self) -> bool:
        return math.isclose(self.key, round(float(self.key), self.places), abs_tol=1e-9)

    def say(self, *parts: Cell, between: str = " ") -> str:
        """In the user's language, with the places filled in. **Bold** is marked so."""
        words = {name: _written(value) for name, value in self.words.items()}
        words["result"] = f"{'=' if self._is_exact else '≈'} **{self.answer}**"
        return between.join(
            part(**words) if isinstance(part, Phrase) else _written(part) for part in parts
        )


def _written(cell: Cell) -> str:
    return str(cell) if isinstance(cell, Phrase | str) else plain(round(float(cell), 9))


def defined(value: Number | None) -> Number:
    """For a figure that the lab can leave undefined, but a problem's numbers never do."""
    assert value is not None
    return value
