import subprocess
import sys

import pytest

from chancelab_core.importing.origin import read_file
from data_files import DATA


@pytest.mark.parametrize("name", ["CO₂", "m²", "µg", "Größe", "✓", "点数", "ציון", "€"])
def test_one_sign_in_a_small_table_of_utf_8_is_kept(tmp_path, name):
    text = (DATA / "tables" / "subscript.csv").read_text(encoding="utf-8")
    (tmp_path / "t.csv").write_text(text.replace("CO₂", name), encoding="utf-8")
    assert read_file(tmp_path / "t.csv").names == (name, "sleep", "passed")


@pytest.mark.parametrize("offset", [210_000, 2**18 - 2, 2**18 - 1, 2**18])
def test_the_only_sign_is_kept_wherever_it_falls(tmp_path, offset):
    start = ("x,y\n" + "1,a\n" * (offset // 4 - 2) + "2,").ljust(offset)
    (tmp_path / "t.csv").write_bytes((start + "€\n" + "1,a\n" * 70_000).encode())
    assert read_file(tmp_path / "t.csv").field("y").column.levels == ("a", "€")


@pytest.mark.parametrize("padding", range(3))
def test_a_long_table_in_another_script_is_utf_8(tmp_path, padding):
    text = "x" * padding + "x,y\n" + f"1,{'点' * 39}\n" * 6_000
    (tmp_path / "t.csv").write_bytes(text.encode())
    assert read_file(tmp_path / "t.csv").encoding == "utf-8"


def test_a_guess_at_windows_1252_is_mentioned(tmp_path):
    (tmp_path / "t.csv").write_text("x,miasto\n1,Łódź\n2,Łódź", encoding="cp1250")
    assert "name its encoding" in read_file(tmp_path / "t.csv").notes[0]
    assert not read_file(tmp_path / "t.csv", encoding="cp1252").notes


def test_plain_ascii_does_not_wait_for_the_detector_to_load():
    script = r"""
import sys
from chancelab_core.importing.origin import read_text
read_text("x,y\n1,a\n2,b")
sys.exit("chardet" in sys.modules)
"""
    subprocess.check_call([sys.executable, "-c", script])
