"""Where a bundle starts."""

import os
import sys

from PySide6.QtCore import QCoreApplication

from chancelab.main import main

if sys.platform == "linux":
    # The loader has read the bundle's library path by now. A program that the lab starts, such
    # as a browser, must get the user's own.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own

# Qt would take its name from "Chance Lab.exe" or the .app, and application.prepare() reads that
# name as a sign that the style and fonts are already set up.
QCoreApplication.setApplicationName("chancelab")

sys.exit(main())
