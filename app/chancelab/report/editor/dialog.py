"""Writing the report: one prompt at a time, its evidence, and the learner's own words."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from chancelab.files.save_banner import SaveBanner
from chancelab.report.content import answers
from chancelab.report.editor.decision_card import DecisionCard
from chancelab.report.editor.evidence_chooser import EvidenceChooser
from chancelab.report.editor.moment_list import MomentList
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button, Labelled, Segmented
from chancelab.widgets.keys import native_name, sequences
from chancelab.widgets.layout import column, holder, row, scrolling, size_within_screen
from chancelab.widgets.numbers import Field
from chancelab.widgets.tab_order import OrderedDialog
from chancelab.widgets.text import Text, set_role
from chancelab_core.course.lessons import written_answers
from chancelab_core.document import report_edits
from chancelab_core.document.assignment import prompts_of
from chancelab_core.document.document import Document
from chancelab_core.document.report_prompts import Response
from chancelab_core.support.translation import Phrase, tr

_GUIDE = {  # the short name, what to do, and a start for the answer
    "changed": (
        Phrase("Changed"),
        Phrase("Follow one case between two moments. Then say why its probability changed."),
        Phrase(
            "In your own words: what changed between the moments, and why did it move this probability?"
        ),
    ),
    "unchanged": (
        Phrase("Unchanged"),
        Phrase(
            "Follow one case across a move of the threshold. Then say why its probability stayed."
        ),
        Phrase("In your own words: what does the threshold change, and what can it not change?"),
    ),
    "bin": (
        Phrase("A bin"),
        Phrase(
            "Choose a bin and type how many cases it holds. Then say what that count tells you."
        ),
        Phrase("In your own words: what can so many cases show about the estimates, and what not?"),
    ),
    "limitation": (
        Phrase("A limitation"),
        Phrase("Name one thing that this experiment does not show. It needs no evidence."),
        Phrase(
            "In your own words. Think of the number of rows, where they came from, the costs, or the people affected."
        ),
    ),
}
_OWN = (
    Phrase("Your teacher’s"),
    Phrase("Your teacher asks this. It needs no evidence."),
    Phrase("In your own words."),
)
_DECISION = ""  # among the prompts, the place of the project's decision
_PAUSE = 600  # milliseconds between notes of what is being typed: each one redraws the page


class _Editor(QPlainTextEdit):
    """Asks for three lines, and takes whatever room the evidence leaves."""

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(64))


class ReportDialog(OrderedDialog):
    left_for = Signal(str)
    """The dialog has closed so that the learner can work on this page."""

    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Write the report"))
        self.setModal(True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self.prompt = bench, ""
        self._asked = prompts_of(bench.document.assignment)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self.decision = DecisionCard.of(bench.document)
        lead = {_DECISION: tr("Your decision")} if self.decision else {}
        self.steps = Segmented(tr("Prompt"), lead | self._names(), "segment")
        self.title, self.task = Text(role="heading"), Text(role="body")
        self.evidence = EvidenceChooser()
        self.words = _Editor(tabChangesFocus=True)
        self.moments = MomentList(bench)
        self.name = Field(tr("Your name"))
        self.name.setText(bench.document.record.student)
        self.name.setCursorPosition(0)
        self.name.setFixedWidth(theme.px(190))
        if bench.document.assignment:
            self.name.setEnabled(False)
            self.name.setToolTip(tr("An assignment keeps the name that it was started with."))
        self.status = Text(role="muted")
        self.next = Button(tr("Next prompt"), self._go_on, "primary")
        self.html = Button(tr("Save as HTML…"), lambda: self._save("HTML"))
        self.pdf = Button(tr("Save as PDF…"), lambda: self._save("PDF"))
        self.banner = SaveBanner(bench.alert)
        self._lay_out()
        self.banner.refresh()
        self.steps.chosen.connect(self._show_prompt)
        self.evidence.chosen.connect(self._choose_evidence)
        self.evidence.leaving.connect(self._leave)
        self.words.textChanged.connect(self._note_soon)
        self.name.textEdited.connect(self._note_soon)
        self._pause.timeout.connect(self._note_typing)
        bench.collecting.connect(self._note_typing)
        bench.changed.connect(self._refresh)
        QShortcut(sequences("pin")[0], self, self.moments.pin.click)
        self.banner.choose.clicked.connect(self.words.setFocus)
        self.banner.dismiss.clicked.connect(self.words.setFocus)
        QShortcut(QKeySequence.StandardKey.Save, self, bench.alert.save_wanted.emit)
        if self.decision:
            self._show_prompt(_DECISION)
            self.next.setVisible(bool(self._asked))
            self.next.setFocus()
        elif self._asked:
            self._show_prompt(self._first_open())
            self.words.setFocus()
        else:
            self.title.setText(tr("Pin the moments to show, and save the report."))
            self.words.hide()
            self.next.hide()
            self._refresh()

    def _lay_out(self) -> None:
        self._card = Box(
            self.title, self.task, self.evidence, (self.words, 1), least_width=380, spacing=8
        )
        lead = [(self.decision, 5)] if self.decision else []
        body = holder(row(*lead, (self._card, 5), (self.moments, 2), spacing=10))
        head = Bar(self.steps, None, Labelled(tr("Your name"), self.name))
        close = Button(tr("Close"), self.reject)
        foot = column(self.status, row(self.next, None, self.html, self.pdf, close), spacing=6)
        self.setLayout(column(head, (scrolling(body), 1), self.banner, foot, margin=12))
        size_within_screen(self, 1000, 560)

    def done(self, result: int) -> None:
        """However the dialog closes, what was typed is kept."""
        self._note_typing()
        super().done(result)

    def _first_open(self) -> str:
        left = (one for one in self._asked if answers.shortfall(self._bench.document, one))
        return next(left, next(iter(self._asked)))

    def _names(self) -> dict[str, str]:
        return {
            prompt: f"{place}. {_GUIDE.get(prompt, _OWN)[0]}"
            for place, prompt in enumerate(self._asked, 1)
        }

    @Slot()
    def _refresh(self) -> None:
        document = self._bench.document
        for prompt, name in self._names().items():
            lack, button = answers.shortfall(document, prompt), self.steps.buttons[prompt]
            button.setText(name if lack else f"{name} ✓")
            button.setAccessibleDescription(lack or tr("complete"))
        if self.decision:
            self.decision.refresh(document)
        self.evidence.refresh(document, self.prompt)
        if written_answers.answering(document, self.prompt):
            self.evidence.hide()
        self.moments.refresh(document)
        self.status.setText(answers.standing(document))

    @Slot(object)
    def _show_prompt(self, prompt: str) -> None:
        self._note_typing()
        self.prompt = prompt
        self.steps.show_value(prompt)
        if self.decision:
            self.decision.setVisible(prompt == _DECISION)
            self._card.setVisible(prompt != _DECISION)
            self.moments.setVisible(prompt != _DECISION or not self._asked)
        if prompt == _DECISION:
            self.next.disable_because("")
            self._refresh()
            return
        _, task, start = _GUIDE.get(prompt, _OWN)
        self.title.setText(self._asked[prompt])
        document = self._bench.document
        item = written_answers.answering(document, prompt)
        self.task.setText(answers.asked_in_lesson(document, item) if item else task())
        self.words.setPlainText(self._bench.document.record.responses.get(prompt, Response()).text)
        self._pause.stop()
        self.words.moveCursor(self.words.textCursor().MoveOperation.End)
        kept = (
            tr(
                "{answer}\n\nType here only to replace that answer.",
                answer=item.words(document.record),
            )
            if item
            else ""
        )
        self.words.setPlaceholderText(kept or start())
        self.words.setAccessibleName(tr("Your answer: {prompts}", prompts=self._asked[prompt]))
        last = prompt == list(self._asked)[-1]
        self.next.disable_because(tr("This is the last prompt.") if last else "")
        set_role(self.pdf, "primary" if last else "")
        self._refresh()

    def _go_on(self) -> None:
        order = list(self._asked)
        self._show_prompt(
            order[order.index(self.prompt) + 1] if self.prompt else self._first_open()
        )
        count = self.evidence.count
        (count if count.isVisible() and not count.text() else self.words).setFocus()

    @Slot()
    def _note_typing(self) -> None:
        self._pause.stop()
        text, noted = self.words.toPlainText(), self._bench.document.record.responses
        if self.prompt and text != noted.get(self.prompt, Response()).text:
            self._bench.note(
                lambda document: report_edits.record_words(document, self.prompt, text)
            )
        if self.name.isModified():
            self.name.setModified(False)
            self._bench.note(
                lambda document: document.with_record(student=self.name.text().strip())
            )

    @Slot()
    def _note_soon(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    @Slot(object)
    def _choose_evidence(self, response: Response) -> None:
        def choose(document: Document) -> Document:
            chosen = replace(response, text=self.words.toPlainText())
            return report_edits.record_response(document, self.prompt, chosen)

        self._bench.note(choose)

    @Slot(str)
    def _leave(self, page: str) -> None:
        self.reject()
        self.left_for.emit(page)
        self._bench.said.emit(
            tr(
                "{key} pins a moment, and {key2} goes back to the report.",
                key=native_name("pin"),
                key2=native_name("report"),
            )
        )

    def _save(self, kind: str) -> None:
        from chancelab.report.editor.saving import save_report

        self._note_typing()
        if path := save_report(self, self._bench, kind):
            self.status.setText(
                tr(
                    "Saved as {name}. {standing}",
                    name=path.name,
                    standing=answers.standing(self._bench.document),
                )
            )
