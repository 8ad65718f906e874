import json
import shutil
import sys
from pathlib import Path

import notices
import numpy
import origins
import PySide6.QtCore
import pytest
import python_calamine

import chancelab


@pytest.fixture
def notices_of(tmp_path):
    def write(*sources):
        entries = [(Path(source).name, str(source), "BINARY") for source in sources]
        notices.write([*entries, ("chancelab", chancelab.__file__, "PYMODULE")], tmp_path / "text")
        return (tmp_path / "text").read_text(encoding="utf-8")

    return write


def test_only_what_is_bundled_is_named(notices_of):
    text = notices_of(numpy.__file__)
    assert f"numpy {numpy.__version__}" in text
    assert "NumPy Developers" in text
    assert "Qt for Python" not in text
    assert origins.UNKNOWN.title not in text


def test_qt_comes_with_both_licences_and_the_way_to_its_source(notices_of):
    text = notices_of(PySide6.QtCore.__file__)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert "GNU GENERAL PUBLIC LICENSE" in text
    assert f"PySide6-{PySide6.__version__}-src" in text
    assert "You may replace them" in text


def test_python_the_font_and_the_samples_keep_their_credit(notices_of):
    text = notices_of(json.__file__)
    for credit in ("Python Software Foundation", "The Inter Project Authors", "Kristen Gorman"):
        assert credit in text


def test_libraries_compiled_into_a_wheel_are_named(notices_of):
    assert "\n  quick-xml " in notices_of(python_calamine.__file__)


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian's package records")
def test_a_system_library_is_traced_to_its_package(notices_of):
    text = notices_of(next(Path("/usr/lib").glob("*/libz.so.1")))
    assert "Its source package there is zlib " in text
    assert "Mark Adler" in text


def test_a_file_of_a_conda_python_is_traced_to_its_package(notices_of, tmp_path, monkeypatch):
    record = {"name": "ffi", "version": "3", "license": "MIT", "files": ["ffi.dll"]}
    record["extracted_package_dir"] = str(tmp_path / "ffi")
    for name, text in (
        ("conda-meta/ffi.json", json.dumps(record)),
        ("ffi/info/licenses/L", "Terms"),
    ):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    assert "Files: ffi.dll\n\nLicence: MIT\n\nTerms" in notices_of(tmp_path / "ffi.dll")


def test_a_file_of_unknown_origin_is_listed_and_warned_of(notices_of, tmp_path, capsys):
    text = notices_of(tmp_path / "libstray.so")
    assert origins.UNKNOWN.title in text
    assert "Files: libstray.so" in text
    assert "libstray.so" in capsys.readouterr().err


def test_a_licence_that_two_parts_share_is_printed_once():
    licence = "one two three four five six seven eight nine"
    text = notices.compose({origins.Part(title, (licence,)): [] for title in ("a 1", "b 2")})
    assert text.count(licence) == 1
    assert "above, under a 1." in text
