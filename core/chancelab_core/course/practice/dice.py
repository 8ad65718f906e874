"""The choices that make a problem."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

_T = TypeVar("_T")


class Dice:
    """It uses `random()` alone, whose numbers Python promises never to change."""

    def __init__(self, skill: str, seed: int, number: int) -> None:
        self._random = Random(f"{skill}/{seed}/{number}").random
        self.is_first = number == 0

    def whole(self, low: int, high: int) -> int:
        """Both ends can come up."""
        return low + int(self._random() * (high - low + 1))

    def tenths(self, low: int, high: int) -> Fraction:
        return Fraction(self.whole(low, high), 10)

    def sign(self) -> int:
        return self.pick((1, -1))

    def flip(self) -> bool:
        return self.pick((True, False))

    def pick(self, options: Sequence[_T]) -> _T:
        return options[self.whole(0, len(options) - 1)]

    def several(self, options: Sequence[_T], count: int) -> list[_T]:
        """With none twice, in a random order."""
        return sorted(options, key=lambda _: self._random())[:count]
