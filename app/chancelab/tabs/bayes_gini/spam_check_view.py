"""The spam filter's record on messages that it has not seen, with its mistakes first."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chancelab.widgets.cells import cell
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.counting.spam_check import Check, Judged
from chancelab_core.support.number_format import counted, grouped, share
from chancelab_core.support.translation import tr


class SpamCheckView(QWidget):
    chosen = Signal(str)
    """The message whose arithmetic is wanted."""

    def __init__(self) -> None:
        super().__init__()
        self._messages: tuple[Judged, ...] = ()
        self.score, self.errors = Text(role="title"), Text(role="muted")
        self.grid = Grid(tr("Each message, judged without it"), choosable=True)
        self.grid.chosen.connect(lambda row: self.chosen.emit(self._messages[row].message))
        self.setLayout(column(self.score, self.errors, (self.grid, 1), spacing=4))

    def show_nothing(self, reason: str) -> None:
        self._messages = ()
        self.score.setText("")
        self.errors.setText(reason)
        self.grid.show_rows([tr("Message")], [])

    def show_check(self, check: Check, sizes: tuple[int, ...], message: str) -> None:
        if not check.messages:
            self.show_nothing(tr("There is no message to check."))
            return
        messages, first = check.messages, phrases.named(check.kinds[0], 12)
        self.score.setText(
            tr(
                "Right on {right} of {count} when unseen, against {seen} when seen",
                right=grouped(check.right),
                count=grouped(len(messages)),
                seen=grouped(check.right_when_seen),
            )
        )
        errors = tr(
            "At P({first}) ≥ 0.5 it catches {caught} of {size}, and stops {alarms} of the other {rest}.",
            first=first,
            caught=grouped(check.caught),
            size=grouped(sizes[0]),
            alarms=grouped(check.false_alarms),
            rest=grouped(sum(sizes[1:])),
        )
        undefined = counted(
            "{count} message gets no answer.", "{count} messages get no answer.", check.undefined
        )
        self.errors.setText(f"{errors} {undefined}" if check.undefined else errors)
        if messages is not self._messages:
            self._messages = messages
            header = [tr("Message"), tr("Kind"), f"P({first})", tr("Result")]
            self.grid.show_lazily(header, len(messages), lambda row: _cells(messages[row]))
            self.grid.show_choice(None)
        if any(messages[index.row()].message != message for index in self.grid.selectedIndexes()):
            self.grid.show_choice(None)


def _cells(one: Judged) -> list[str]:
    if one.right:
        result = tr("✓ right")
    elif one.p is None:
        result = tr("no answer")
    else:
        result = tr("✗ miss") if one.is_spam else tr("✗ false alarm")
    return [
        cell(one.message, left=True),
        one.kind,
        share(one.p),
        cell(result, strong=not one.right),
    ]
