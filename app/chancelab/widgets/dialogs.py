"""Short questions, messages and file choosers. Their text is never taken for markup."""

from pathlib import Path

import shiboken6
from PySide6.QtCore import QDir, QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from chancelab.widgets.text import set_role


def ask(parent: QWidget, heading: str, text: str, *answers: str, escape: str = "") -> str:
    """The first answer is the default. Closing the box gives `escape`, or else the last."""
    escape = escape or answers[-1]
    box = QMessageBox(parent)
    box.setWindowTitle("Chance Lab")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{heading}\n\n{text}".strip())
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    set_role(buttons[0], "primary")
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[answers.index(escape)])
    box.exec()
    box.deleteLater()
    return next(
        (a for a, b in zip(answers, buttons, strict=True) if b is box.clickedButton()), escape
    )


def tell(parent: QWidget, heading: str, text: str = "") -> None:
    ask(parent, heading, text, "OK")


def ask_for_text(parent: QWidget, question: str, text: str = "") -> str | None:
    answer, accepted = QInputDialog.getText(parent, "Chance Lab", question, text=text)
    return answer if accepted else None


def file_to_open(parent: QWidget, title: str, kinds: str, near: Path | None = None) -> Path | None:
    dialog = QFileDialog(parent, title, str(near.parent) if near else QDir.homePath(), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def folder_to_open(parent: QWidget, title: str, near: Path) -> Path | None:
    dialog = QFileDialog(parent, title, str(near))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _chosen(dialog)


def file_to_write(parent: QWidget, title: str, kinds: str, suggestion: Path) -> Path | None:
    """The suggestion's suffix is added if none is typed. `targets` asks about replacing a file."""
    dialog = QFileDialog(parent, title, str(Path(QDir.homePath()) / suggestion), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setDefaultSuffix(suggestion.suffix)
    return _chosen(dialog)


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    # As it is destroyed, the dialog notes its folders where the next student's would find them.
    shiboken6.delete(dialog)
    settings = QSettings(QSettings.Scope.UserScope, "QtProject")
    for key in ("history", "lastVisited"):
        settings.remove(f"FileDialog/{key}")
    return path
