"""What Linux must supply and pip cannot: installed on Debian and Ubuntu, and named elsewhere."""

import ctypes
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

# What Qt's core and its X11 and Wayland plugins load, each with its Debian package.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def missing_for_qt() -> dict[str, str]:
    if sys.platform != "linux":
        return {}
    return {name: package for name, package in QT_LIBRARIES.items() if not _loads(name)}


def missing_for_venv() -> dict[str, str]:
    return {} if find_spec("ensurepip") else {"ensurepip": f"python3.{sys.version_info[1]}-venv"}


def missing_to_bundle() -> dict[str, str]:
    if sys.platform != "linux":
        return {}
    tools = {"objdump": "binutils", "strip": "binutils", "xz": "xz-utils"}
    missing = {tool: package for tool, package in tools.items() if not shutil.which(tool)}
    python = f"libpython3.{sys.version_info[1]}"
    if sys.base_prefix == "/usr" and not _loads(f"{python}.so.1.0"):
        missing[f"{python}.so.1.0"] = python
    return missing


def provide(missing: dict[str, str]) -> None:
    """A failure only warns, since what is missing may not be needed: X11 under Wayland, say."""
    if not missing:
        return
    if not shutil.which("apt-get"):
        say(f"Please install these with your system's package manager: {', '.join(missing)}.")
        return
    packages = sorted(set(missing.values()))
    sudo = [] if _is_root() else ["sudo"]
    if not sudo or shutil.which("sudo"):
        say(f"Installing system packages{' with sudo' if sudo else ''}: {', '.join(packages)}.")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        install = [*apt, "install", "-y", "--no-install-recommends", *packages]
        if subprocess.call(install, stdout=subprocess.DEVNULL) == 0:
            return
    say(f"Please ask an administrator to run: apt-get install {' '.join(packages)}")


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
