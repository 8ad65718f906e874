"""A table as typed columns."""

from dataclasses import dataclass
from functools import cached_property

from chancelab_core.data.table import find_column
from chancelab_core.importing.cells import cell_text
from chancelab_core.importing.columns.fields import Field
from chancelab_core.support.arrays import Ints


@dataclass(frozen=True, eq=False)
class Source:
    """A table as it was read, before anything is chosen from it."""

    name: str
    fields: tuple[Field, ...]
    lines: Ints
    """Each row's line in the file, or its row number in the sheet."""
    preview: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...] = ()
    """Sentences about what the reading took for granted."""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    declared_label: str | None = None
    """The column that the file itself calls its class."""

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(field.name for field in self.fields)

    def field(self, name: str) -> Field:
        """The column of that name, whatever its case and spacing."""
        if name in self._named:
            return self._named[name]
        return self.fields[find_column(cell_text.tidy(name), self.names)]

    @cached_property
    def _named(self) -> dict[str, Field]:
        return {field.name: field for field in reversed(self.fields)}
