"""The rows of an assignment. Once it is given out, or a question is about a table, they stay."""

from chancelab.style import theme
from chancelab.widgets.controls import Choice
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.course.classroom import shared_rows
from chancelab_core.course.classroom.correcting import WHY_ROWS_STAY
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import scenarios
from chancelab_core.document.assignment import Assignment
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class DataChoice(Choice):
    def __init__(self, earlier: Assignment | None) -> None:
        usual = {synthetic.synthetic(truth): truth.title() for truth in scenarios().values()}
        super().__init__(tr("Data"), usual, widest=600)
        self._usual = usual
        self._present: Data | None = None
        self.setMinimumWidth(theme.px(120))
        self.show_value(next(iter(usual)))
        self.note = Text(
            tr(
                "Each student gets their own draw, or their own split. To set a table of yours, import it first."
            ),
            "small",
        )
        if earlier:
            self._settle(earlier.data, WHY_ROWS_STAY())

    def offer_too(self, present: Data) -> None:
        """The rows that are open in the lab. A table is taken to be the one that is meant."""
        if not self.isEnabled() or present.predictions or present is self._present:
            return
        name, chosen = present.title, self.value()
        if present.truth:
            name = tr("{title}, {count} rows", title=name, count=grouped(len(present.training)))
        self._present = present
        self.offer(self._usual | {present: tr("As open now: {name}", name=phrases.short(name, 26))})
        self.show_value(chosen if present.truth and chosen in self._usual else present)

    def why_not_on(self, data: Data) -> str:
        """A question on synthetic rows names its own, so it can join any assignment."""
        if data.truth or self.isEnabled() or shared_rows.is_same_table(data, self.value()):
            return ""
        return tr(
            "The assignment’s data is “{name}”, with its own columns, and it cannot hold another "
            "table. Open that data, or synthetic rows, to ask about.",
            name=self.value().title,
        )

    def ask_about(self, data: Data) -> None:
        if data.is_table and self.isEnabled():
            self._settle(
                data, tr("Your questions are about this table. Each student gets their own split.")
            )

    def _settle(self, data: Data, reason: str) -> None:
        self.offer({data: phrases.short(data.title, 40)})
        self.show_value(data)
        self.setEnabled(False)
        self.note.setText(reason)
