"""Replaces PyInstaller's hook. A plugin left out here takes the libraries it needs with it."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies  # type: ignore

# None of these loads a graphics driver, so the bundle's libraries never meet the system's.
_PLUGINS = {
    "platforms": ("qoffscreen", "qxcb", "qwayland", "qwindows", "qcocoa"),
    "platforminputcontexts": (
        "composeplatforminputcontextplugin",
        "ibusplatforminputcontextplugin",
    ),
    "platformthemes": ("qxdgdesktopportal",),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "wayland-shell-integration": ("xdg-shell",),
    "iconengines": ("qsvgicon",),
    "imageformats": ("qsvg", "qico"),
}

hiddenimports, _everything, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in _everything
    if Path(source).stem.removeprefix("lib") in _PLUGINS.get(Path(folder).name, ())
]
