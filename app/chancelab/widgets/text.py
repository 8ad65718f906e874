"""Text on screen. Nothing here takes a user's words for markup."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QWidget

from chancelab.style import theme
from chancelab.widgets import speech


class Markup(str):
    """Text that is already safe to show as HTML."""


def markup(template: str, /, *values: object, **places: object) -> Markup:
    """The template is ours and may hold tags. The values put into it are escaped."""
    named = {name: _escaped(value) for name, value in places.items()}
    return Markup(template.format(*map(_escaped, values), **named))


def _escaped(value: object) -> str:
    return value if isinstance(value, Markup) else escape(str(value))


def joined(parts: list[Markup], between: str = "<br>") -> Markup:
    return Markup(between.join(parts))


def glyph(shape: str, colour: str) -> Markup:
    return markup(
        '<span style="color: {}; font-weight: 600">{}</span>', theme.colour(colour).name(), shape
    )


def label_glyph(label: bool) -> Markup:
    return glyph("▲", "one") if label else glyph("●", "zero")


def tip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess whether it is HTML."""
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>") if text else ""


def explain(widget: QWidget, text: str) -> None:
    """Give it a tooltip. Without a description, a screen reader would read the tooltip's tags."""
    widget.setToolTip(tip(text))
    widget.setAccessibleDescription(text)


def literal(text: str) -> str:
    """Text for a button or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it."""
    if speech.listening():
        speech.voice().add(widget, text.splitlines())
        speech.voice().put_off()


def set_role(widget: QWidget, role: str) -> None:
    """Choose among the looks in the style sheet."""
    if widget.property("role") != role:
        restyle = widget.property("role") is not None
        widget.setProperty("role", role)
        if restyle:
            widget.style().unpolish(widget)
            widget.style().polish(widget)


class Text(QLabel):
    """A label that shows a `str` letter for letter, and only `Markup` as HTML."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = True) -> None:
        super().__init__()
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # one long word must not widen the page
        set_role(self, role)
        self.setText(text)

    def setText(self, text: str) -> None:
        rich = isinstance(text, Markup)
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        # The font has no 700, and Qt would smear its 600 to fake one.
        super().setText(text.replace("<b>", '<b style="font-weight: 600">') if rich else text)
        speech.stir()


def words_of(label: Text) -> str:
    rich = label.textFormat() == Qt.TextFormat.RichText
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText() if rich else label.text()
