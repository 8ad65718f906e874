"""When the session ends from outside, unsaved work gets one last copy."""

import os
import signal
import sys
from collections.abc import Callable
from types import FrameType

from PySide6.QtCore import QObject, QSocketNotifier, QTimer
from PySide6.QtGui import QGuiApplication


def call_before_the_end(
    application: QGuiApplication, owner: QObject, last: Callable[[], None]
) -> None:
    def end(number: int) -> None:
        try:
            last()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    def on_signal(number: int, _: FrameType | None) -> None:
        QTimer.singleShot(0, owner, lambda: end(number))  # not in the middle of a change

    application.commitDataRequest.connect(lambda _: last())  # all that a Windows sign-out sends
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, on_signal)
    if sys.platform != "win32":
        # Python handles a signal only while it runs, so the signal has to wake Qt's event loop.
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        signal.set_wakeup_fd(writing)
        waker = QSocketNotifier(reading, QSocketNotifier.Type.Read, owner)
        waker.activated.connect(lambda: os.read(reading, 64))
