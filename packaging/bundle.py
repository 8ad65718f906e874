"""Build this system's bundle into dist/, check it, and pack it. `launch.py bundle` runs this."""

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import inspection
import packing
import windows_installer
from environment import ROOT
from identity import NAME

import chancelab_resources
from chancelab import __version__
from chancelab.shell.about import NOTICES

HERE, DIST = ROOT / "packaging", ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def build() -> tuple[Path, list[Path]]:
    """The bundle and its programs, of which the first has a console."""
    options = ["--clean", "--noconfirm", "--log-level=WARN", f"--distpath={DIST}"]
    options += [f"--workpath={ROOT / 'build' / 'pyinstaller'}", str(HERE / "chancelab.spec")]
    # With -P, the folder named packaging cannot be taken for the library of that name.
    if subprocess.call([sys.executable, "-P", "-m", "PyInstaller", *options]):
        raise SystemExit("PyInstaller failed; its reason is above.")
    folder = DIST / "chancelab"
    if SYSTEM == "macos":
        shutil.rmtree(folder)
        app = DIST / f"{NAME}.app"
        return app, [app / "Contents" / "MacOS" / "chancelab"]
    shutil.copy(folder / "_internal" / "chancelab_resources" / NOTICES, folder)
    shutil.copy(ROOT / "docs" / "technicians.md", folder / "README.txt")
    if SYSTEM == "windows":
        return folder, [folder / "chancelab.exe", folder / f"{NAME}.exe"]
    add_desktop_files(folder)
    return folder, [folder / "chancelab"]


def add_desktop_files(folder: Path) -> None:
    desktop = folder / "desktop"
    shutil.copytree(HERE / "linux", desktop)
    shutil.copy(chancelab_resources.path("icon.svg"), desktop)
    shutil.copy(chancelab_resources.path("icon.png"), desktop)
    (desktop / "add-to-menu.sh").rename(folder / "add-to-menu.sh").chmod(0o755)


def main() -> None:
    argparse.ArgumentParser(prog="launch.py bundle", description=__doc__).parse_args()
    name = f"chancelab-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    for stale in DIST.glob(f"chancelab-*-{SYSTEM}-*"):  # a failed build must leave no archive
        stale.unlink()
    print(f"Building {name}.", flush=True)
    folder, programs = build()
    for program in programs:
        inspection.self_test(program)
    inspection.self_test(programs[0], "--language", "de")
    inspection.compare_weights([str(programs[0])], [sys.executable, "-P", "-m", "chancelab"])
    unpacked, packed = inspection.MOST_MIB.get(SYSTEM, (None, None))
    inspection.weigh(folder, unpacked)
    archive = packing.pack(folder, name, SYSTEM)
    inspection.weigh(archive, packed)
    packing.write_checksum(archive)
    if SYSTEM == "windows" and windows_installer.compiler():
        windows_installer.build(folder)
    elif SYSTEM == "windows":
        print("No installer was made, because NSIS (makensis) is not installed.")


if __name__ == "__main__":
    main()
