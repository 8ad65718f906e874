"""The reference window: every topic, to unfold and to search."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from chancelab.reference import word_list
from chancelab.reference.topics import Topic, TopicView, topics
from chancelab.style import theme
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, scrolling, size_within_screen
from chancelab.widgets.prose import say
from chancelab.widgets.text import Text
from chancelab_core.support.translation import tr


class Section(Box):
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.view: TopicView | None = None
        self._examples = True
        self.heading = Button("", lambda: self.unfold(not self.unfolded), "link")
        self.heading.setFont(theme.font(14, bold=True))
        self._body = column()
        super().__init__(self.heading, self._body, least_width=300, spacing=0, padding=5)
        self.unfold(False)

    def unfold(self, unfolded: bool) -> None:
        self.unfolded = unfolded
        self.heading.setText(f"{'▼' if unfolded else '▶'}  {self.topic.title}")
        self.heading.setAccessibleName(
            f"{self.topic.title}, {tr('open') if unfolded else tr('closed')}"
        )
        if unfolded and not self.view:
            self.view = TopicView(self.topic)
            self.view.setContentsMargins(0, 4, 0, 8)
            self._body.addWidget(self.view)
        if self.view:
            self.view.setVisible(unfolded)
        self.show_example(self._examples)

    def show_example(self, shown: bool) -> None:
        self._examples = shown
        if self.view:
            self.view.show_example(shown)


class Reference(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Reference – Chance Lab"))
        self.search = QLineEdit(placeholderText=tr("Search the reference"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the reference"))
        self.search.textChanged.connect(self._filter)
        self.sections = {key: Section(topic) for key, topic in topics().items()}
        self.nothing = Text(
            tr("No topic has all those words. Try fewer, or another word."), "muted"
        )
        self.words = Text(role="word")
        self.nothing.hide()
        self.words.hide()
        self._area = scrolling(
            holder(column(self.words, self.nothing, *self.sections.values(), None, spacing=6))
        )
        self.setLayout(column(self.search, self._area, margin=12))
        size_within_screen(self, 680, 620)

    def open_at(self, key: str) -> None:
        self.search.clear()
        for other, section in self.sections.items():
            section.unfold(other == key)
        self.show()
        self.raise_()
        self.activateWindow()
        self.search.setFocus()
        bar = self._area.verticalScrollBar()
        QTimer.singleShot(30, self, lambda: bar.setValue(self.sections[key].y()))

    def show_examples(self, shown: bool) -> None:
        """A lesson may ask for the very figure that an example works out."""
        for section in self.sections.values():
            section.show_example(shown)

    def _filter(self, query: str) -> None:
        found = [section for section in self.sections.values() if section.topic.mentions(query)]
        for section in self.sections.values():
            section.setVisible(section in found)
            section.unfold(section in found and len(found) <= 4)
        say(self.words, word_list.found(query))
        self.nothing.setVisible(not found and not self.words.text())
