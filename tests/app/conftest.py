import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from chancelab.shell import application
from chancelab.state.jobs import Job
from chancelab.style import motion
from chancelab.widgets import dialogs
from chancelab_core.course.classroom import assigning
from chancelab_core.course.lessons import library
from chancelab_core.data import synthetic
from chancelab_core.saving import chancelab_file
from driver import Lab, Script


@pytest.fixture(scope="session")
def qapp():
    gc.disable()  # as in the product, garbage is collected on the GUI thread only
    yield application.prepare()
    gc.enable()


@pytest.fixture
def script(monkeypatch):
    """Stands in for the user at message boxes and file choosers."""
    script = Script()
    for name in ("ask", "ask_for_text", "file_to_open", "file_to_write"):
        monkeypatch.setattr(dialogs, name, getattr(script, name))
    return script


@pytest.fixture
def jobs(monkeypatch):
    """Every worker thread started during the test. None may outlive it."""
    started, start = [], Job.start
    monkeypatch.setattr(Job, "start", lambda job: (started.append(job), start(job))[1])
    yield started
    leaked = [job for job in started if job.isRunning()]
    for job in leaked:
        job.stop()
    assert not leaked


@pytest.fixture
def open_lab(qapp, qtbot, script, jobs, tmp_path, monkeypatch):
    """Opens real windows, with instant batches and a settings folder of the test's own."""
    monkeypatch.setenv("CHANCELAB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(motion, "MILLISECONDS", 0)
    windows = []

    def open_one():
        window = application.new_window()
        windows.append(window)
        window.resize(1366, 720)
        window.show()
        window.activateWindow()
        window.bench.pace = 0
        QApplication.processEvents()
        return Lab(window, qtbot)

    yield open_one
    for window in filter(isValid, windows):
        window.shut_down()
        window.hide()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    windows.clear()
    gc.collect(1)


@pytest.fixture
def lab(open_lab):
    return open_lab()


@pytest.fixture
def assign(tmp_path, monkeypatch):
    """Writes an assignment whose id, and so every student's rows, is the same on each run."""

    def write(*keys, data=None, **more):
        sources = library.standard_sources()
        lessons = {key: sources[key] for key in keys or sources}
        with monkeypatch.context() as patch:
            patch.setattr(assigning.os, "urandom", bytes)
            document = assigning.make(data or synthetic.synthetic(), lessons, **more)
        chancelab_file.save(document, path := tmp_path / "set.chancelab")
        return path

    return write
