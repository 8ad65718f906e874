"""The main window: it joins the workbench, the workspace and the files, and closes safely."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from chancelab.files.actions import FileActions
from chancelab.page import catalogue
from chancelab.shell.workspace import Workspace
from chancelab.state import preferences
from chancelab.state.workbench import Workbench
from chancelab.style import motion, theme
from chancelab.style.stylesheet import stylesheet
from chancelab.widgets.numbers import Field, NumberField, finish_typing
from chancelab_core.support.translation import tr

_WANTED = QSize(1366, 720)


class MainWindow(QMainWindow):
    workspace: Workspace

    def __init__(self) -> None:
        super().__init__()
        self.bench = Workbench()
        self.files = FileActions(self, self.bench)
        self.preferences = preferences.load()
        self.projector = False
        self._look: theme.Look | None = None
        self.setAcceptDrops(True)
        self.resize(_WANTED)
        self._apply_preferences()
        self.bench.changed.connect(self._show_title)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_preferences)
        self._show_title()

    def show_fitted(self) -> None:
        """At its own size on a large screen, and filling a small one."""
        room = self.screen().availableSize()
        self.resize(_WANTED.boundedTo(room))
        if room.width() <= _WANTED.width() or room.height() <= _WANTED.height() + 40:
            self.showMaximized()
        else:
            self.show()

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        preferences.save(self.preferences)
        self._apply_preferences()

    def zoom(self, steps: int) -> None:
        zooms = preferences.ZOOMS
        place = zooms.index(self.preferences.zoom) + steps
        self.prefer(zoom=zooms[min(max(place, 0), len(zooms) - 1)])

    def set_projector(self, on: bool) -> None:
        self.projector = on
        self._apply_preferences()
        self.workspace.fold_panel(True if on else None)

    @Slot()
    def _apply_preferences(self) -> None:
        chosen = self.preferences
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = chosen.colours == "dark" or (chosen.colours == "system" and system_dark)
        look = theme.Look(dark, chosen.zoom, self.projector)
        if look != self._look and self._look and QApplication.activeModalWidget():
            QTimer.singleShot(
                500, self, self._apply_preferences
            )  # rebuilding now would delete the dialog's parent
        elif look != self._look:
            self._rebuild(look)
        motion.allow(chosen.motion)
        self.bench.pace = 0.0 if chosen.instant else 1.0
        self.workspace.show_mode(chosen.guided)

    def _rebuild(self, look: theme.Look) -> None:
        """Pages keep no state of the experiment, so a new look simply means new pages."""
        key, folded = next(iter(catalogue.pages())), None
        typed: dict[str, str] = {}
        focused = self._place_of(self.focusWidget()) if self._look else None
        if self._look:
            finish_typing()
            key, folded = self.workspace.key, self.workspace.folded
            typed = {field.accessibleName(): field.text() for field in self._text_fields()}
            self.workspace.retire()
            self.takeCentralWidget()
            self.workspace.deleteLater()
        self._look = look
        theme.use(look)
        QApplication.setFont(theme.font())
        QApplication.setPalette(theme.palette())
        self.setStyleSheet(stylesheet())
        self.workspace = Workspace(self.bench, key, self.preferences.guided, self.files.save)
        self.workspace.panel.mode_chosen.connect(self._choose_mode)
        self.workspace.fold_panel(folded)
        self.setCentralWidget(self.workspace)
        self.workspace.tabs.setFocus()
        for field in self._text_fields():
            field.setText(field.text() or typed.get(field.accessibleName(), ""))
        for widget in self.workspace.findChildren(QWidget) if focused else ():
            if self._place_of(widget) == focused:
                widget.setFocus()
                break

    @staticmethod
    def _place_of(widget: QWidget | None) -> tuple[type, str] | None:
        """What tells a control from the others, and finds its twin in a new workspace."""
        name = widget.accessibleName() if widget else ""
        return (type(widget), name) if name else None

    def _text_fields(self) -> list[Field]:
        """Those whose text, such as a name or a guess, may not be in the document yet."""
        return [
            one for one in self.workspace.findChildren(Field) if not isinstance(one, NumberField)
        ]

    @Slot(object)
    def _choose_mode(self, guided: bool) -> None:
        self.prefer(guided=guided)

    @Slot()
    def _show_title(self) -> None:
        name = self.bench.path.name if self.bench.path else tr("Untitled")
        self.setWindowTitle(tr("{replace}[*] – Chance Lab", replace=name.replace("[*]", "[*][*]")))
        self.setWindowModified(self.bench.unsaved)

    def cancel(self) -> None:
        self.bench.cancel()
        self.workspace.page.cancel()

    def write_last_copy(self) -> None:
        """The session is ending, and there may be no time to ask anything."""
        finish_typing()
        self.files.autosave.flush()
        self.files.resuming.note_place(self.workspace.key)

    def changeEvent(self, event: QEvent) -> None:
        """A hand-in that is open twice is saved on leaving one window, and read in the other."""
        if event.type() == QEvent.Type.ActivationChange and self.bench.document.is_hand_in:
            if self.isActiveWindow():
                QTimer.singleShot(100, self, self.files.follow_file)
            else:
                self.files.autosave.keep()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.files.may_close(self.workspace.key):
            self.shut_down()
        else:
            event.ignore()

    def shut_down(self) -> None:
        """Leave no thread running and no spare copy behind."""
        self.bench.cancel()
        self.workspace.retire()
        self.files.autosave.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.files.open_soon(path)


def _dropped_file(mime: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()), None)
