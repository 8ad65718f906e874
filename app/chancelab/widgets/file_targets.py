"""Choosing where to write. A file is replaced only after a question that says what would be lost."""

import os
from pathlib import Path

from PySide6.QtWidgets import QWidget

from chancelab.widgets import dialogs
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.saving import chancelab_file, overwriting
from chancelab_core.saving.overwriting import Output

EXPERIMENTS = f"Chance Lab experiments (*{chancelab_file.SUFFIX})"
_OTHER, _REPLACE = "Choose another name", "Replace it"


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
        f"Looking at {path.name}…",
        "Nothing was written.",
        lambda _: overwriting.at_risk(path, output),
    )
    if lost is None:
        return False
    question = f"Replace “{path.name}”?"
    if lost:
        text = f"It holds {lost}. If you replace it, that is lost for good."
        return dialogs.ask(parent, question, text, _OTHER, _REPLACE, escape=_OTHER) == _REPLACE
    return (
        dialogs.ask(parent, question, "There is a file of that name.", _REPLACE, _OTHER) == _REPLACE
    )
