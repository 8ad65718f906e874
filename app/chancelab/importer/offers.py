"""One-click remedies for what the import's notes point out."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chancelab.widgets.controls import Button
from chancelab.widgets.layout import row
from chancelab.widgets.text import literal
from chancelab.wording import phrases
from chancelab_core.data.table import fold
from chancelab_core.importing.choices import gaps
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.translation import tr

_MOST = 3


def missing_codes(source: Source) -> tuple[str, ...]:
    """The cells of this table that were read as missing."""
    words = {fold(word): word for field in source.fields for word in field.gap_words}
    return tuple(words.values())


class Offers(QWidget):
    features_chosen = Signal(object)
    missing_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._actions: list[Callable[[], None]] = []
        self.buttons = [Button("", partial(self._take, place)) for place in range(_MOST)]
        self.setLayout(row(*self.buttons, spacing=6))
        self.hide()

    def show_for(self, source: Source, plan: Plan, rereadable: bool) -> None:
        offers = [
            *self._leaving_out(source, plan),
            *(self._recoding(source, plan) if rereadable else ()),
        ]
        self._actions = [action for _, action in offers]
        for place, button in enumerate(self.buttons):
            button.setText(literal(offers[place][0]) if place < len(offers) else "")
            button.setVisible(place < len(offers))
        self.setVisible(bool(offers))

    def _leaving_out(self, source: Source, plan: Plan) -> Iterator[tuple[str, Callable[[], None]]]:
        costly = [field.name for field in gaps.costly(source, plan) if field.name in plan.features]
        if costly and (rest := tuple(name for name in plan.features if name != costly[0])):
            words = tr("Leave out “{name}”", name=phrases.named(costly[0]))
            yield words, partial(self.features_chosen.emit, rest)

    def _recoding(self, source: Source, plan: Plan) -> Iterator[tuple[str, Callable[[], None]]]:
        present = missing_codes(source)
        for word in dict.fromkeys(filter(None, map(gaps.word_to_keep, gaps.costly(source, plan)))):
            rest = tuple(one for one in present if fold(one) != fold(word))
            yield (
                tr("Keep “{word}” as a category", word=word),
                partial(self.missing_chosen.emit, rest),
            )
        for code in dict.fromkeys(code for _, code, _ in gaps.codes(source, plan)):
            words = tr("Take {code} as missing", code=code)
            yield words, partial(self.missing_chosen.emit, (*present, code))

    def _take(self, place: int) -> None:
        self._actions[place]()
