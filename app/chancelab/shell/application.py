"""Setting up Qt, and running the window."""

import builtins
import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMessageLogContext, QSettings, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

import chancelab_resources
from chancelab import __version__
from chancelab_core.support.translation import Phrase, tr

if TYPE_CHECKING:
    from chancelab.shell.main_window import MainWindow

_WITHOUT_A_WINDOW = Phrase("but “chancelab run” and “chancelab --self-test” work without one.")


def headless() -> QApplication:
    """Qt for drawing without a display, as reports and the self-test do."""
    if QApplication.instance() is not None:
        return prepare()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false;qt.qpa.*=false")
    application = prepare()
    if sys.platform == "win32" and application.platformName() == "offscreen":
        # Qt finds no system fonts there. QT_QPA_FONTDIR would miss the .ttc files of East Asian scripts.
        for font in sorted(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts").glob("*")):
            if font.suffix.lower() in (".ttf", ".ttc", ".otf"):
                QFontDatabase.addApplicationFont(str(font))
    return application


def prepare() -> QApplication:
    """The application object, with the lab's name, style and fonts."""
    found = QApplication.instance()
    application = found if isinstance(found, QApplication) else _start_qt()
    # Not the name: on Windows and macOS Qt takes that from the bundle, so it is set already.
    if not application.property("prepared"):
        application.setProperty("prepared", True)
        application.setApplicationName("Chance Lab")
        application.setApplicationVersion(__version__)
        application.setDesktopFileName("chancelab")
        application.setStyle("Fusion")
        application.setWindowIcon(QIcon(str(chancelab_resources.path("icon.png"))))
        for font in chancelab_resources.path("fonts").glob("*.otf"):
            # By name, a font in a folder with non-Latin letters fails on Windows without a display.
            QFontDatabase.addApplicationFontFromData(font.read_bytes())
        # Where this works, Qt's file dialog keeps no settings at all. `dialogs` clears the rest.
        QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, os.devnull)
    return application


def _start_qt() -> QApplication:
    def instead_of_aborting(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(
                tr(
                    "chancelab: the display could not be used ({said}), {without_a_window}",
                    said=said[0],
                    without_a_window=_WITHOUT_A_WINDOW(),
                ),
                file=sys.stderr,
                flush=True,
            )
            os._exit(1)

    said: list[str] = []
    before = qInstallMessageHandler(instead_of_aborting)
    try:
        # macOS also sends each argument as a file to open, and Qt drops only those that it was given.
        return QApplication(["chancelab", *(sys.orig_argv[1:] if sys.platform == "darwin" else ())])
    finally:
        qInstallMessageHandler(before)


def new_window() -> "MainWindow":
    from chancelab.shell.main_window import MainWindow
    from chancelab.shell.menus import Menus

    window = MainWindow()
    Menus(window)
    return window


def open_window(path: Path | None, code: str | None = None) -> int:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        print(
            tr(
                "chancelab: there is no display for the window, {without_a_window}",
                without_a_window=_WITHOUT_A_WINDOW(),
            ),
            file=sys.stderr,
        )
        return 1
    gc.disable()
    # PySide reads the source of every module imported after it, to look for a `__feature__`
    # that the lab does not use. That would take a tenth of the start.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    application = prepare()

    from chancelab.charts.preloading import preload
    from chancelab.shell import crash_handler, language, last_copy
    from chancelab.state import garbage, preferences

    language.use(code or preferences.load().language)
    window = new_window()
    crash_handler.install(window)
    if sys.platform == "darwin":  # the Finder sends an event in place of an argument
        application.installEventFilter(window.files)
    window.show_fitted()
    gc.freeze()  # what is loaded by now stays, so collections need not look through it
    garbage.collect_on_this_thread(application)
    sys.setswitchinterval(0.0005)  # each Qt call waits for its turn while a worker runs Python
    last_copy.call_before_the_end(application, window, window.write_last_copy)
    QTimer.singleShot(0, window, lambda: window.files.begin(path))
    preload(window)
    return application.exec()
