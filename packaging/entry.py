"""Where a bundle starts."""

import os
import sys

from chancelab.main import main

# A bundle has no Python to start, so marking's workers are copies of it, and so is their tracker.
if sys.argv[1:2] == ["--multiprocessing-fork"]:
    from multiprocessing.spawn import freeze_support

    freeze_support()
elif sys.argv[-1].startswith("from multiprocessing.resource_tracker import main"):
    from multiprocessing import resource_tracker

    resource_tracker.main(int(sys.argv[-1].rpartition("(")[2].rstrip(")")))
    sys.exit()

if sys.platform == "linux":
    # The loader has read the bundle's library path by now. A program that the lab starts, such
    # as a browser, must get the user's own.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    # A desktop's own plugins are for another build of Qt.
    os.environ["QT_PLUGIN_PATH"] = f"{sys.prefix}/PySide6/Qt/plugins"

sys.exit(main())
