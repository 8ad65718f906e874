"""Short questions, messages and file choosers. Their text is never taken for markup."""

from pathlib import Path

from PySide6.QtCore import QDir, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from chancelab.widgets.text import set_role


def ask(parent: QWidget, heading: str, text: str, *answers: str) -> str:
    """The first answer is the default, and closing the box gives the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("Chance Lab")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{heading}\n\n{text}".strip())
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    set_role(buttons[0], "primary")
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    return next(
        (a for a, b in zip(answers, buttons, strict=True) if b is box.clickedButton()), answers[-1]
    )


def tell(parent: QWidget, heading: str, text: str = "") -> None:
    ask(parent, heading, text, "OK")


def ask_for_text(parent: QWidget, question: str, text: str = "") -> str | None:
    answer, accepted = QInputDialog.getText(parent, "Chance Lab", question, text=text)
    return answer if accepted else None


def file_to_open(parent: QWidget, title: str, kinds: str, near: Path | None = None) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(near.parent) if near else QDir.homePath(), kinds
    )
    return Path(name) if name else None


def file_to_write(parent: QWidget, title: str, kinds: str, suggestion: Path) -> Path | None:
    """The suggestion's suffix is added, before any question about overwriting, if none is typed."""
    dialog = QFileDialog(parent, title, str(Path(QDir.homePath()) / suggestion), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen
