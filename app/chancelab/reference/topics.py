"""The topics of the reference, and how one is shown."""

import re
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

import chancelab_resources
from chancelab.reference import word_list
from chancelab.widgets.layout import column
from chancelab.widgets.text import Markup, Text, joined
from chancelab_core.support import codec
from chancelab_core.support.translation import Phrase, tr


@dataclass(frozen=True)
class Topic:
    """Its texts are ours, and hold HTML for subscripts and emphasis."""

    title: Phrase
    paragraphs: tuple[Phrase, ...]
    formulas: tuple[Phrase, ...] = ()
    symbols: tuple[tuple[Phrase, Phrase], ...] = ()
    example: Phrase | None = None

    def mentions(self, query: str) -> bool:
        symbols = (text for pair in self.symbols for text in pair)
        parts = (self.title, *self.paragraphs, *self.formulas, *symbols, self.example or "")
        texts = " ".join(map(str, parts))
        return word_list.has_all(re.sub("<[^>]+>", "", texts), query)


@cache
def topics() -> dict[str, Topic]:
    return codec.decode(dict[str, Topic], chancelab_resources.toml("reference.toml"))


class TopicView(QWidget):
    """In brief, for the panel: the title, the formulas, their symbols and one paragraph."""

    def __init__(self, topic: Topic, brief: bool = False) -> None:
        super().__init__()
        parts = [Text(topic.title(), "title")] if brief else []
        if topic.formulas:
            lines = [Markup(f'<div style="margin: 3px 0">{line}</div>') for line in topic.formulas]
            parts.append(Text(joined(lines, ""), "formula"))
        if topic.symbols:
            rows = "".join(
                f'<tr><td style="padding: 0 8px 2px 0; white-space: nowrap"><b>{symbol}</b></td>'
                f"<td>{meaning}</td></tr>"
                for symbol, meaning in topic.symbols
            )
            parts.append(Text(Markup(f"<table>{rows}</table>"), "muted"))
        parts += [Text(Markup(text)) for text in topic.paragraphs[: 1 if brief else None]]
        self._topic, self.example = topic, Text(role="well")
        if topic.example and not brief:
            parts.append(self.example)
        for part in parts:
            part.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(*parts))

    def show_example(self, shown: bool) -> None:
        words = (
            self._topic.example if shown else tr("It appears once you have made your prediction.")
        )
        self.example.setText(Markup(tr("<b>Example.</b> {words}", words=words)))
