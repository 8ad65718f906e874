"""What the user should know about the present data."""

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, tr

_MOST_LINES = 5_000
_TWO_SETS = Phrase("{training} rows for training, {validation} for validation.")
_THREE_SETS = Phrase("{training} rows for training, {validation} for validation, {sealed} sealed.")


def sentences(data: Data) -> list[str]:
    if data.predictions:
        sizes = tr(
            "All {count} rows are used to check the probabilities.",
            count=grouped(len(data.validation)),
        )
    elif data.flatters:
        sizes = tr("All {count} rows are for training.", count=grouped(data.row_count))
    else:
        sizes = (_THREE_SETS if len(data.sealed) else _TWO_SETS)(
            training=grouped(len(data.training)),
            validation=grouped(len(data.validation)),
            sealed=grouped(len(data.sealed)),
        )
    if data.truth:
        return [
            sizes,
            data.truth.story(),
            tr("The rows are made up, and stand for no real service."),
        ]
    return [
        sizes,
        tr(
            "Label 1 means that “{label}” is “{classes}”.",
            label=data.label,
            classes=data.classes[1],
        ),
        *data.all_notes,
    ]


def notes_text(data: Data) -> str:
    parts = [*sentences(data), *results.fit_warnings(data)]
    if data.left_out:
        more = len(data.left_out) - _MOST_LINES
        lines = ", ".join(map(str, data.left_out[:_MOST_LINES]))
        if more > 0:
            lines = tr("{lines}, and {count} more", lines=lines, count=grouped(more))
        parts.append(tr("Lines left out: {lines}", lines=lines))
    return with_names_isolated("\n\n".join(parts))


def show_notes(window: QWidget, bench: Workbench) -> None:
    data, dialog = bench.experiment.data, QDialog(window)
    dialog.setWindowTitle(tr("About this data – Chance Lab"))
    text = QPlainTextEdit(notes_text(data), readOnly=True, tabChangesFocus=True)
    text.setAccessibleName(tr("Notes on the data"))
    close = row(None, Button(tr("Close"), dialog.accept, "primary"))
    dialog.setLayout(column(Text(data.title, "heading"), text, close, margin=14))
    dialog.resize(theme.px(560), theme.px(380))
    dialog.exec()
    dialog.deleteLater()
