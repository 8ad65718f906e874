"""P(A | B) as counting: learning B removes everything that is not B."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import chancelab_resources
from chancelab_core.support import codec


@dataclass(frozen=True)
class Group:
    kind: str
    count: int
    facts: tuple[str, ...]

    def fits(self, known: Mapping[str, bool]) -> bool:
        return all((fact in self.facts) == holds for fact, holds in known.items())


@dataclass(frozen=True)
class Population:
    facts: tuple[str, ...]
    groups: tuple[Group, ...]

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(group.kind for group in self.groups))

    def count(self, known: Mapping[str, bool], kind: str | None = None) -> int:
        """How many animals, of one kind or of any, fit what is known."""
        return sum(g.count for g in self.groups if g.fits(known) and kind in (None, g.kind))

    def chance(self, kind: str, known: Mapping[str, bool]) -> Fraction | None:
        left = self.count(known)
        return Fraction(self.count(known, kind), left) if left else None


@cache
def animals() -> Population:
    return codec.decode(Population, chancelab_resources.toml("examples.toml")["animals"])
