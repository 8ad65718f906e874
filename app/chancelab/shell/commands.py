"""The menus' larger commands. Each imports its code when it is first used, to keep the start quick."""

from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QMainWindow, QWidget

from chancelab.page.host import PageHost
from chancelab.shell.main_window import MainWindow
from chancelab.state.workbench import Workbench

if TYPE_CHECKING:
    from chancelab.teaching.actions import TeachingActions


class Commands:
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        self._window, self._bench = window, bench

    def import_table(self) -> None:
        from chancelab.importer.flow import choose_and_import

        choose_and_import(self._window, self._bench)

    def paste_table(self) -> None:
        from chancelab.importer.flow import paste

        paste(self._window, self._bench)

    def change_columns(self) -> None:
        from chancelab.importer.flow import change_columns

        change_columns(self._window, self._bench)

    def show_data_notes(self) -> None:
        from chancelab.importer.notes import show_notes

        show_notes(self._window, self._bench)

    def make_assignment(self) -> None:
        self._teaching().make_assignment()

    def write_question(self) -> None:
        self._teaching().write_question()

    def correct_assignment(self) -> None:
        self._teaching().correct_assignment()

    def _teaching(self) -> "TeachingActions":
        from chancelab.shell.trial import try_out
        from chancelab.teaching.actions import TeachingActions

        host = cast(PageHost, cast(QMainWindow, self._window).centralWidget())
        return TeachingActions(self._window, self._bench, host, try_out)

    def print_worksheet(self) -> None:
        from chancelab.worksheet.actions import print_worksheet

        print_worksheet(self._window, self._bench)

    def mark_hand_ins(self) -> None:
        from chancelab.shell.marking import mark_hand_ins

        mark_hand_ins(cast(MainWindow, self._window))

    def pin_moment(self) -> None:
        from chancelab.report.actions import pin_moment

        pin_moment(self._window, self._bench)

    def write_report(self) -> None:
        from chancelab.report.actions import write_report

        write_report(self._window, self._bench)

    def practise(self) -> None:
        from chancelab.practice import open_practice

        open_practice(self._window, self._bench)

    def show_about(self) -> None:
        from chancelab.shell.about import show_about

        show_about(self._window, self._bench)

    def open_sample(self, key: str) -> None:
        from chancelab.importer.flow import open_sample

        open_sample(self._window, self._bench, key)
