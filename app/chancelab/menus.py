"""The menu bar and its keys."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from chancelab import catalogue, keys
from chancelab.widgets.numbers import finish_typing
from chancelab.widgets.text import literal
from chancelab_core import export
from chancelab_core.experiment import Experiment
from chancelab_core.training import BATCH

if TYPE_CHECKING:
    from chancelab.window import MainWindow

# Without NoRole, macOS guesses from the text, and takes "About this data" for the lab's own About.
_Role = QAction.MenuRole


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, QAction] = {}
        """By their text, without the & that marks a letter."""
        bar = window.menuBar()
        self._file(_submenu(bar, "&File"))
        self._edit(_submenu(bar, "&Edit"))
        self._train(_submenu(bar, "&Train"))
        self._report(_submenu(bar, "&Report"))
        self._view(_submenu(bar, "&View"))
        self._help(_submenu(bar, "&Help"))
        window.bench.changed.connect(self._refresh)
        self._refresh()

    def _file(self, menu: QMenu) -> None:
        filing = self._window.filing
        self._add(menu, "&New", filing.new, "new")
        self._add(menu, "&Open…", filing.choose_and_open, "open")
        self._add(menu, "&Save", filing.save, "save")
        self._add(menu, "Save &as…", filing.save_as, "save_as")
        self._add(menu, "Recover &unsaved work…", filing.recover)
        menu.addSeparator()
        self._add(
            menu, "&Import a table…", self._later("importer.flow", "choose_and_import"), "import"
        )
        self.samples = _submenu(menu, "Sam&ples")
        self.samples.aboutToShow.connect(self._list_samples)
        self._add(menu, "About this &data…", self._later("importer.notes", "show_notes"))
        exports = _submenu(menu, "&Export as CSV")
        for what in export.EXPORTS:
            self._add(exports, f"&{what.title()}…", partial(filing.export, what))
        menu.addSeparator()
        self._add(menu, "Ma&ke an assignment…", self._later("teaching.actions", "make_assignment"))
        self._add(menu, "&Mark a folder…", self._later("teaching.actions", "mark_folder"))
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "quit", _Role.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        self._add(menu, "&Undo", self._window.bench.undo, "undo")
        self._add(menu, "&Redo", self._window.bench.redo, "redo")
        menu.addSeparator()
        self._add(menu, "&Paste a table…", self._later("importer.flow", "paste"), "paste")

    def _train(self, menu: QMenu) -> None:
        window, bench = self._window, self._window.bench
        self._add(menu, "&One update", lambda: bench.train(1), "update")
        self._add(menu, f"{BATCH} &updates", lambda: bench.train(BATCH), "batch")
        self._add(menu, "&Cancel", window.cancel, "cancel")
        self._add(menu, "&Reset the model", lambda: bench.edit(Experiment.reset))
        menu.addSeparator()
        self._toggle(
            menu,
            "&Instant batches",
            lambda: window.preferences.instant,
            lambda on: window.prefer(instant=on),
        )

    def _report(self, menu: QMenu) -> None:
        self._add(menu, "&Pin this moment", self._later("report.actions", "pin_moment"), "pin")
        self._add(
            menu, "&Write the report…", self._later("report.actions", "write_report"), "report"
        )

    def _view(self, menu: QMenu) -> None:
        window = self._window
        for place, tab in enumerate(catalogue.tabs()):
            self._add(menu, tab.title, partial(self._show_tab, place), f"tab_{place + 1}")
        menu.addSeparator()
        self._toggle(
            menu,
            "&Side panel",
            lambda: window.desk.panel.isVisible(),
            lambda on: window.desk.fold_panel(not on),
            "panel",
        )
        self._toggle(
            menu, "&Projector mode", lambda: window.projector, window.set_projector, "projector"
        )
        self._add(menu, "&Larger", lambda: window.zoom(1), "larger")
        self._add(menu, "S&maller", lambda: window.zoom(-1), "smaller")
        self._add(menu, "&Normal size", lambda: window.prefer(zoom=1.0), "normal_size")
        colours = _submenu(menu, "&Colours")
        for name, text in (("system", "As the &system"), ("light", "&Light"), ("dark", "&Dark")):
            self._toggle(
                colours, text, partial(self._has_colours, name), partial(self._use_colours, name)
            )

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Lessons", lambda: self._window.desk.panel.show_lessons(), "lessons")
        self._add(menu, "&Reference", lambda: self._window.desk.panel.open_reference(), "reference")
        self._add(
            menu, "&About Chance Lab", self._later("about", "show_about"), role=_Role.AboutRole
        )

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        command: str = "",
        role: QAction.MenuRole = _Role.NoRole,
    ) -> QAction:
        def run() -> None:
            finish_typing()
            act()

        action = QAction(text, menu)
        action.setMenuRole(role)
        if command:
            action.setShortcuts(keys.sequences(command))
        action.triggered.connect(run)
        menu.addAction(action)
        self.actions[text.replace("&", "")] = action
        return action

    def _toggle(
        self,
        menu: QMenu,
        text: str,
        state: Callable[[], bool],
        turn: Callable[[bool], object],
        command: str = "",
    ) -> None:
        action = self._add(menu, text, lambda: turn(not state()), command)
        action.setCheckable(True)
        menu.aboutToShow.connect(lambda: action.setChecked(state()))

    def _later(self, module: str, function: str, *more: object) -> Callable[[], object]:
        """Call `function(window, bench)`, loading its module only then: the start stays quick."""
        window = self._window
        return lambda: getattr(import_module(f"chancelab.{module}"), function)(
            window, window.bench, *more
        )

    def _show_tab(self, place: int) -> None:
        self._window.desk.show_tab(place)

    def _has_colours(self, name: str) -> bool:
        return self._window.preferences.colours == name

    def _use_colours(self, name: str, _: bool) -> None:
        self._window.prefer(colours=name)

    @Slot()
    def _list_samples(self) -> None:
        from chancelab_core.importing.samples import samples

        if self.samples.isEmpty():
            for key, sample in samples().items():
                self._add(
                    self.samples,
                    literal(sample.title),
                    self._later("importer.flow", "open_sample", key),
                )

    @Slot()
    def _refresh(self) -> None:
        self.actions["Undo"].setEnabled(bool(self._window.bench.stack.past))
        self.actions["Redo"].setEnabled(bool(self._window.bench.stack.future))


def _submenu(parent: QMenu | QMenuBar, text: str) -> QMenu:
    menu = parent.addMenu(text)
    menu.menuAction().setMenuRole(_Role.NoRole)
    return menu
