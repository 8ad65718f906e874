"""Which third-party part each bundled file comes from, and that part's licence."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

_LICENCES = Path(__file__).parent / "licences"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_MICROSOFT = re.compile(r"(vcruntime|msvcp|concrt)140.*\.dll", re.IGNORECASE)
_QT = """\
Copyright (C) The Qt Company Ltd. and other contributors. Used unchanged, under the GNU Lesser
General Public License, version 3, whose text follows with that of the GNU GPL, which it extends.

Qt and Qt for Python are separate shared libraries in this bundle's PySide6 and shiboken6 folders.
You may replace them with compatible builds of your own, and reverse-engineer the program to debug
such a change. Their source code:
  https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-{version}-src/
  https://download.qt.io/archive/qt/{series}/{version}/single/

Qt contains code by others, among them the FreeType Project, HarfBuzz, libpng, PCRE2 and zlib.
Their notices are in that source, and at https://doc.qt.io/qt-6/licenses-used-in-qt.html"""


@dataclass(frozen=True)
class Part:
    title: str
    texts: tuple[str, ...]


UNKNOWN = Part(
    "Other files of the system on which this bundle was built",
    ("No licence text was found for these. Each remains under the terms of its makers.",),
)


def trace(files: Iterable[Path]) -> dict[Part, list[Path]]:
    """Each file goes to the first source that knows it."""
    left = set(files)
    found: dict[Part, list[Path]] = {}
    for source in (_special, _wheels, _conda, _python, _debian):
        for part, own in source(frozenset(left)):
            if taken := left.intersection(own):
                found.setdefault(part, []).extend(sorted(taken))
                left -= taken
    return {**found, UNKNOWN: sorted(left)} if left else found


Found = Iterator[tuple[Part, Iterable[Path]]]


def _special(files: frozenset[Path]) -> Found:
    """Parts that wheels carry without their licence."""
    icu = (file for file in files if re.fullmatch(r"libicu\w+\.so\.73", file.name))
    yield Part("ICU 73", (_read(_LICENCES / "ICU-73.txt"),)), icu
    terms = "Copyright (C) Microsoft Corporation. Distributable Code of Microsoft Visual Studio."
    runtime = (file for file in files if _MICROSOFT.fullmatch(file.name))
    yield Part("Microsoft Visual C++ runtime", (terms,)), runtime


def _wheels(files: frozenset[Path]) -> Found:
    for wheel in metadata.distributions():
        listed = {str(file): Path(str(file.locate())) for file in wheel.files or ()}
        if own := files.intersection(listed.values()):
            about = [path for name, path in sorted(listed.items()) if ".dist-info/" in name]
            yield _wheel(wheel.name, wheel.version, about), own


def _wheel(name: str, version: str, about: list[Path]) -> Part:
    if name.lower().startswith(("pyside6", "shiboken6")):
        notice = _QT.format(version=version, series=".".join(version.split(".")[:2]))
        licences = (_read(_LICENCES / file) for file in ("LGPL-3.0.txt", "GPL-3.0.txt"))
        return Part(f"Qt and Qt for Python {version}", (notice, *licences))
    texts = [_read(path) for path in about if _LICENCE_FILE.search(path.name)]
    for bill in (path for path in about if path.name.endswith(".cyclonedx.json")):
        texts += [_components(bill), _read(_LICENCES / "Apache-2.0.txt")]
    return Part(f"{name} {version}", tuple(texts))


def _components(bill: Path) -> str:
    """The Rust libraries compiled into a wheel, from its bill of materials."""
    lines = ["It is built from these libraries, each the copyright of its authors:"]
    for one in json.loads(_read(bill))["components"]:
        terms = ", ".join(licence.get("expression", "") for licence in one.get("licenses", ()))
        authors = re.sub(r" ?<.*?>", "", one.get("author", ""))
        lines.append(f"  {one['name']} {one['version']} ({terms}) {authors}".rstrip())
    return "\n".join(lines)


def _conda(files: frozenset[Path]) -> Found:
    prefix = Path(sys.base_prefix)
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(_read(record))
        if own := files.intersection(prefix / name for name in package["files"]):
            folder = Path(package.get("extracted_package_dir", prefix)) / "info" / "licenses"
            texts = [_read(path) for path in sorted(folder.rglob("*")) if path.is_file()]
            title = f"{package['name']} {package['version']}"
            yield Part(title, (f"Licence: {package.get('license')}", *texts)), own


def _python(files: frozenset[Path]) -> Found:
    prefix, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib"))
    home = library if prefix == Path("/usr") else prefix  # /usr holds more than Python
    places = (library / "LICENSE.txt", prefix / "LICENSE.txt", prefix / "LICENSE_PYTHON.txt")
    texts = tuple(_read(path) for path in places if path.exists())
    own = (file for file in files if file.resolve().is_relative_to(home))
    yield Part(f"Python {platform.python_version()}", texts), own


def _debian(files: frozenset[Path]) -> Found:
    if not shutil.which("dpkg-query"):
        return
    for file in sorted(files):
        real = str(file.resolve())
        # dpkg may know /usr/lib by its older name, /lib.
        owners = _dpkg("--search", real, real.removeprefix("/usr"))
        if match := re.search(r"^([\w.+-]+)(:\w+)?: /", owners, re.MULTILINE):
            yield _debian_package(match[1], match[2] or ""), [file]


def _debian_package(name: str, architecture: str) -> Part:
    fields = "--showformat=${source:Package} ${source:Version}"
    source = _dpkg("--show", fields, name + architecture)
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    notice = _read(Path("/usr/share/doc", name, "copyright"))
    cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice)))
    licences = (_read(Path(path)) for path in cited if Path(path).is_file())
    where = f"From {system}, unchanged. Its source package there is {source}."
    return Part(source, (where, notice, *licences))


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def _read(path: Path) -> str:
    """Some systems are installed without their documentation."""
    if not path.is_file():
        raise SystemExit(f"The notices need {path}, which is missing. Reinstall its package.")
    return path.read_text(encoding="utf-8-sig", errors="replace").strip("\n")
