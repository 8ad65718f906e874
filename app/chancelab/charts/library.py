"""pyqtgraph, loaded after PySide6 and set up once."""

from typing import Any

import pyqtgraph
import PySide6.QtWidgets  # noqa: F401  (pyqtgraph adopts the Qt that is already loaded)
from pyqtgraph.util.garbage_collector import GarbageCollector

pg: Any = pyqtgraph
pg.setConfigOptions(antialias=True, imageAxisOrder="row-major", exitCleanup=False)


def collect_garbage_on_this_thread() -> object:
    """A collection that ran on a worker would destroy Qt objects there. Keep what this returns."""
    return GarbageCollector(interval=1.0)
