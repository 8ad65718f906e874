"""The ways in which a table reaches the experiment: a file, pasted cells, or a sample."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from chancelab.importer import present
from chancelab.importer.dialog import ImportDialog
from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.data.dataset import Data
from chancelab_core.data.table import Table
from chancelab_core.experiment import calculator_case, seen_tables
from chancelab_core.experiment.counting_examples import SpamExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing import counting_tables, held
from chancelab_core.importing.choices import plan
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.origin import SUFFIXES, Origin
from chancelab_core.importing.prepare import prepare
from chancelab_core.importing.samples import load_sample, samples
from chancelab_core.saving import spare_copy
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.setting import Change
from chancelab_core.support.translation import tr

_T = TypeVar("_T")
TABLES = " ".join(f"*{suffix}" for suffix in SUFFIXES)


def choose_and_import(window: QWidget, bench: Workbench) -> None:
    if not bench.barred(importing=True) and (origin := _origin(window, bench, pasted=False)):
        _import(window, bench, origin)


def import_file(window: QWidget, bench: Workbench, path: Path) -> None:
    _import(window, bench, Origin(path))


def paste(window: QWidget, bench: Workbench) -> None:
    if origin := _origin(window, bench, pasted=True):
        _import(window, bench, origin)


def change_columns(window: QWidget, bench: Workbench) -> None:
    """The import dialog again, on the present table and with its present choices."""
    data = bench.experiment.data
    if bench.barred(importing=True):
        return
    if data.truth:
        bench.said.emit(
            tr("These rows are made up, and have no columns to choose. Import a table first.")
        )
        return
    failure = tr("The table was not read, and nothing has changed.")
    if found := attempt(window, tr("Reading the table…"), failure, partial(present.find, data)):
        dialog = ImportDialog(window, found.origin, found, partial(_warning, bench))
        changed = _run(dialog, bench)
        if changed and (dialog.origin, dialog.plan) != (found.origin, found.plan):
            _take(window, bench, changed, tr("The columns have changed."))


def _warning(bench: Workbench, data: Data) -> str:
    """What other rows or another split would cost."""
    document, experiment, costs = bench.document.having_shown(), bench.experiment, []
    if not document.sealed_rows_shown and seen_tables.sealed_rows_shown(
        data, document.record.tables
    ):
        costs.append(
            tr("These choices seal rows that have been on show, which spends the final test.")
        )
    if not all(one.moved(experiment.data, data) for one in experiment.kept):
        costs.append(
            tr("These choices keep other rows, so the pinned model cannot be compared, and goes.")
        )
    return " ".join(costs)


def open_sample(window: QWidget, bench: Workbench, key: str) -> None:
    sample = samples()[key]
    data, rules = load_sample(key), bench.rules
    bench.recipes[data] = spare_copy.recipe_for_sample(key, data)
    present.imports[data] = Origin(sample.path), held.plan(data)
    rate = [] if rules and Settings.rate.name in rules.locks else [Settings.rate.to(sample.rate)]
    _take(window, bench, data, sample.question(), *rate)


def bring_table(page: QWidget, bench: Workbench, pasted: bool) -> None:
    """A table for naive Bayes and splits alone. Its rows with empty cells are kept."""

    def convert(source: Source) -> tuple[Table, str, list[str], Data | None]:
        label = plan.guess_label(source)
        table, notes = counting_tables.with_notes(source, label)
        return table, label, notes, _all_on_show(source, label)

    if brought := _bring(page, bench, pasted, convert):
        table, label, notes, shown = brought
        if shown:
            bench.note(lambda document: document.having_shown(shown))
        bench.edit(lambda experiment: experiment.with_table(table, label))
        bench.said.emit(
            " ".join(
                [
                    counted(
                        "{count} row, with the label “{label}”.",
                        "{count} rows, with the label “{label}”.",
                        len(table),
                        label=label,
                    ),
                    *notes,
                ]
            )
        )


def _all_on_show(source: Source, label: str) -> Data | None:
    """The table as an experiment with no sealed rows, if it could ever be one."""
    try:
        data = prepare(source, plan.guess(source, label=label, split=(0.5, 0.5, 0.0)))
    except InputError:
        return None
    seen_tables.describe(data)
    return data


def bring_messages(page: QWidget, bench: Workbench, pasted: bool) -> None:
    if (messages := _bring(page, bench, pasted, _messages)) is not None:
        bench.set(SpamExample.messages.to(messages))


def _messages(source: Source) -> Table:
    return Table.of_words([tr("message"), tr("kind")], counting_tables.to_messages(source))


def _open_in_spam_filter(window: QWidget, bench: Workbench, source: Source) -> None:
    failure = tr("The table was not read, and nothing has changed.")
    if messages := attempt(window, tr("Reading the table…"), failure, lambda _: _messages(source)):
        bench.set(SpamExample.messages.to(messages))
        bench.page_wanted.emit("spam")
        bench.said.emit(
            counted(
                "The spam filter has learnt from this table’s {count} message.",
                "The spam filter has learnt from this table’s {count} messages.",
                len(messages),
            )
        )


def _origin(parent: QWidget, bench: Workbench, pasted: bool) -> Origin | None:
    if not pasted:
        path = dialogs.file_to_open(
            parent,
            tr("Import a table"),
            tr("Tables ({tables});;All files (*)", tables=TABLES),
            bench.path,
        )
        return Origin(path) if path else None
    mime = QApplication.clipboard().mimeData()
    copied = [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()] if mime else []
    if copied or (mime and mime.text().strip()):
        return Origin(copied[0] if copied else mime.text())
    bench.said.emit(
        tr("Nothing to paste. Copy the cells in a spreadsheet first, with their headings.")
    )
    return None


def _bring(
    parent: QWidget, bench: Workbench, pasted: bool, convert: Callable[[Source], _T]
) -> _T | None:
    origin = None if bench.barred() else _origin(parent, bench, pasted)
    if origin is None:
        return None
    failure = tr("The table was not read, and nothing has changed.")
    return attempt(
        parent, tr("Reading the table…"), failure, lambda progress: convert(origin.read(progress))
    )


def _import(window: QWidget, bench: Workbench, origin: Origin) -> None:
    if bench.barred(importing=True):
        return
    dialog = ImportDialog(window, origin)
    data = _run(dialog, bench)
    if dialog.source and dialog.holds_messages:
        _open_in_spam_filter(window, bench, dialog.source)
    elif data:
        start = " " + tr("These are another model’s probabilities.") if data.predictions else ""
        rows = data.row_count
        told = counted("{count} row imported.", "{count} rows imported.", rows)
        if data.left_out:
            told = counted(
                "{count} row imported, and {others} left out for a missing value.",
                "{count} rows imported, and {others} left out for a missing value.",
                rows,
                others=grouped(len(data.left_out)),
            )
        _take(window, bench, data, told + start)


def _run(dialog: ImportDialog, bench: Workbench) -> Data | None:
    """The dialog's data, with a record of how to read its table again."""
    data = dialog.run()
    dialog.deleteLater()
    if data and dialog.origin and dialog.plan and dialog.source:
        present.imports[data] = dialog.origin, dialog.plan
        sheets = dialog.source.sheets
        if recipe := spare_copy.recipe_for_import(dialog.origin, sheets, dialog.plan, data):
            bench.recipes[data] = recipe
    return data


def _take(window: QWidget, bench: Workbench, data: Data, words: str, *changes: Change) -> None:
    """New data is one step of undo, so nothing is lost by importing. A table starts fitted."""

    def take(experiment: Experiment) -> Experiment:
        new = experiment.with_data(data).set(*changes)
        if data.predictions:
            return new
        return calculator_case.on_typical_case(new.fitted().showing_strongest_inputs())

    before = bench.experiment
    if not before.data.predictions and (before.parked or before.model.why_no_updates):
        words += " " + tr(
            "The models made for the old columns are gone, and Undo brings them back."
        )
    bench.edit(take)
    if bench.experiment.data is data:
        bench.page_wanted.emit("bins" if data.predictions else "weights")
        if bench.document.sealed_rows_shown and not bench.document.opening:
            words += " " + tr(
                "Some of its sealed rows have been on show before, so its final test is spent."
            )
        bench.said.emit(tr("{words} File ▶ About this data has more.", words=words))
