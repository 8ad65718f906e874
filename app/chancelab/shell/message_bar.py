"""A line at the foot of the page for what the workbench has to say."""

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit

from chancelab.state.workbench import Workbench
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import row
from chancelab.widgets.text import Text, announce, set_role
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.support.translation import tr


class MessageBar(QFrame):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._refused_in: object = None
        self.message = Text()
        self.setLayout(row((self.message, 1), Button(tr("Dismiss"), self.hide, "link")))
        self.setContentsMargins(14, 4, 14, 4)
        set_role(self, "notice")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        bench.said.connect(self._say)
        bench.refused.connect(self._warn)
        bench.switched.connect(self.hide)
        bench.changed.connect(self._follow)
        self.hide()

    @Slot(str)
    def _say(self, text: str) -> None:
        if text:
            self._show(text, "notice")
        elif self.property("role") == "notice":
            self.hide()

    @Slot(str)
    def _warn(self, text: str) -> None:
        self._show(text, "warning")
        self._refused_in = self._choices()
        if isinstance(field := QApplication.focusWidget(), QLineEdit):
            field.textEdited.connect(self._withdraw, Qt.ConnectionType.UniqueConnection)

    @Slot()
    def _follow(self) -> None:
        if self._refused_in is not None and self._refused_in != self._choices():
            self._withdraw()

    @Slot()
    def _withdraw(self) -> None:
        """A refusal goes as soon as the user tries something else."""
        self._refused_in = None
        if self.property("role") == "warning":
            self.hide()

    def _choices(self) -> object:
        """What the user has set. A batch that ends by itself must not wipe an unread warning."""
        experiment, record = self._bench.experiment, self._bench.document.record
        settings = experiment.settings, experiment.examples, experiment.kept
        return experiment.data, settings, record.student, record.answers

    def _show(self, text: str, role: str) -> None:
        self.message.setText(with_names_isolated(text))
        set_role(self, role)
        self.show()
        self._timer.start(4_000 + 70 * len(text))  # time enough for a slow reader
        announce(self, text)
