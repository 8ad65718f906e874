"""Type a message and see each word's pull."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.bayes_gini.spam_check_view import SpamCheckView
from chancelab.tabs.bayes_gini.table_editor import TableEditor
from chancelab.tabs.bayes_gini.verdict_view import VerdictView
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import menu_button
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Text
from chancelab_core.counting import spam, spam_check
from chancelab_core.experiment.counting_examples import SpamExample, example_table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.translation import tr


class _Message(Field):
    """Typing adds to the message: the keyboard's arrival does not select it all."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.end(False)


class SpamPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.verdict = VerdictView(self, tr("Word"))
        self.message = self.named("message", _Message(tr("Your message")))
        self.message.setPlaceholderText(tr("Type a message"))
        self.message.setMaxLength(spam.MAX_MESSAGE)
        self.message.textEdited.connect(lambda text: bench.preview(SpamExample.message.to(text)))
        self.message.editingFinished.connect(self._finish)
        self.unseen = self.named("unseen", Text(role="muted"))
        self.table = self.named(
            "table",
            TableEditor(
                tr("The known messages"),
                bench,
                lambda e, table: e.set(SpamExample.messages.to(table)),
                fixed_columns=True,
            ),
        )
        self._filter: BackgroundResult[spam.Filter] = self.slow()
        self._check: BackgroundResult[spam_check.Check] = self.slow()
        self.check = self.named("unseen_scores", SpamCheckView())
        self.check.chosen.connect(self._judge)
        others = {
            tr("Open a file…"): lambda: self._bring(False),
            tr("Paste cells"): lambda: self._bring(True),
            tr("Restore the examples"): lambda: bench.set(
                SpamExample.messages.to(example_table("messages"))
            ),
        }
        self.known = Card(
            tr("The known messages"), (self.table, 1), (self.check, 1), corner=self.table.commands
        )
        self.typed = Card(
            tr("Type a message"),
            self.message,
            (self.verdict.factors, 1),
            (self.verdict.bars, 1),
            self.unseen,
        )
        self.lay_out(
            [
                self.named("other_table", menu_button(tr("Other messages"), others)),
                self.switch(SpamExample.spam_check),
                None,
                self.switch(SpamExample.spam_smooth),
            ],
            self.verdict.figures,
            self.typed,
            self.known,
        )

    def refresh(self, experiment: Experiment) -> None:
        example = experiment.examples.spam
        messages = example.messages
        if self.message.text() != example.message:
            self.message.setText(example.message)
        self._show_known(example)
        rules = self.bench.rules
        waiting = rules and (rules.why_held or "message" in rules.locks)
        self.typed.title.setText(
            tr("Type a message") if self.shows("message") and not waiting else tr("Word by word")
        )
        learnt = self._filter.get(
            messages, lambda progress: spam.learn(messages, progress), len(messages) <= 500
        )
        check = self._checked(example, learnt) if example.spam_check else None
        if not example.spam_check:
            self._check.forget()
        without = check.copies(example.message) if check else ()
        self.typed.say(
            counted(
                "{count} known message has just these words, and is left out of the counts.",
                "{count} known messages have just these words, and are left out of the counts.",
                sum(without),
            )
            if any(without)
            else ""
        )
        if not learnt or (example.spam_check and not check):
            self.verdict.show_nothing((self._check if learnt else self._filter).why_none)
            self.unseen.setText("")
            return
        self.verdict.show(learnt.classify(example.message, example.spam_smooth, without))
        unseen = ", ".join(learnt.unseen(example.message, without))
        self.unseen.setText(
            tr("Never seen, so left out: {unseen}", unseen=unseen[:200])
            if unseen
            else tr("No word is new to the filter.")
        )

    def _show_known(self, example: SpamExample) -> None:
        self.check.setVisible(example.spam_check)
        self.table.setVisible(not example.spam_check)
        self.table.commands.setVisible(not example.spam_check)
        self.table.show_table(example.messages, editable=self.shows("editing"), wide_first=True)
        self.known.say(
            tr("Each is judged by a filter that counts only the others. Choose one to see how.")
            if example.spam_check
            else tr(
                "{count} messages. A factor is the share of them that hold the word.",
                count=grouped(len(example.messages)),
            )
        )

    def _checked(self, example: SpamExample, learnt: spam.Filter | None) -> spam_check.Check | None:
        if not learnt:
            self.check.show_nothing(self._filter.why_none)
            return None
        check = self._check.get(
            (learnt, example.spam_smooth),
            partial(spam_check.leave_one_out, learnt, example.messages, example.spam_smooth),
            len(example.messages) <= 50,
        )
        if check:
            self.check.show_check(check, learnt.sizes, example.message)
        else:
            self.check.show_nothing(self._check.why_none)
        return check

    def _judge(self, message: str) -> None:
        self.bench.set(SpamExample.message.to(message))

    def _finish(self) -> None:
        self.message.setModified(False)
        self.bench.release()

    def _bring(self, pasted: bool) -> None:
        from chancelab.importer.flow import bring_messages

        bring_messages(self, self.bench, pasted)
