"""Help ▸ About: the version, and the credits and licences of the parts made by others."""

import platform

import numpy
from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit, QWidget

import chancelab_resources
from chancelab import __version__
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row, size_within_screen
from chancelab.widgets.text import Text
from chancelab_core.importing.samples import samples
from chancelab_core.support.translation import Phrase, tr

NOTICES = "THIRD-PARTY-NOTICES.txt"
"""A resource that only bundles have: it is written from what each one holds."""

_PURPOSE = Phrase(
    "A lab for learning how a chance is estimated, checked and acted on. It works offline, and "
    "sends nothing anywhere."
)
_TRANSLATIONS = Phrase(
    "The translations were made by a language model, and have not yet been reviewed by native "
    "speakers."
)
_QT = Phrase(
    "It uses Qt and Qt for Python, © The Qt Company Ltd. and other contributors, under the GNU "
    "Lesser General Public License, version 3."
)
_NOT_BUNDLED = Phrase(
    "Qt for Python, NumPy, pyqtgraph, chardet, simpleeval and python-calamine were installed separately, "
    "each under its own licence."
)


def credits() -> str:
    """For what the lab itself carries, however it was installed: the sample tables and the font."""
    tables = dict.fromkeys(sample.credit for sample in samples().values())
    font = chancelab_resources.path("fonts/OFL.txt").read_text(encoding="utf-8")
    return "\n\n".join([*tables, font.strip()])


def notices() -> str:
    bundled = chancelab_resources.path(NOTICES)
    if bundled.exists():
        return bundled.read_text(encoding="utf-8")
    return f"{_NOT_BUNDLED}\n\n{credits()}"


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About Chance Lab"))
        icon = QLabel()
        icon.setPixmap(QIcon(str(chancelab_resources.path("icon.png"))).pixmap(theme.px(88)))
        self.heading = Text(tr("Chance Lab {version}", version=__version__), "heading")
        self.versions = Text(
            tr(
                "Python {python_version} · Qt {qversion} · NumPy {version}",
                python_version=platform.python_version(),
                qversion=qVersion(),
                version=numpy.__version__,
            ),
            "small",
        )
        self.versions.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.notices = QPlainTextEdit(notices(), readOnly=True, tabChangesFocus=True)
        self.notices.setAccessibleName(tr("Credits and licences"))
        self.done_reading = Button(tr("Close"), self.accept, "primary")
        self.done_reading.setDefault(True)
        words = column(None, self.heading, Text(_PURPOSE()), self.versions, None, spacing=4)
        self.setLayout(
            column(
                row(icon, (words, 1), spacing=16),
                Text(tr("Credits and licences"), "title"),
                Text(_TRANSLATIONS(), "muted"),
                Text(_QT(), "muted"),
                (self.notices, 1),
                row(None, self.done_reading),
                margin=18,
            )
        )
        self.done_reading.setFocus()
        size_within_screen(self, 720, 520)


def show_about(window: QWidget, bench: Workbench) -> None:
    box = About(window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(True)
    box.show()
