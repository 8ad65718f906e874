"""Make the installer of a Windows bundle. NSIS runs on Linux too, so this can be run by itself:

python3 packaging/windows_installer.py dist/chancelab
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import inspection
import packing
from environment import ROOT


def compiler() -> str | None:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def build(folder: Path) -> None:
    makensis = compiler()
    if not makensis:
        raise SystemExit("The installer needs NSIS (makensis), which is not installed.")
    if not (folder / "Chance Lab.exe").exists():
        raise SystemExit(f"{folder} is not a Windows bundle.")
    source = (ROOT / "app" / "chancelab" / "__init__.py").read_text(encoding="utf-8")
    version = re.findall(r'__version__ = "(.+)"', source)[0]
    output = folder.with_name(f"chancelab-{version}-windows-setup.exe")
    values = {
        "BUNDLE": folder,
        "ICON": ROOT / "build" / "pyinstaller" / "chancelab" / "icon.ico",
        "OUTPUT": output,
        "VERSION": version,
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    script = ROOT / "packaging" / "windows" / "installer.nsi"
    if subprocess.call([makensis, "-V2", "-WX", *defines, str(script)]):
        raise SystemExit("NSIS failed; its reason is above.")
    inspection.weigh(output, inspection.MOST_MIB["windows"][1])
    packing.write_checksum(output)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    build(Path(sys.argv[1]).resolve())
