"""Type a message and see each word's pull."""

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.bayes_gini.table_editor import TableEditor
from chancelab.tabs.bayes_gini.verdict_view import VerdictView
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import menu_button
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Text
from chancelab_core.counting import spam
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import SpamExample, example_table
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class SpamPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.verdict = VerdictView(self, tr("Word"))
        self.message = self.named("message", Field(tr("Your message")))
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
        others = {
            tr("Open a file…"): lambda: self._bring(False),
            tr("Paste cells"): lambda: self._bring(True),
            tr("Restore the examples"): lambda: bench.set(
                SpamExample.messages.to(example_table("messages"))
            ),
        }
        self.known = Card(tr("The known messages"), (self.table, 1), corner=self.table.commands)
        self.lay_out(
            [
                self.named("other_table", menu_button(tr("Other messages"), others)),
                None,
                self.switch(SpamExample.spam_smooth),
            ],
            self.verdict.figures,
            Card(tr("Type a message"), self.message, (self.verdict.factors, 1), self.unseen),
            self.known,
        )

    def refresh(self, experiment: Experiment) -> None:
        examples, messages = experiment.examples, experiment.examples.spam.messages
        if self.message.text() != examples.spam.message:
            self.message.setText(examples.spam.message)
        self.table.show_table(messages, editable=True, wide_first=True)
        self.known.say(
            tr(
                "{count} messages. A factor is the share of them that hold the word.",
                count=grouped(len(messages)),
            )
        )
        learnt = self._filter.get(
            messages, lambda progress: spam.learn(messages, progress), len(messages) <= 500
        )
        if not learnt:
            self.verdict.show_nothing(self._filter.why_none)
            self.unseen.setText("")
            return
        self.verdict.show(learnt.classify(examples.spam.message, examples.spam.spam_smooth))
        unseen = ", ".join(learnt.unseen(examples.spam.message))
        self.unseen.setText(
            tr("Never seen, so left out: {unseen}", unseen=unseen[:200])
            if unseen
            else tr("No word is new to the filter.")
        )

    def _finish(self) -> None:
        self.message.setModified(False)
        self.bench.release()

    def _bring(self, pasted: bool) -> None:
        from chancelab.importer.flow import bring_messages

        bring_messages(self, self.bench, pasted)
