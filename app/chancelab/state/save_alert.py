"""What the user must hear about saving that they did not ask for. It never takes the keyboard."""

from PySide6.QtCore import QObject, Signal

from chancelab_core.support.translation import Phrase


class SaveAlert(QObject):
    changed = Signal()
    place_wanted = Signal()
    """The user has asked to choose a file."""
    save_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._words: str | Phrase = ""
        self.needs_place = False
        """Whether some work is in no file, so that choosing one is the cure."""
        self.calm = False
        """Whether it only asks, and nothing has gone wrong."""
        self._dismissed: set[str | Phrase] = set()

    @property
    def text(self) -> str:
        return str(self._words)

    def raise_alert(self, words: str | Phrase, needs_place: bool, calm: bool = False) -> None:
        """A phrase follows a change of language."""
        if words != self._words and words not in self._dismissed:
            self._words, self.needs_place, self.calm = words, needs_place, calm
            self.changed.emit()

    def dismiss(self) -> None:
        self._dismissed.add(self._words)
        self._hide()

    def note_saved(self) -> None:
        self._dismissed.clear()
        if self.needs_place:
            self._hide()

    def clear(self) -> None:
        self._dismissed.clear()
        self._hide()

    def _hide(self) -> None:
        self._words, self.needs_place = "", False
        self.changed.emit()
