"""Which parts of its page a question shows, and which of those are covered until it is answered."""

from collections.abc import Collection
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QWidget

from chancelab.page import catalogue
from chancelab.page.base import Page
from chancelab.widgets.cards import Card, Figure
from chancelab.widgets.controls import Labelled
from chancelab.widgets.text import Text, literal, tip
from chancelab.wording import phrases
from chancelab_core.document.lesson import Step
from chancelab_core.support.translation import tr


def on_show(page: Page, key: str) -> tuple[str, ...]:
    """The parts that can be seen just now, but for buttons, which say nothing of the experiment."""
    entry = catalogue.pages()[key]
    parts = ((name, page.parts.get(name)) for name in (*entry.figures, *entry.controls))
    seen = (n for n, one in parts if one and one.isVisibleTo(page) and not is_button(one))
    return (*seen, *entry.extras)


def is_button(part: QWidget) -> bool:
    """One that only does something, and shows no state."""
    return isinstance(part, QAbstractButton) and not part.isCheckable()


def _label(name: str, part: QWidget) -> str:
    if isinstance(part, Figure | Card):
        words = part.title.text()
    elif isinstance(part, Labelled):
        words = part.label.text()
    elif isinstance(part, Text) and not part.accessibleName():
        rich = part.textFormat() == Qt.TextFormat.RichText
        words = QTextDocumentFragment.fromHtml(part.text()).toPlainText() if rich else part.text()
    else:
        words = part.text() if isinstance(part, QAbstractButton) else part.accessibleName()
    return " ".join(words.split()) or tr(name.replace("_", " ").capitalize())


class PartsChooser(QWidget):
    changed = Signal()

    def __init__(self, page: Page, step: Step) -> None:
        super().__init__()
        entry, grid = catalogue.pages()[step.page], QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(0, 1)
        self.shown: dict[str, QCheckBox] = {}
        self.covered: dict[str, QCheckBox] = {}
        names = [name for name in (*entry.figures, *entry.controls) if name in page.parts]
        titles = {_label(name, page.parts[name]) for name in names if name in entry.figures}
        for name in names:
            if name == next((one for one in names if one in entry.controls), ""):
                grid.addWidget(Text(tr("Controls, with their values"), "muted"), grid.rowCount(), 0)
            place = grid.rowCount()
            label = _label(name, page.parts[name])
            if name in entry.controls and label in titles:
                label = tr("Control: {part}", part=label)
            shown = self.shown[name] = QCheckBox(literal(phrases.short(label, 28)))
            shown.setToolTip(tip(label))
            shown.setChecked(not step.show or name in step.show)
            shown.clicked.connect(self.changed)
            grid.addWidget(shown, place, 0)
            if name in entry.figures:
                cover = self.covered[name] = QCheckBox(tr("Cover"))
                cover.setAccessibleName(tr("Cover {part}", part=label))
                cover.setChecked(name in step.cover)
                cover.clicked.connect(self.changed)
                grid.addWidget(cover, place, 1)
        grid.setRowStretch(grid.rowCount(), 1)

    def move_covers(self, old: Collection[str], new: Collection[str]) -> None:
        """From the parts that showed the last key to those that show this one.

        If nothing would be left to work from, the student is to read the key off the page.
        """
        wanted = {
            n for n, box in self.covered.items() if n in new or (box.isChecked() and n not in old)
        }
        if self._figures <= wanted:
            wanted -= {*new}
        for name, cover in self.covered.items():
            cover.setChecked(name in wanted)

    @property
    def _figures(self) -> set[str]:
        return {name for name in self.covered if self.shown[name].isChecked()}

    def remark(self, showing_key: Collection[str]) -> str:
        """What the teacher may not have meant."""
        bare = {name for name in self._figures if not self.covered[name].isChecked()}
        if self._figures and not bare:
            return tr("Every part is covered, so students have nothing to work from.")
        return "" if bare.isdisjoint(showing_key) else tr("Students can read the key on the page.")

    def applied(self, step: Step) -> Step:
        """What the step names that is not listed here stays as it is."""
        ticked = [name for name, box in self.shown.items() if box.isChecked()]
        for name, box in self.covered.items():
            box.setEnabled(step.marked and name in ticked)
        show = (*ticked, *(name for name in step.show if name not in self.shown))
        covered = (n for n, box in self.covered.items() if box.isChecked() and n in ticked)
        cover = (*covered, *(name for name in step.cover if name not in self.covered))
        whole = not step.show and len(ticked) == len(self.shown)
        if not whole and not ticked:
            return replace(step, page="", show=(), cover=())
        return replace(
            step,
            show=() if whole else step.show if {*show} == {*step.show} else show,
            cover=(step.cover if {*cover} == {*step.cover} else cover) if step.marked else (),
        )
