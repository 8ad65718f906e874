"""How the program and its files present themselves to Windows and macOS."""

import re
from types import ModuleType

from chancelab import __version__
from chancelab_core.saving.chancelab_file import SUFFIX

NAME = "Chance Lab"
DOCUMENT = "Chance Lab experiment"
MACOS_IDENTIFIER = "org.chancelab.ChanceLab"


def four_numbers(version: str) -> tuple[int, ...]:
    """A version as Windows keeps it: 1.2rc1 is 1.2.0.0."""
    release = re.split(r"[^\d.]", version)[0].strip(".")
    return (*map(int, release.split(".")), 0, 0, 0)[:4]


def windows_version(versioninfo: ModuleType, file: str) -> object:
    """`versioninfo` is PyInstaller's module, which loads only on Windows."""
    numbers = four_numbers(__version__)
    strings = {
        "FileDescription": NAME,
        "FileVersion": __version__,
        "OriginalFilename": file,
        "ProductName": NAME,
        "ProductVersion": __version__,
    }
    rows = [versioninfo.StringStruct(key, value) for key, value in strings.items()]
    english, unicode = 0x0409, 0x04B0
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(numbers, numbers),
        [
            versioninfo.StringFileInfo(
                [versioninfo.StringTable(f"{english:04X}{unicode:04X}", rows)]
            ),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [english, unicode])]),
        ],
    )


def macos_properties(icon: str) -> dict[str, object]:
    kind = "org.chancelab.experiment"
    return {
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.education",
        "LSMinimumSystemVersion": "14.4",
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": DOCUMENT,
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": icon,
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [kind],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": kind,
                "UTTypeDescription": DOCUMENT,
                "UTTypeIconFile": icon,
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [SUFFIX.removeprefix(".")]},
            }
        ],
    }
