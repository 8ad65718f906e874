"""A workbook is loaded in a process of its own, which is bounded and never outlives its use."""

import pickle
import subprocess
import sys
import zipfile
from contextlib import suppress

import psutil
import pytest

from chancelab_core.importing.cells import sheet_loader, workbook
from chancelab_core.importing.origin import read_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled
from data_files import DATA

SMALL, FAR = DATA / "exam" / "same-workbook.xlsx", DATA / "tables" / "far-cells.ods"


def loaders():
    """Marking a large class leaves Python's tracker running, and that is no loader."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [] if "resource_tracker" in " ".join(child.cmdline()) else [child]
    return found


@pytest.mark.parametrize("name", ["far-cell.xls", "far-cells.ods"])
def test_a_far_cell_is_refused_within_500_mb(name):
    seen = []

    def measure(share):
        with suppress(psutil.Error):
            seen.append(sum(loader.memory_info().rss for loader in loaders()))

    with pytest.raises(InputError, match="stray cell"):
        read_file(DATA / "tables" / name, progress=measure)
    assert 0 < max(seen) < 400e6
    assert not loaders()


def test_cancelling_in_the_middle_of_loading_ends_the_loader():
    def cancel(share):
        if sum(loader.memory_info().rss for loader in loaders()) > 60e6:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_file(FAR, progress=cancel)
    assert not loaders()


def test_the_loader_ends_when_the_lab_dies_in_the_middle_of_loading():
    lab = """
import os, sys, psutil
from chancelab_core.importing import origin as source
from chancelab_core.importing.cells import workbook

def die(share):
    for loader in psutil.Process().children(recursive=True):
        if loader.memory_info().rss > 60e6:
            print(loader.pid, flush=True)
            os._exit(0)

workbook._ALLOWANCE = 10**10
source.read_file(sys.argv[1], progress=die)
"""
    pid, most = int(subprocess.check_output([sys.executable, "-c", lab, FAR])), 0
    with suppress(psutil.NoSuchProcess):
        loader = psutil.Process(pid)
        while loader.status() != psutil.STATUS_ZOMBIE:
            most = max(most, loader.memory_info().rss)
    assert most < 1e9  # loading to the end takes more than 2 GB


def test_the_loader_needs_neither_standard_streams_nor_numpy_nor_qt():
    windowed = """
import runpy, sys
script, sys.stdin, sys.stdout = sys.argv.pop(1), None, None
sys.modules.update(numpy=None, PySide6=None, chancelab_core=None)
runpy.run_path(script, run_name="__main__")
"""
    command = [sys.executable, "-c", windowed, sheet_loader.__file__, sheet_loader.FLAG]
    requests = pickle.dumps((str(SMALL), 10**8)) + pickle.dumps([read_file(SMALL).sheet])
    assert "séance".encode() in subprocess.check_output(command, input=requests)


def test_a_loader_that_cannot_start_is_not_blamed_on_the_file(monkeypatch, tmp_path):
    for owner, name in ((sheet_loader, "__file__"), (sys, "executable")):
        monkeypatch.setattr(owner, name, str(tmp_path / "absent"))
        with pytest.raises(InputError, match="could not be started"):
            read_file(SMALL)


def test_a_workbook_that_really_is_large_may_take_more(monkeypatch, tmp_path):
    row = '<row><c t="n"><v>1.5</v></c><c t="n"><v>2</v></c></row>'
    with zipfile.ZipFile(SMALL) as old, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as new:
        for name in old.namelist():
            long = f"<worksheet><sheetData>{row * 100_000}</sheetData></worksheet>"
            new.writestr(name, long if name.startswith("xl/worksheets/sheet") else old.read(name))
    monkeypatch.setattr(workbook, "_ALLOWANCE", 5_000_000)
    assert len(read_file(tmp_path / "t.xlsx")) == 100_000


def test_a_password_is_named(tmp_path):
    manifest = "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data>"
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"{manifest}</manifest:file-entry>")
        archive.writestr("content.xml", bytes(range(256)))
    with pytest.raises(InputError, match="has a password"):
        read_file(tmp_path / "t.ods")


@pytest.mark.parametrize("name", ["año.xls", "t.csv", "t"])
def test_a_workbook_is_read_whatever_its_suffix(tmp_path, name):
    (tmp_path / name).write_bytes(SMALL.read_bytes())
    assert len(read_file(tmp_path / name)) == 40
