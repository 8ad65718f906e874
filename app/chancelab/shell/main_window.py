"""The main window: it joins the workbench, the workspace and the files, and closes safely."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer, Signal, Slot
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow

from chancelab.files.actions import FileActions
from chancelab.page import alone, catalogue
from chancelab.shell import language
from chancelab.shell.view_state import ViewState
from chancelab.shell.workspace import Workspace
from chancelab.state import preferences
from chancelab.state.workbench import Workbench
from chancelab.style import motion, theme
from chancelab.style.stylesheet import stylesheet
from chancelab.widgets import keys, tab_order
from chancelab.widgets.numbers import finish_typing
from chancelab_core.support.translation import tr

_WANTED = QSize(1366, 720)
_ANY_HEIGHT = 2**24 - 1


class MainWindow(QMainWindow):
    language_changed = Signal()
    workspace: Workspace

    def __init__(self) -> None:
        super().__init__()
        self.bench = Workbench()
        self.files = FileActions(self, self.bench)
        self.preferences = preferences.load()
        self.projector = False
        self._look: theme.Look | None = None
        self._alone: int | None = None
        """The place among the page's subjects of the one that is wanted alone."""
        self._alone_shown: int | None = None
        self._room = _WANTED
        self._before_projector: tuple[Qt.WindowState, bool | None] = (self.windowState(), None)
        self._resized = QTimer(self, singleShot=True, interval=150)
        self._resized.timeout.connect(self._apply_preferences)
        self.alone_action = QAction(self)
        self.alone_action.setMenuRole(QAction.MenuRole.NoRole)
        self.alone_action.setShortcuts(keys.sequences("alone"))
        self.alone_action.triggered.connect(lambda: self.workspace.toggle_alone())
        self.addAction(self.alone_action)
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

    def choose_language(self, code: str) -> None:
        finish_typing()
        language.use(code)
        self.prefer(language=code)
        self._rebuild(self._wanted_look(), renamed=True)
        self._apply_preferences()
        self._show_title()
        self.language_changed.emit()

    def zoom(self, steps: int) -> None:
        zooms = preferences.ZOOMS
        place = zooms.index(self.preferences.zoom) + steps
        self.prefer(zoom=zooms[min(max(place, 0), len(zooms) - 1)])

    def set_projector(self, on: bool) -> None:
        """Fill the screen. The menu bar gives up its height, but its keys still work."""
        if on == self.projector:
            return
        self.projector, self._alone = on, self._alone if on else None
        self.menuBar().setMaximumHeight(0 if on else _ANY_HEIGHT)
        if on:
            self._before_projector = self.windowState(), self.workspace.folded
            self.workspace.folded = True
            self.showFullScreen()
            self._room = self.screen().size()
        else:
            state, self.workspace.folded = self._before_projector
            self.setWindowState(state)
        self._apply_preferences()

    @Slot(object)
    def _ask_alone(self, place: int | None) -> None:
        self._alone = place
        self._apply_preferences()

    def _wanted_look(self) -> theme.Look:
        chosen, room = self.preferences, self._room
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = chosen.colours == "dark" or (chosen.colours == "system" and system_dark)
        screen = max(1, min(room.width() / 1024, room.height() / 768)) if self.projector else 1
        scale = 0 if self._alone is None else alone.scale(room, chosen.zoom)
        return theme.Look(dark, chosen.zoom, self.projector, round(screen, 1), scale)

    @Slot()
    def _apply_preferences(self) -> None:
        chosen, look = self.preferences, self._wanted_look()
        changed = (look, self._alone) != (self._look, self._alone_shown)
        if changed and self._look and QApplication.activeModalWidget():
            QTimer.singleShot(
                500, self, self._apply_preferences
            )  # rebuilding now would delete the dialog's parent
        elif changed:
            self._rebuild(look)
        motion.allow(chosen.motion)
        self.bench.pace = 0.0 if chosen.instant else 1.0
        self.workspace.show_mode(chosen.guided)

    def _rebuild(self, look: theme.Look, renamed: bool = False) -> None:
        """Pages keep no state of the experiment, so a new look simply means new pages."""
        earlier = self.workspace if self._look else None
        self._look = look
        if earlier:
            finish_typing()
        view = ViewState(earlier, renamed) if earlier else None
        self.setUpdatesEnabled(False)
        for last in (False, False, False, True):
            self._replace_workspace(look, earlier, view)
            if self._alone is None:
                break
            if self.workspace.show_alone(self._alone):
                look = replace(
                    look, alone=look.alone * alone.share_that_fits(self.workspace.scroller)
                )
                if last or look == theme.look() or look.alone < look.around.scale:
                    break
            else:
                self._alone = None
                look = self._look = self._wanted_look()
        self._alone_shown = self._alone
        self.setUpdatesEnabled(True)
        self.workspace.tabs.setFocus()
        if self.workspace.alone:
            next(tab_order.stops(self.workspace.alone), self.workspace.alone_bar.back).setFocus()
        elif view:
            view.give_focus(self.workspace)

    def _replace_workspace(
        self, look: theme.Look, earlier: Workspace | None, view: ViewState | None
    ) -> None:
        if earlier:
            self.workspace.retire()
            self.takeCentralWidget()
            self.workspace.deleteLater()
        theme.use(look)
        with theme.using(look.around):
            QApplication.setFont(theme.font())
            QApplication.setPalette(theme.palette())
            self.setStyleSheet(stylesheet())
        key = (earlier.key_wanted or earlier.key) if earlier else next(iter(catalogue.pages()))
        self.workspace = Workspace(self.bench, key, self.preferences.guided, self.files.save)
        self.workspace.panel.mode_chosen.connect(self._choose_mode)
        self.workspace.alone_wanted.connect(self._ask_alone)
        self.workspace.projector_left.connect(lambda: self.set_projector(False))
        self.workspace.fold_panel(earlier.folded if earlier else None)
        self.setCentralWidget(self.workspace)
        if earlier and view:
            self.workspace.follow(earlier)
            view.restore(self.workspace)
            self.workspace.show()

    @Slot(object)
    def _choose_mode(self, guided: bool) -> None:
        self.prefer(guided=guided)

    @Slot()
    def _show_title(self) -> None:
        name = self.bench.path.name if self.bench.path else tr("Untitled")
        self.setWindowTitle(tr("{replace}[*] – Chance Lab", replace=name.replace("[*]", "[*][*]")))
        self.setWindowModified(self.bench.unsaved)

    def cancel(self) -> None:
        """Esc stops any work first, then brings the page back, then leaves projector mode."""
        if self.bench.job or self.workspace.page.busy:
            self.bench.cancel()
            self.workspace.page.cancel()
        elif self._alone is not None:
            self._ask_alone(None)
        else:
            self.set_projector(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._room = event.size()
        if self.projector or self._alone is not None:
            self._resized.start()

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
        self._resized.stop()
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
