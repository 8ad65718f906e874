"""PyInstaller's recipe for Linux, Windows and macOS. `launch.py bundle` runs it."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files

here, scratch = Path(CONF["specpath"]), Path(CONF["workpath"])
sys.path.insert(0, str(here))

import contents  # noqa: E402
import identity  # noqa: E402

from chancelab_core.importing.cells import sheet_loader  # noqa: E402
from chancelab_resources import catalogues  # noqa: E402

catalogues.compile_all()
found = Analysis(
    [str(here / "entry.py")],
    hiddenimports=["PySide6.QtSvg"],  # the report draws through it
    datas=collect_data_files("chancelab_resources"),
    excludes=list(contents.UNUSED_MODULES),
    hookspath=[str(here / "hooks")],
    # It runs ahead of PyInstaller's own hooks, so the process that loads a sheet never loads Qt.
    runtime_hooks=[sheet_loader.__file__],
)

# These load Qt, which must not happen in this process until the analysis is over.
import icons  # noqa: E402
import notices  # noqa: E402

from chancelab.shell.about import NOTICES  # noqa: E402

binaries, datas = contents.used(found.binaries), contents.used(found.datas)
if sys.platform == "linux":
    binaries += contents.system_libraries(binaries)
everything = [*found.pure, *found.scripts, *binaries, *datas, contents.bootloader()]
notices.write(everything, scratch / NOTICES)
datas.append((f"chancelab_resources/{NOTICES}", str(scratch / NOTICES), "DATA"))
code, scripts = PYZ(found.pure), contents.needed_at_start(found.scripts)


def program(name, **options):
    return EXE(code, scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo

    (scratch / "icon.ico").write_bytes(icons.ico())
    programs = [
        program(
            name,
            console=console,
            icon=str(scratch / "icon.ico"),
            version=identity.windows_version(versioninfo, f"{name}.exe"),
        )
        for name, console in ((identity.NAME, False), ("chancelab", True))
    ]
elif sys.platform == "darwin":
    programs = [program("chancelab", console=False)]
else:
    binaries = contents.without_debugging(binaries, scratch)
    programs = [program("chancelab")]

folder = COLLECT(*programs, binaries, datas, name="chancelab", upx=False)

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    (scratch / "icon.icns").write_bytes(icons.icns())
    BUNDLE(
        folder,
        name=f"{identity.NAME}.app",
        icon=str(scratch / "icon.icns"),
        bundle_identifier=identity.MACOS_IDENTIFIER,
        info_plist=identity.macos_properties("icon.icns"),
    )
