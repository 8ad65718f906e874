"""The menu bar and its keys."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from chancelab import catalogue
from chancelab.widgets.numbers import finish_typing
from chancelab.widgets.text import literal
from chancelab_core import export
from chancelab_core.experiment import Experiment
from chancelab_core.training import BATCH

if TYPE_CHECKING:
    from chancelab.window import MainWindow


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, QAction] = {}
        """By their text, without the & that marks a letter."""
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._train(bar.addMenu("&Train"))
        self._report(bar.addMenu("&Report"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))
        window.bench.changed.connect(self._refresh)
        self._refresh()

    def _file(self, menu: QMenu) -> None:
        filing = self._window.filing
        self._add(menu, "&New", filing.new, "Ctrl+N")
        self._add(menu, "&Open…", filing.choose_and_open, "Ctrl+O")
        self._add(menu, "&Save", filing.save, "Ctrl+S")
        self._add(menu, "Save &as…", filing.save_as, "Ctrl+Shift+S")
        self._add(menu, "Recover &unsaved work…", filing.recover)
        menu.addSeparator()
        self._add(
            menu, "&Import a table…", self._later("importer.flow", "choose_and_import"), "Ctrl+I"
        )
        self.samples = menu.addMenu("Sam&ples")
        self.samples.aboutToShow.connect(self._list_samples)
        self._add(menu, "About this &data…", self._later("importer.notes", "show_notes"))
        exports = menu.addMenu("&Export as CSV")
        for what in export.EXPORTS:
            self._add(exports, f"&{what.title()}…", partial(filing.export, what))
        menu.addSeparator()
        self._add(menu, "Ma&ke an assignment…", self._later("teaching.actions", "make_assignment"))
        self._add(menu, "&Mark a folder…", self._later("teaching.actions", "mark_folder"))
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _edit(self, menu: QMenu) -> None:
        self._add(menu, "&Undo", self._window.bench.undo, "Ctrl+Z")
        self._add(menu, "&Redo", self._window.bench.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "&Paste a table…", self._later("importer.flow", "paste"), "Ctrl+V")

    def _train(self, menu: QMenu) -> None:
        window, bench = self._window, self._window.bench
        self._add(menu, "&One update", lambda: bench.train(1), "F5")
        self._add(menu, f"{BATCH} &updates", lambda: bench.train(BATCH), "F6")
        self._add(menu, "&Cancel", window.cancel, "Esc")
        self._add(menu, "&Reset the model", lambda: bench.edit(Experiment.reset))
        menu.addSeparator()
        self._toggle(
            menu,
            "&Instant batches",
            lambda: window.preferences.instant,
            lambda on: window.prefer(instant=on),
        )

    def _report(self, menu: QMenu) -> None:
        self._add(menu, "&Pin this moment", self._later("report.actions", "pin_moment"), "Ctrl+M")
        self._add(
            menu, "&Write the report…", self._later("report.actions", "write_report"), "Ctrl+R"
        )

    def _view(self, menu: QMenu) -> None:
        window = self._window
        for place, tab in enumerate(catalogue.tabs()):
            self._add(menu, tab.title, partial(self._show_tab, place), f"Ctrl+{place + 1}")
        menu.addSeparator()
        self._toggle(
            menu,
            "&Side panel",
            lambda: window.desk.panel.isVisible(),
            lambda on: window.desk.fold_panel(not on),
            "F9",
        )
        self._toggle(menu, "&Projector mode", lambda: window.projector, window.set_projector, "F11")
        self._add(menu, "&Larger", lambda: window.zoom(1), "Ctrl++", "Ctrl+=")
        self._add(menu, "S&maller", lambda: window.zoom(-1), "Ctrl+-")
        self._add(menu, "&Normal size", lambda: window.prefer(zoom=1.0), "Ctrl+0")
        colours = menu.addMenu("&Colours")
        for name, text in (("system", "As the &system"), ("light", "&Light"), ("dark", "&Dark")):
            self._toggle(
                colours, text, partial(self._has_colours, name), partial(self._use_colours, name)
            )

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Lessons", lambda: self._window.desk.panel.show_lessons(), "Ctrl+L")
        self._add(menu, "&Reference", lambda: self._window.desk.panel.open_reference(), "F1")
        about = self._add(menu, "&About Chance Lab", self._later("about", "show_about"))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add(self, menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
        def run() -> None:
            finish_typing()
            act()

        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(run)
        self.actions[text.replace("&", "")] = action
        return action

    def _toggle(
        self,
        menu: QMenu,
        text: str,
        state: Callable[[], bool],
        turn: Callable[[bool], object],
        *keys: str,
    ) -> None:
        action = self._add(menu, text, lambda: turn(not state()), *keys)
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
