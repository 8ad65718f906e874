"""A column that is kept to compare groups by. A model reads it only if it is also a feature."""

from dataclasses import dataclass

from chancelab_core.support.arrays import Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

MOST_GROUPS = 12


@dataclass(frozen=True)
class GroupColumn:
    name: str
    levels: tuple[str, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.levels) <= MOST_GROUPS:
            raise InputError(
                tr(
                    "“{name}” has too many or too few values to compare groups by. It takes 2 to "
                    "{most}.",
                    name=self.name,
                    most=MOST_GROUPS,
                )
            )

    def check(self, groups: Ints | None) -> None:
        if groups is not None and ((groups < 0) | (groups >= len(self.levels))).any():
            raise InputError(tr("“{name}” holds a category that it does not name.", name=self.name))
