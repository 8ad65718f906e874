"""Choosing the table that naive Bayes and splits work on."""

from PySide6.QtWidgets import QWidget

from chancelab.page.base import Page
from chancelab.widgets.controls import Choice, Labelled, menu_button
from chancelab.wording import phrases
from chancelab_core.data.table import Table
from chancelab_core.experiment import results
from chancelab_core.experiment.counting_examples import TableExample, example_table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.translation import shown, tr

QUICK = 20_000
"""Cells in a table, up to which it is counted on the spot."""


def size(table: Table) -> int:
    return len(table) * len(table.columns)


def table_controls(page: Page) -> list[QWidget]:
    """Which table, which label, and ways to bring another."""
    bench = page.bench
    source, label = Choice(tr("Table")), Choice(tr("Label column"), widest=150)
    source.chosen.connect(
        lambda rows: bench.edit(
            lambda e: e.with_group(e.examples.clues.using_rows(bool(rows))).set(
                TableExample.training_only.to(rows is True and e.data.is_open)
            )
        )
    )
    label.chosen.connect(
        lambda name: bench.edit(lambda e: e.with_table(e.examples.clues.table, name))
    )

    def show(experiment: Experiment) -> None:
        table, name = results.labelled_table(experiment)
        own = table is experiment.examples.clues.table
        first = (
            tr("The patients")
            if phrases.are_patients(experiment.examples.clues.table)
            else tr("Your table")
        )
        source.offer(
            {False: first}
            | ({} if experiment.data.predictions else {True: tr("The training rows")})
            | ({"all": tr("All rows")} if experiment.data.is_open else {})
        )
        source.show_value(not own and ("all" if results.counts_every_row(experiment) else True))
        label.offer({column: shown(column) for column in (table.names if own else [name])})
        label.show_value(name)

    def use(table: Table) -> None:
        bench.edit(lambda experiment: experiment.with_table(table, table.names[-1]))

    def bring(pasted: bool) -> None:
        from chancelab.importer.flow import bring_table

        bring_table(page, bench, pasted)

    page.bind(show)
    others = {
        tr("Open a file…"): lambda: bring(False),
        tr("Paste cells"): lambda: bring(True),
        tr("Type a new one"): lambda: use(
            Table.of_words([tr("first clue"), tr("second clue"), tr("class")], [])
        ),
        tr("Restore the patients"): lambda: use(example_table("patients")),
    }
    return [
        page.named("use_rows", Labelled(tr("Table"), source)),
        page.named("table_label", Labelled(tr("Label"), label)),
        page.named("other_table", menu_button(tr("Another table"), others)),
    ]
