"""Lesson text on screen."""

import re
from html import escape

from PySide6.QtWidgets import QWidget

from chancelab.widgets.text import Markup, Text
from chancelab.widgets.text import announce as announce_plainly


def prose(text: str) -> Markup:
    """Only **bold** and line breaks have a meaning. All else is shown letter for letter."""
    text = re.sub(
        r"(?<!\S)([a-z]\w?) ([=≥]) ", "\\1\xa0\\2\xa0", text
    )  # keeps "p = 0.8" on one line
    bold = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text))
    paragraphs = (part.replace("\n", "<br>") for part in bold.split("\n\n"))
    first, *others = paragraphs
    return Markup(first + "".join(f'<p style="margin: 8px 0 0 0">{p}</p>' for p in others))


def say(label: Text, text: str) -> None:
    """Show the text, or hide the label if there is none."""
    label.setText(text)
    label.setVisible(bool(text))


def announce(widget: QWidget, text: str) -> None:
    announce_plainly(widget, text.replace("**", ""))
