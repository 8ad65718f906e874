"""Lesson text on screen."""

import re
from html import escape

from PySide6.QtWidgets import QWidget

from chancelab.widgets.text import Markup, Text
from chancelab.widgets.text import announce as announce_plainly

_RUN = re.compile(r"\S+(?: [=≥≤≈+×÷/−<>|] \S+)+")
_LONGEST_LINE = 34


def unbroken(text: str) -> str:
    """With each formula kept on one line. One too long for the panel breaks before an = alone."""

    def keep(run: re.Match[str]) -> str:
        sides = [run[0]] if len(run[0]) <= _LONGEST_LINE else re.split(r" (?=[=≈] )", run[0])
        return " ".join(map(_glued, sides))

    return _RUN.sub(keep, text)


def _glued(side: str) -> str:
    if len(side) > _LONGEST_LINE + 4:
        return re.sub(r" ([×÷/]) ", "\xa0\\1\xa0", side)
    return side.replace(" ", "\xa0").replace("/", "/\u2060")  # Qt would break after a slash


def prose(text: str) -> Markup:
    """Only **bold** and line breaks have a meaning. All else is shown letter for letter."""
    bold = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(unbroken(text)))
    paragraphs = (part.replace("\n", "<br>") for part in bold.split("\n\n"))
    first, *others = paragraphs
    return Markup(first + "".join(f'<p style="margin: 8px 0 0 0">{p}</p>' for p in others))


def say(label: Text, text: str) -> None:
    """Show the text, or hide the label if there is none."""
    label.setText(text)
    label.setVisible(bool(text))


def announce(widget: QWidget, text: str) -> None:
    announce_plainly(widget, text.replace("**", ""))
