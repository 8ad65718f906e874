"""What the user should know about the present data."""

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.data.dataset import Data

_MOST_LINES = 5_000


def sentences(data: Data) -> list[str]:
    if data.predictions:
        sizes = f"All {len(data.validation):,} rows are used to check the probabilities."
    else:
        sealed = f", {len(data.sealed):,} sealed" * bool(len(data.sealed))
        sizes = f"{len(data.training):,} rows for training, {len(data.validation):,} for validation{sealed}."
    if data.truth:
        return [sizes, data.truth.story(), "The rows are made up, and stand for no real service."]
    return [sizes, f"Label 1 means that “{data.label}” is “{data.classes[1]}”.", *data.all_notes]


def notes_text(data: Data) -> str:
    parts = sentences(data)
    if data.left_out:
        more = len(data.left_out) - _MOST_LINES
        listed = ", ".join(map(str, data.left_out[:_MOST_LINES]))
        parts.append(f"Lines left out: {listed}" + f", and {more:,} more" * (more > 0))
    return with_names_isolated("\n\n".join(parts))


def show_notes(window: QWidget, bench: Workbench) -> None:
    data, dialog = bench.experiment.data, QDialog(window)
    dialog.setWindowTitle("About this data – Chance Lab")
    text = QPlainTextEdit(notes_text(data), readOnly=True, tabChangesFocus=True)
    text.setAccessibleName("Notes on the data")
    close = row(None, Button("Close", dialog.accept, "primary"))
    dialog.setLayout(column(Text(data.title, "heading"), text, close, margin=14))
    dialog.resize(theme.px(560), theme.px(380))
    dialog.exec()
    dialog.deleteLater()
