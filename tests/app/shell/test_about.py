from PySide6.QtCore import Qt, qVersion
from PySide6.QtTest import QTest

import chancelab_resources
from chancelab import __version__
from chancelab.shell import about


def open_about(lab):
    lab.menu("About Chance Lab")
    box = lab.window.findChild(about.About)
    assert box.isVisible()
    return box


def test_about_names_the_versions(lab):
    box = open_about(lab)
    assert box.heading.text() == f"Chance Lab {__version__}"
    assert f"Qt {qVersion()}" in box.versions.text()


def test_about_credits_the_font_and_each_sample_table_once(lab):
    shown = open_about(lab).notices.toPlainText()
    assert "SIL OPEN FONT LICENSE" in shown
    assert shown.count("Palmer penguins") == shown.count("Breast Cancer Wisconsin") == 1


def test_in_a_bundle_about_shows_the_notices_of_that_bundle(lab, monkeypatch, tmp_path):
    (tmp_path / about.NOTICES).write_text("Qt © <its makers>", encoding="utf-8")
    real = chancelab_resources.path
    monkeypatch.setattr(
        chancelab_resources,
        "path",
        lambda name: tmp_path / name if name == about.NOTICES else real(name),
    )
    assert open_about(lab).notices.toPlainText() == "Qt © <its makers>"


def test_the_close_button_and_escape_both_close_it(lab):
    for close in (
        lambda box: lab.click(box.done_reading),
        lambda box: QTest.keyClick(box, Qt.Key.Key_Escape),
    ):
        close(open_about(lab))
        lab.qtbot.waitUntil(lambda: lab.window.findChild(about.About) is None)


def test_the_window_has_the_icon(lab):
    assert not lab.window.windowIcon().pixmap(32).isNull()
