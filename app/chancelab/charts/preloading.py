"""The first page needs no pyqtgraph. It is loaded once the window is up, a slice at a time."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

_AFTER, _BETWEEN = 100, 10
"""Milliseconds."""


def preload(owner: QObject) -> None:
    """A chart that is wanted sooner simply imports whatever is left."""
    slices = _slices()

    def take_one() -> None:
        if next(slices, False):
            QTimer.singleShot(_BETWEEN, owner, take_one)

    QTimer.singleShot(_AFTER, owner, take_one)


def _slices() -> Iterator[bool]:
    # PySide builds a class when it is first named, and pyqtgraph names them all: half of its time.
    for name in ("QtCore", "QtGui", "QtWidgets"):
        module = import_module(f"PySide6.{name}")
        for member in dir(module):
            getattr(module, member)
        yield True
    import_module("chancelab.charts.library")
    yield True
    import_module("chancelab.charts.chart")
