"""pyqtgraph, loaded after PySide6 and set up once."""

from typing import Any

import pyqtgraph
import PySide6.QtWidgets  # noqa: F401  (pyqtgraph adopts the Qt that is already loaded)

pg: Any = pyqtgraph
pg.setConfigOptions(antialias=True, imageAxisOrder="row-major", exitCleanup=False)
