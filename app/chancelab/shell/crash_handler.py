"""An unexpected exception is logged and shown calmly, and the work can still be saved."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer

from chancelab.shell.main_window import MainWindow
from chancelab.state import error_log
from chancelab.widgets import dialogs
from chancelab_core.support.translation import tr


def install(window: MainWindow) -> None:
    seen: set[tuple[type, str]] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        where = error_log.log(kind, trace)
        fault = (kind, "".join(traceback.format_tb(trace)[-1:]))
        if fault in seen:  # a fault in drawing would come back with every repaint
            window.bench.refused.emit(tr("That did not work. Your work can still be saved."))
            return
        seen.add(fault)
        details = f"{kind.__name__}: {error}" + (
            "\n\n" + tr("Logged in {where}", where=where) if where else ""
        )
        QTimer.singleShot(0, window, lambda: _show(window, details))

    sys.excepthook = hook


def _show(window: MainWindow, details: str) -> None:
    heading = tr("Something went wrong, and it is not your fault.")
    text = tr(
        "Your work is still here. You can save it now, or carry on.\n\n{details}", details=details
    )
    if dialogs.ask(window, heading, text, tr("Save as…"), tr("Carry on")) == tr("Save as…"):
        window.files.save_as()
