import json
import os
import plistlib
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import bundle
import contents
import icons
import identity
import inspection
import packing
import PySide6
import pytest
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader

import chancelab_resources

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about the Linux bundle")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "chancelab"
    folder.mkdir(mode=0o700)
    (folder / "data").write_bytes(bytes(2**20))
    (folder / "data").chmod(0o600)
    (folder / "chancelab").write_text("#!/bin/sh\necho 'Self-test: 1 failed.'\nexit 1\n")
    (folder / "chancelab").chmod(0o700)
    return folder


def test_a_bundle_past_its_size_fails_the_build(folder):
    inspection.weigh(folder, 1.1)
    with pytest.raises(SystemExit, match=r"is 1\.0 MiB, and may be at most 0\.9"):
        inspection.weigh(folder, 0.9)


@linux_only
def test_a_failed_self_test_fails_the_build(folder):
    with pytest.raises(SystemExit, match="1 failed"):
        inspection.self_test(folder / "chancelab")


@pytest.mark.parametrize("other", [0.5 + 1e-11, float("nan")])
def test_different_weights_fail_the_build(other):
    def printing(weight):
        result = json.dumps({"model": {"weights": [1.0, weight], "bias": 0.0}})
        return [sys.executable, "-c", f"print({result!r})"]

    inspection.compare_weights(printing(0.5), printing(0.5 + 1e-13))
    with pytest.raises(SystemExit, match="more than 1e-12"):
        inspection.compare_weights(printing(0.5), printing(other))


@linux_only
@pytest.mark.skipif(not shutil.which("xz"), reason="xz is not installed")
def test_the_linux_archive_unpacks_for_every_user_and_matches_its_checksum(folder):
    archive = packing.pack(folder, "chancelab-1.0.0", "linux")
    packing.write_checksum(archive)
    subprocess.check_call(["sha256sum", "-c", "chancelab-1.0.0.tar.xz.sha256"], cwd=folder.parent)
    with tarfile.open(archive) as packed:
        modes = {member.name: member.mode for member in packed}
    assert modes == {"chancelab": 0o755, "chancelab/chancelab": 0o755, "chancelab/data": 0o644}


def test_the_windows_archive_holds_one_folder(folder):
    archive = packing.pack(folder, "chancelab-1.0.0", "windows")
    assert archive.name == "chancelab-1.0.0.zip"
    with zipfile.ZipFile(archive) as packed:
        assert sorted(packed.namelist()) == ["chancelab/", "chancelab/chancelab", "chancelab/data"]


def test_unused_files_are_left_out_on_every_system():
    kept = ["PySide6/Qt/plugins/platforms/libqxcb.so", "PySide6/Qt6Svg.dll", "VCRUNTIME140.dll"]
    kept += ["PySide6/translations/qtbase_de.qm", "chancelab_resources/languages/de.mo"]
    dropped = [
        "PySide6/translations/qtbase_it.qm",
        "chancelab_resources/languages/de.po",
        "PySide6/Qt/translations/qt_de.qm",
        "PySide6/translations/qt_de.qm",
        "PySide6/opengl32sw.dll",
        "api-ms-win-crt-math-l1-1-0.dll",
    ]
    entries = [(str(Path(name)), "", "BINARY") for name in kept + dropped]
    assert contents.used(entries) == entries[: len(kept)]


@linux_only
def test_the_linux_bundle_carries_what_qt_loads_but_for_the_c_library():
    plugin = Path(PySide6.__file__).parent / "Qt/plugins/platforms/libqxcb.so"
    found = [("plugins/libqxcb.so", str(plugin), "BINARY"), ("lib/libQt6Gui.so.6", "", "BINARY")]
    added = {name: source for name, source, _ in contents.system_libraries(found)}
    assert {"libGL.so.1", "libEGL.so.1", "libxcb.so.1", "libxcb-cursor.so.0"} <= added.keys()
    assert not {"libc.so.6", "libm.so.6", "libQt6Gui.so.6"} & added.keys()
    assert all(Path(source).is_file() for source in added.values())


@pytest.mark.parametrize(
    ("kind", "sides"),
    [("ico", [16, 24, 32, 48, 64, 256]), ("icns", [32, 64, 128, 256, 512, 1024])],
)
def test_an_icon_file_reads_back_at_every_size(kind, sides):
    buffer = QBuffer()
    buffer.setData(QByteArray(getattr(icons, kind)()))
    reader = QImageReader(buffer, kind.encode())
    read = []
    for place in range(reader.imageCount()):
        reader.jumpToImage(place)
        read.append(reader.read().width())
    assert sorted(read) == sides


def test_the_window_icon_is_the_drawing():
    def pixels(image):
        return bytes(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied).constBits())

    kept, drawn = QImage(str(chancelab_resources.path("icon.png"))), QImage.fromData(icons.png(256))
    gaps = [abs(a - b) for a, b in zip(pixels(kept), pixels(drawn), strict=True)]
    assert sum(gaps) / len(gaps) < 0.1, "run packaging/icons.py"


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("1.0.0", (1, 0, 0, 0)), ("1.2rc1", (1, 2, 0, 0)), ("2.10.3.dev4", (2, 10, 3, 0))],
)
def test_a_windows_version_has_four_numbers(version, numbers):
    assert identity.four_numbers(version) == numbers


def test_the_mac_app_opens_the_type_that_it_declares():
    properties = plistlib.loads(plistlib.dumps(identity.macos_properties("icon.icns")))
    (opened,) = properties["CFBundleDocumentTypes"]
    (declared,) = properties["UTExportedTypeDeclarations"]
    assert opened["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"] == {"public.filename-extension": ["chancelab"]}


def test_the_mac_app_asks_for_the_system_that_qt_needs():
    assert identity.macos_properties("icon.icns")["LSMinimumSystemVersion"] == "14.4"


@linux_only
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("plain", "{}/plain/chancelab %f"),
        ("Лаборатория año", '"{}/Лаборатория año/chancelab" %f'),
        ('a "$b" \\ 5%', r'nice -n 0 "{}/a \\"\\$b\\" \\\\ 5%%/chancelab" %f'),
    ],
)
def test_the_menu_entry_is_added_and_removed_for_one_user(tmp_path_factory, name, command):
    parent = tmp_path_factory.mktemp("menu").resolve()
    folder, data = parent / name, parent / "data"
    bundle.add_desktop_files(folder)

    def files_after(*arguments):
        environment = {**os.environ, "XDG_DATA_HOME": str(data)}
        subprocess.check_call([folder / "add-to-menu.sh", *arguments], env=environment)
        return {file.name for file in data.rglob("*chancelab*")}

    added = {"chancelab.desktop", "chancelab.xml", "chancelab.svg", "chancelab.png"}
    assert files_after() == files_after() >= added
    lines = (data / "applications" / "chancelab.desktop").read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if "Exec" in line] == [f"Exec={command.format(parent)}"]
    assert files_after("--remove") == set()
