"""Drawing without a display."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HEBREW = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)
DRAW = """
import sys
from PySide6.QtGui import QFont, QTextLayout
from chancelab.shell import application

sys.platform = "win32"
application.headless()
layout = QTextLayout("\\u05d0", QFont("Inter"))
layout.beginLayout()
layout.createLine()
layout.endLayout()
(run,) = layout.glyphRuns()
print(run.rawFont().familyName())
"""


@pytest.mark.skipif(not HEBREW, reason="needs a system font with letters that Inter lacks")
@pytest.mark.parametrize("name", ["arial.ttf", "MSGOTHIC.TTC"])
def test_on_windows_other_scripts_are_drawn_in_the_systems_fonts(tmp_path, name):
    """With an empty fontconfig, Qt finds no fonts by itself, as when it is offscreen on Windows."""
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    (tmp_path / "Fonts").mkdir()
    (tmp_path / "Fonts" / "damaged.ttf").write_text("not a font")
    shutil.copy(HEBREW, tmp_path / "Fonts" / name)
    system = {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "WINDIR": str(tmp_path)}
    family = subprocess.check_output(
        [sys.executable, "-c", DRAW], env=os.environ | system, text=True
    )
    assert family == "DejaVu Sans\n"
