"""Charts. Only this package knows pyqtgraph; the rest of the app sees typed classes."""
