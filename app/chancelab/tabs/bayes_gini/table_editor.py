"""A table that is edited in place."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import menu_button
from chancelab.widgets.grid import Grid
from chancelab_core.data.table import Table, meaning
from chancelab_core.experiment.counting_examples import example_table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.translation import shown, tr

_STRESSED = ("yes", "sick", "spam")
"""What stands out in a table that is only read."""


class TableEditor(Grid):
    """A table edited in place. Typing in the empty last row adds a row."""

    def __init__(
        self,
        name: str,
        bench: Workbench,
        store: Callable[[Experiment, Table], Experiment],
        fixed_columns: bool = False,
    ) -> None:
        super().__init__(name)
        self._bench, self._store = bench, store
        self._table, self._editable = example_table("patients"), False
        self.edited.connect(
            lambda row, place, text: self._change(lambda t: t.with_cell(row, place, text))
        )
        commands: dict[str, Callable[[], object]] = {tr("Remove this row"): self._remove_row}
        if not fixed_columns:
            commands |= {
                tr("Add a column…"): self._add_column,
                tr("Rename this column…"): self._rename_column,
                tr("Remove this column"): lambda: self._change(
                    lambda t: t.without_column(self._column())
                ),
            }
        self.commands = menu_button(tr("Edit"), commands)
        self.addActions(self.commands.menu().actions())
        self.horizontalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def show_table(self, table: Table, editable: bool, wide_first: bool = False) -> None:
        self._table, self._editable = table, editable
        self.commands.disable_because(
            "" if editable else tr("The experiment’s rows cannot be edited.")
        )

        def row(place: int) -> list[str]:
            texts = [column.text(place) if place < len(table) else "" for column in table.columns]
            return [
                cell(
                    shown(text),
                    editable=editable,
                    strong=not editable and meaning(text) in _STRESSED,
                    left=wide_first and not i,
                )
                for i, text in enumerate(texts)
            ]

        self.show_lazily(table.names, len(table) + editable, row)

    def _change(self, change: Callable[[Table], Table]) -> None:
        if self._editable:
            self._bench.edit(lambda experiment: self._store(experiment, change(self._table)))

    def _column(self) -> int:
        return max(0, self.currentIndex().column())

    def _remove_row(self) -> None:
        row = self.currentIndex().row()
        if 0 <= row < len(self._table):
            self._change(lambda table: table.without_row(row))
        else:
            self._bench.said.emit(tr("Choose a cell in the row first."))

    def _add_column(self) -> None:
        if name := dialogs.ask_for_text(self, tr("The new column’s name:")):
            self._change(lambda table: table.with_new_column(name))

    def _rename_column(self) -> None:
        if name := dialogs.ask_for_text(
            self, tr("The column’s name:"), self._table.names[self._column()]
        ):
            self._change(lambda table: table.renamed(self._column(), name))
