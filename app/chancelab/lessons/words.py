"""The glossary within a step: a new word is explained, and an old one can be asked about."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QToolTip

from chancelab.style import theme
from chancelab.widgets import speech
from chancelab.widgets.prose import prose
from chancelab.widgets.text import Markup, Text, joined, markup, tip
from chancelab_core.course.lessons import glossary


class NewWords(Text):
    def __init__(self, keys: Iterable[str]) -> None:
        terms = [glossary.terms()[key] for key in keys if key in glossary.terms()]
        lines = (markup("<b>{}</b>: {}", one.word(), prose(one.meaning())) for one in terms)
        super().__init__(
            joined([markup('<p style="margin: 2px 0">{}</p>', x) for x in lines], ""), "word"
        )
        if not terms:
            self.hide()


class Glossed(Text):
    """Prose in which each of the glossary's words, but for `new` ones, gives its meaning."""

    def __init__(self, text: str, new: Iterable[str] = (), role: str = "") -> None:
        html, terms = _linked(prose(text), set(new))
        super().__init__(html, role)
        self.setAccessibleDescription(" ".join(f"{one.word()}: {one.meaning()}" for one in terms))
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        if speech.listening():  # to hear it again, with the meanings that others get by pointing
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkHovered.connect(self._explain)
        self.linkActivated.connect(self._explain)
        if not text:
            self.hide()

    @Slot(str)
    def _explain(self, key: str) -> None:
        term = glossary.terms().get(key)
        QToolTip.showText(QCursor.pos(), tip(term.meaning()) if term else "", self)


def _linked(html: Markup, new: set[str]) -> tuple[Markup, list[glossary.Term]]:
    found = ((term.found_in(html), key) for key, term in glossary.terms().items())
    spans = [(*match.span(), key) for match, key in found if match and len(match[0]) > 2]
    spans.sort(key=lambda span: (span[0], -span[1]))  # "standard error" is not an "error"
    style = (
        f"color: {theme.colour('ink').name()}; text-decoration-color: {theme.colour('soft').name()}"
    )
    pieces, linked, done = [], [], 0
    for start, end, key in spans:
        if start >= done:
            link = f'<a href="{escape(key)}" style="{style}">{html[start:end]}</a>'
            pieces += [html[done:start], html[start:end] if key in new else link]
            linked += [] if key in new else [glossary.terms()[key]]
            done = end
    return Markup("".join(pieces) + html[done:]), linked
