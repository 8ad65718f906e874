"""Choosing and editing the table that naive Bayes and splits work on."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from chancelab import dialogs
from chancelab.page import Page
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button, Choice, Labelled
from chancelab.widgets.grid import Grid
from chancelab.workbench import Workbench
from chancelab_core import evaluation
from chancelab_core.experiment import Experiment
from chancelab_core.practice import example_table
from chancelab_core.table import Table

QUICK = 20_000
"""Cells in a table, up to which it is counted on the spot."""
_BLANK = Table.of_words(["first clue", "second clue", "class"], [])


def size(table: Table) -> int:
    return len(table) * len(table.columns)


def menu_button(text: str, entries: Mapping[str, Callable[[], object]]) -> Button:
    button = Button(f"{text}    ")
    menu = QMenu(button)
    for words, action in entries.items():
        menu.addAction(words).triggered.connect(partial(_call, action))
    button.setMenu(menu)
    return button


def _call(action: Callable[[], object], *_: object) -> None:
    action()


def table_controls(page: Page) -> list[QWidget]:
    """Which table, which label, and ways to bring another."""
    bench = page.bench
    source, label = Choice("Table"), Choice("Label column", widest=150)
    source.chosen.connect(
        lambda rows: bench.set(use_rows=rows, given={}, split_column=None, cut=None)
    )
    label.chosen.connect(lambda name: bench.edit(lambda e: e.with_table(e.practice.table, name)))

    def show(experiment: Experiment) -> None:
        table, name = evaluation.labelled_table(experiment)
        own = table is experiment.practice.table
        first = (
            "The patients"
            if experiment.practice.table.names == example_table("patients").names
            else "Your table"
        )
        source.offer(
            {False: first} | ({} if experiment.data.predictions else {True: "The training rows"})
        )
        source.show_value(not own)
        label.offer({column: column for column in (table.names if own else [name])})
        label.show_value(name)

    def use(table: Table) -> None:
        bench.edit(lambda experiment: experiment.with_table(table, table.names[-1]))

    def bring(pasted: bool) -> None:
        from chancelab.importer.flow import bring_table

        bring_table(page, bench, pasted)

    page.bind(show)
    others = {
        "Open a file…": lambda: bring(False),
        "Paste cells": lambda: bring(True),
        "Type a new one": lambda: use(_BLANK),
        "Restore the patients": lambda: use(example_table("patients")),
    }
    return [
        page.named("use_rows", Labelled("Table", source)),
        page.named("table_label", Labelled("Label", label)),
        page.named("other_table", menu_button("Another table", others)),
    ]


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
        self._table, self._editable = _BLANK, False
        self.edited.connect(
            lambda row, place, text: self._change(lambda t: t.with_cell(row, place, text))
        )
        commands: dict[str, Callable[[], object]] = {"Remove this row": self._remove_row}
        if not fixed_columns:
            commands |= {
                "Add a column…": self._add_column,
                "Rename this column…": self._rename_column,
                "Remove this column": lambda: self._change(
                    lambda t: t.without_column(self._column())
                ),
            }
        self.commands = menu_button("Edit", commands)
        self.addActions(self.commands.menu().actions())
        self.horizontalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def show_table(self, table: Table, editable: bool, wide_first: bool = False) -> None:
        self._table, self._editable = table, editable
        self.commands.disable_because("" if editable else "The experiment’s rows cannot be edited.")

        def row(place: int) -> list[str]:
            texts = [column.text(place) if place < len(table) else "" for column in table.columns]
            return [
                cell(text, editable=editable, left=wide_first and not i)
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
            self._bench.said.emit("Choose a cell in the row first.")

    def _add_column(self) -> None:
        if name := dialogs.ask_for_text(self, "The new column’s name:"):
            self._change(lambda table: table.with_new_column(name))

    def _rename_column(self) -> None:
        if name := dialogs.ask_for_text(
            self, "The column’s name:", self._table.names[self._column()]
        ):
            self._change(lambda table: table.renamed(self._column(), name))
