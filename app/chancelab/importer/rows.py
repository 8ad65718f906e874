"""The table's rows in the import dialog. Sealed ones are never among them."""

import numpy as np

from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.grid import Grid
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.translation import tr


class RowsCard(Card):
    def __init__(self, present: Data | None) -> None:
        """With no `present` split, the first rows alone are shown, since any may yet be sealed."""
        self.grid = Grid(tr("The table’s rows"), row_height=24)
        super().__init__(tr("The table’s rows"), (self.grid, 1))
        self._present = present

    def show_table(self, source: Source, plan: Plan) -> None:
        present, places, covered = self._present, np.arange(len(source.preview)), ""
        if present and present.counts in source.names:
            places = np.arange(len(source))
            if len(present.sealed):
                covered = present.counts
                self.say(tr("The counts are covered, since they include the sealed cases."))
        elif present:
            places = np.flatnonzero(~np.isin(source.lines, present.sealed.lines, kind="table"))
            self.say(tr("The sealed rows are not shown.") if len(present.sealed) else "")
        used = {plan.label, plan.probability, plan.counts, plan.group, *plan.features}

        def row(at: int) -> list[str]:
            place = int(places[at])
            written = source.preview[place : place + 1]
            texts = written[0] if written else [one.column.text(place) for one in source.fields]
            cells = (
                cell(
                    "…" if name == covered else text,
                    strong=name == plan.label,
                    faint=name not in used,
                )
                for name, text in zip(source.names, texts, strict=True)
            )
            return [grouped(int(source.lines[place])), *cells]

        self.grid.show_lazily([tr("Line"), *source.names], len(places), row)
        name = phrases.short(source.name, 40)
        self.title.setText(
            counted("{name}: {count} row", "{name}: {count} rows", len(source), name=name)
        )
