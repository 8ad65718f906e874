"""Where a bundle starts."""

import os
import sys

from chancelab.main import main

if sys.platform == "linux":
    # The loader has read the bundle's library path by now. A program that the lab starts, such
    # as a browser, must get the user's own.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    # A desktop's own plugins are for another build of Qt.
    os.environ["QT_PLUGIN_PATH"] = f"{sys.prefix}/PySide6/Qt/plugins"

sys.exit(main())
