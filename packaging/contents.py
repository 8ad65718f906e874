"""What goes into a bundle, beyond or short of what PyInstaller finds by itself."""

import re
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path, PurePath

from chancelab_core.support.translation import ENGLISH, LANGUAGES

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its name in the bundle, its source and its kind."""

PACKAGES = ("chancelab", "chancelab_core", "chancelab_resources")
UNUSED_MODULES = (
    "PySide6.QtDBus",  # only the bindings: screen readers use Qt's own D-Bus library, which stays
    "PySide6.QtNetwork",
    "PySide6.QtUiTools",
    "_distutils_hack",
    "_hashlib",  # 5 MiB of OpenSSL; hashlib has its own SHA-2, SHA-3 and BLAKE2
    "_ssl",
    "babel",  # it only compiles the translations
    "curses",
    "numpy.fft",
    "readline",  # under the GPL
    "setuptools",
    "sqlite3",
    "ssl",
    "tkinter",
)
_UNUSED_FILES = (
    "pyside6/*translations/*",  # but for those below
    "pyside6/*plugins/styles/*",  # the Fusion style is built in
    "*opengl32sw.dll",
    "api-ms-win-*.dll",  # part of Windows 10
    "ucrtbase.dll",
    "pyqtgraph/colors/maps/*",
    "pyqtgraph/icons/peegee/*",
    "chancelab_resources/languages/*.po*",
)
_QT_TRANSLATIONS = {f"qtbase_{code}.qm" for code in LANGUAGES if code != ENGLISH.code}
_C_LIBRARY = re.compile(r"(ld-linux.*|lib(c|dl|m|mvec|pthread|resolv|rt|util))\.so")


def needed_at_start(scripts: list[Entry]) -> list[Entry]:
    """Without PyInstaller's hooks that would slow every command by loading what it never uses.

    entry.py does what the lab needs of those for multiprocessing and, on Linux, for Qt.
    """
    unneeded = {"pyi_rth_multiprocessing", "pyi_rth_pyqtgraph_multiprocess"}
    if sys.platform == "linux":
        unneeded.add("pyi_rth_pyside6")
    return [script for script in scripts if script[0] not in unneeded]


def used(entries: list[Entry]) -> list[Entry]:
    return [
        entry
        for entry in entries
        if PurePath(entry[0]).name in _QT_TRANSLATIONS
        or not any(fnmatch(PurePath(entry[0]).as_posix().lower(), p) for p in _UNUSED_FILES)
    ]


def system_libraries(binaries: list[Entry]) -> list[Entry]:
    """What PyInstaller expects Linux to have (libGL, libxcb, Wayland), but for the C library."""
    plugins = [source for name, source, _ in binaries if "plugins" in PurePath(name).parts]
    listing = subprocess.check_output(["ldd", *plugins], text=True)
    needed = dict(re.findall(r"^\s+(\S+) => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE))
    carried = {PurePath(name).name for name, _, _ in binaries}
    wanted = sorted(name for name in needed.keys() - carried if not _C_LIBRARY.match(name))
    if absent := [name for name in wanted if needed[name] == "not found"]:
        raise SystemExit(
            f"The bundle needs libraries that this machine lacks: {', '.join(absent)}."
        )
    return [(name, needed[name], "BINARY") for name in wanted]


def without_debugging(binaries: list[Entry], scratch: Path) -> list[Entry]:
    """Only Python's own files are stripped: `strip` breaks some libraries that wheels carry."""
    result = []
    for name, source, kind in binaries:
        if kind != "SYMLINK" and ("lib-dynload" in name or name.startswith("libpython")):
            source = str(shutil.copy(source, scratch / PurePath(name).name))
            Path(source).chmod(0o755)
            subprocess.check_call(["strip", "--strip-debug", source])
        result.append((name, source, kind))
    return result


def bootloader() -> Entry:
    """PyInstaller's starter is in every program it makes, though in none of its lists."""
    return "PyInstaller", str(sys.modules["PyInstaller"].__file__), "PYMODULE"
