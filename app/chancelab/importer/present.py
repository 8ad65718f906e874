"""The table behind the present experiment, and the choices that were made from it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from chancelab_core.data.dataset import Data
from chancelab_core.importing import held
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.origin import Origin
from chancelab_core.importing.prepare import is_made_from
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, part

imports: WeakKeyDictionary[Data, tuple[Origin, Plan]] = WeakKeyDictionary()
"""How each table of this run was imported. Its unused columns are read again, and never saved."""


@dataclass(frozen=True)
class Present:
    data: Data
    origin: Origin | None
    """None if the table is not at hand, so that `source` holds the data's own columns."""
    source: Source
    plan: Plan

    def continued_by(self, data: Data) -> Data:
        """Data made with other choices, under the name and credit of this."""
        data = replace(data, name=self.data.name, credit=self.data.credit)
        return data if self.origin else held.as_same_table(data, self.data)


def find(data: Data, progress: Progress) -> Present:
    """A file that has moved or changed since is passed over."""
    if data in imports:
        origin, plan = imports[data]
        with suppress(InputError):
            source = origin.read(part(progress, 0, 0.9))
            if is_made_from(data, source):
                return Present(data, origin, source, plan)
    return Present(data, None, held.source(data, part(progress, 0.9, 1)), held.plan(data))
