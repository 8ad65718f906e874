"""The menu bar and its keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from chancelab.page import catalogue
from chancelab.shell import language
from chancelab.shell.commands import Commands
from chancelab.shell.main_window import MainWindow
from chancelab.widgets import keys
from chancelab.widgets.numbers import finish_typing
from chancelab.widgets.text import literal
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.models.training import BATCH
from chancelab_core.saving import csv_export
from chancelab_core.support.translation import LANGUAGES, tr

# Without NoRole, macOS guesses from the text, and takes "About this data" for the lab's own About.
_Role = QAction.MenuRole


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._commands = Commands(window, window.bench)
        window.bench.report_wanted.connect(self._commands.write_report)
        self._build()
        window.bench.changed.connect(self._refresh)
        window.language_changed.connect(self._build)

    @Slot()
    def _build(self) -> None:
        bar = self._window.menuBar()
        for earlier in bar.actions():
            bar.removeAction(earlier)
        for menu in bar.findChildren(QMenu):
            if menu.title():  # the one without is Qt's own, for a bar that is too narrow
                menu.deleteLater()
        self._file(_submenu(bar, tr("&File")))
        self._edit(_submenu(bar, tr("&Edit")))
        self._train(_submenu(bar, tr("&Train")))
        self._report(_submenu(bar, tr("&Report")))
        self._view(_submenu(bar, tr("&View")))
        self._help(_submenu(bar, tr("&Help")))
        self._refresh()

    def _file(self, menu: QMenu) -> None:
        files = self._window.files
        self._add(menu, tr("&New"), files.new, "new")
        self._add(menu, tr("&Open…"), files.choose_and_open, "open")
        self._add(menu, tr("&Save"), files.save, "save")
        self._add(menu, tr("Save &as…"), files.save_as, "save_as")
        self._add(menu, tr("Recover &unsaved work…"), files.recover)
        self._toggle(
            menu, tr("Reopen where I &left off"), lambda: files.resuming.is_on, files.resuming.turn
        )
        menu.addSeparator()
        self._add(menu, tr("&Import a table…"), self._commands.import_table, "import")
        self._add(menu, tr("&Columns…"), self._commands.change_columns)
        self.samples = _submenu(menu, tr("Sam&ples"))
        self.samples.aboutToShow.connect(self._list_samples)
        self._add(menu, tr("About this &data…"), self._commands.show_data_notes)
        exports = _submenu(menu, tr("&Export as CSV"))
        for what, export in csv_export.EXPORTS.items():
            self._add(exports, export.entry(), partial(files.export, what))
        menu.addSeparator()
        self._add(menu, tr("Ma&ke an assignment…"), self._commands.make_assignment)
        self._add(menu, tr("&Write a question about this page…"), self._commands.write_question)
        self._add(menu, tr("Co&rrect an assignment…"), self._commands.correct_assignment)
        self._add(menu, tr("Print a works&heet…"), self._commands.print_worksheet)
        self._add(menu, tr("Collect and &mark hand-ins…"), self._commands.mark_hand_ins)
        menu.addSeparator()
        self._add(menu, tr("&Quit"), self._window.close, "quit", _Role.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        self._undo = self._add(menu, tr("&Undo"), self._window.bench.undo, "undo")
        self._redo = self._add(menu, tr("&Redo"), self._window.bench.redo, "redo")
        menu.addSeparator()
        self._add(menu, tr("&Paste a table…"), self._commands.paste_table, "paste")

    def _train(self, menu: QMenu) -> None:
        window, bench = self._window, self._window.bench
        self._add(menu, tr("&One update"), lambda: bench.train(1), "update")
        self._add(menu, tr("{count} &updates", count=BATCH), lambda: bench.train(BATCH), "batch")
        self._add(menu, tr("&Best fit"), bench.fit, "fit")
        self._add(menu, tr("&Cancel"), window.cancel, "cancel")
        self._add(menu, tr("&Reset the model"), lambda: bench.edit(Experiment.reset))
        menu.addSeparator()
        self._toggle(
            menu,
            tr("&Instant batches"),
            lambda: window.preferences.instant,
            lambda on: window.prefer(instant=on),
        )

    def _report(self, menu: QMenu) -> None:
        self._add(menu, tr("&Pin this moment"), self._commands.pin_moment, "pin")
        self._add(menu, tr("&Write the report…"), self._commands.write_report, "report")

    def _view(self, menu: QMenu) -> None:
        window = self._window
        for place, tab in enumerate(catalogue.tabs()):
            self._add(menu, tab.title(), partial(self._show_tab, place), f"tab_{place + 1}")
        menu.addSeparator()
        self._toggle(
            menu,
            tr("&Side panel"),
            lambda: window.workspace.panel.isVisible(),
            lambda on: window.workspace.fold_panel(not on),
            "panel",
        )
        self._toggle(
            menu, tr("&Projector mode"), lambda: window.projector, window.set_projector, "projector"
        )
        window.alone_action.setText(tr("Show one card &alone"))
        menu.addAction(window.alone_action)
        self._add(menu, tr("&Larger"), lambda: window.zoom(1), "larger")
        self._add(menu, tr("S&maller"), lambda: window.zoom(-1), "smaller")
        self._add(menu, tr("&Normal size"), lambda: window.prefer(zoom=1.0), "normal_size")
        self._toggle(
            menu,
            tr("Smooth mo&vement"),
            lambda: window.preferences.motion,
            lambda on: window.prefer(motion=on),
        )
        self._languages(_submenu(menu, tr("Lan&guage")))
        colours = _submenu(menu, tr("&Colours"))
        for name, text in (
            ("system", tr("As the &system")),
            ("light", tr("&Light")),
            ("dark", tr("&Dark")),
        ):
            self._toggle(
                colours, text, partial(self._has_colours, name), partial(self._use_colours, name)
            )

    def _languages(self, menu: QMenu) -> None:
        names = {code: one.name for code, one in LANGUAGES.items()}
        for code, text in {language.SYSTEM: tr("As the &system"), **names}.items():
            self._toggle(
                menu, text, partial(self._has_language, code), partial(self._use_language, code)
            )

    def _help(self, menu: QMenu) -> None:
        self._add(
            menu, tr("&Lessons"), lambda: self._window.workspace.panel.show_lessons(), "lessons"
        )
        self._add(menu, tr("&Practice…"), self._commands.practise)
        self._add(
            menu,
            tr("&Reference"),
            lambda: self._window.workspace.panel.open_reference(),
            "reference",
        )
        self._add(menu, tr("&About Chance Lab"), self._commands.show_about, role=_Role.AboutRole)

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

    def _show_tab(self, place: int) -> None:
        self._window.workspace.show_tab(place)

    def _has_language(self, code: str) -> bool:
        return language.choice() == code

    def _use_language(self, code: str, _: bool) -> None:
        self._window.choose_language(code)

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
                    literal(sample.title()),
                    partial(self._commands.open_sample, key),
                )

    @Slot()
    def _refresh(self) -> None:
        self._undo.setEnabled(bool(self._window.bench.session.stack.past))
        self._redo.setEnabled(bool(self._window.bench.session.stack.future))


def _submenu(parent: QMenu | QMenuBar, text: str) -> QMenu:
    menu = parent.addMenu(text)
    menu.menuAction().setMenuRole(_Role.NoRole)
    return menu
