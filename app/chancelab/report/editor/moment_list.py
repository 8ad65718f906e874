"""The list of pinned moments, where they are added and removed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget

from chancelab.report.content import exhibits
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets import dialogs
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button
from chancelab.widgets.keys import native_name
from chancelab.widgets.layout import column, row
from chancelab.widgets.progress_dialog import attempt
from chancelab.wording import phrases
from chancelab_core.document import report_edits, report_evidence
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import in_full
from chancelab_core.support.translation import Phrase, tr

_NONE = Phrase(
    "None yet. A moment is a snapshot of the experiment. Pin one here, or with {key} on any page."
)
_MORE = Phrase(
    "For more, close this window, change something, and press {key}. Your words are kept."
)


class MomentList(Card):
    def __init__(self, bench: Workbench) -> None:
        self.list = QListWidget()
        self.list.setSpacing(3)
        self.list.setAccessibleName(tr("Pinned moments"))
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pin = Button(tr("Pin this moment"), lambda: self._pin(bench.experiment))
        self.pin_start = Button(
            tr("Pin the untrained model"), lambda: self._pin(bench.experiment.reset())
        )
        self.pin_start.hint = tr(
            "The same rows and settings, with the model as it was before any update."
        )
        self.pin_other = Button(
            "", lambda: self._pin(report_edits.at_another_threshold(bench.experiment))
        )
        self.pin_other.hint = tr(
            "The same model. Your own threshold, and any final test, stay as they are."
        )
        self.remove = Button(tr("Remove"), self._remove)
        self.remove.setAccessibleName(tr("Remove the chosen moment"))
        buttons = column(
            self.pin_start, row((self.pin, 1), self.remove, spacing=6), self.pin_other, spacing=6
        )
        super().__init__(tr("Pinned moments"), (self.list, 1), buttons)
        self.setMinimumWidth(theme.px(236))
        self._bench = bench
        self._texts: list[str] = []
        QShortcut(
            QKeySequence.StandardKey.Delete,
            self.list,
            self.remove.click,
            context=Qt.ShortcutContext.WidgetShortcut,
        )

    def refresh(self, document: Document) -> None:
        texts = [
            f"{exhibits.name(one)}  ·  {phrases.source(one.data)}\n{exhibits.summary(one)}"
            for one in document.moments
        ]
        if texts != self._texts:
            place = len(texts) if len(texts) > len(self._texts) else self.list.currentRow()
            self._texts = texts
            self.list.clear()
            self.list.addItems(texts)
            self.list.setCurrentRow(min(place, len(texts) - 1))
        self.say((_MORE if texts else _NONE)(key=native_name("pin")))
        experiment = document.experiment
        self.pin.disable_because(_why_not(document, experiment))
        self.pin_start.disable_because(_why_not(document, experiment.reset()))
        self.pin_start.setVisible(experiment.reset() is not experiment)
        other = report_edits.at_another_threshold(experiment)
        self.pin_other.setText(
            tr("Pin it at threshold {threshold}", threshold=in_full(other.settings.threshold))
        )
        self.pin_other.disable_because(_why_not(document, other))
        self.remove.disable_because("" if texts else tr("No moment is pinned."))

    def _pin(self, experiment: Experiment) -> None:
        ahead = report_edits.pin(self._bench.document, experiment)
        if attempt(
            self,
            tr("Pinning…"),
            tr("Nothing was pinned."),
            lambda p: report_evidence.prepare(ahead, p),
        ):
            self._bench.note(lambda document: report_edits.pin(document, experiment))

    def _remove(self) -> None:
        moment = self._bench.document.moments[self.list.currentRow()]
        warning = tr("Undo will not bring it back. Answers that rest on it keep their words.")
        question = tr("Remove moment {number}?", number=moment.number)
        if dialogs.ask(self, question, warning, tr("Remove"), tr("Keep it")) == tr("Remove"):
            self._bench.note(lambda document: report_edits.unpin(document, moment.number))


def _why_not(document: Document, experiment: Experiment) -> str:
    try:
        report_edits.pin(document, experiment)
    except InputError as error:
        return str(error)
    return ""
