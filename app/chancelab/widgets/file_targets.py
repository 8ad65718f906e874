"""Choosing where to write. A file is replaced only after a question that says what would be lost."""

import os
from pathlib import Path

from PySide6.QtWidgets import QWidget

from chancelab.widgets import dialogs
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.saving import overwriting
from chancelab_core.saving.overwriting import Output
from chancelab_core.support.translation import Phrase, tr

EXPERIMENTS = Phrase("Chance Lab experiments (*.chancelab)")
_OTHER, _REPLACE = Phrase("Choose another name"), Phrase("Replace it")


def choose(
    parent: QWidget, title: str, kinds: str, suggestion: Path, output: Output
) -> Path | None:
    while path := dialogs.file_to_write(parent, title, kinds, suggestion):
        if may_write(parent, path, output):
            return path
        suggestion = path
    return None


def may_write(parent: QWidget, path: Path, output: Output) -> bool:
    if not os.path.lexists(path):
        return True
    lost = attempt(
        parent,
        tr("Looking at {name}…", name=path.name),
        tr("Nothing was written."),
        lambda _: overwriting.at_risk(path, output),
    )
    if lost is None:
        return False
    question = tr("Replace “{name}”?", name=path.name)
    if lost:
        text = tr("It holds {lost}. If you replace it, that is lost for good.", lost=lost)
        return (
            dialogs.ask(parent, question, text, _OTHER(), _REPLACE(), escape=_OTHER()) == _REPLACE()
        )
    return (
        dialogs.ask(parent, question, tr("There is a file of that name."), _REPLACE(), _OTHER())
        == _REPLACE()
    )
