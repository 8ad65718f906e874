"""An unexpected exception is logged and shown calmly, and the work can still be saved."""

import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer

from chancelab import __version__
from chancelab.shell.main_window import MainWindow
from chancelab.state import preferences
from chancelab.widgets import dialogs

_LARGEST_LOG = 200_000


def log(kind: type[BaseException], trace: TracebackType | None) -> Path | None:
    """Where it happened, but not the message: that may hold a student's name or data."""
    lines = [f"{time.strftime('%Y-%m-%d %H:%M:%S')} Chance Lab {__version__}: {kind.__name__}"]
    for frame in traceback.extract_tb(trace):
        lines.append(
            f"  {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}"
        )
    path = preferences.folder() / "errors.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        fresh = path.exists() and path.stat().st_size > _LARGEST_LOG
        with path.open("w" if fresh else "a", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n")
        return path
    return None


def install(window: MainWindow) -> None:
    seen: set[tuple[type, str]] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        where = log(kind, trace)
        fault = (kind, "".join(traceback.format_tb(trace)[-1:]))
        if fault in seen:  # a fault in drawing would come back with every repaint
            window.bench.refused.emit("That did not work. Your work can still be saved.")
            return
        seen.add(fault)
        details = f"{kind.__name__}: {error}" + (f"\n\nLogged in {where}" if where else "")
        QTimer.singleShot(0, window, lambda: _show(window, details))

    sys.excepthook = hook


def _show(window: MainWindow, details: str) -> None:
    heading = "Something went wrong, and it is not your fault."
    text = f"Your work is still here. You can save it now, or carry on.\n\n{details}"
    if dialogs.ask(window, heading, text, "Save as…", "Carry on") == "Save as…":
        window.files.save_as()
