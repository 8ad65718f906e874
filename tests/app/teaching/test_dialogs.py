"""The dialog that makes an assignment."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from chancelab_core.course.classroom import assigning
from chancelab_core.course.lessons import library
from chancelab_core.importing.samples import load_sample
from driver import type_into

pytestmark = pytest.mark.usefixtures("released_lessons")
REAL_EXEC = QDialog.exec


@pytest.fixture
def using(lab, monkeypatch):
    """Choose a menu entry, and work in the dialog that it opens."""

    def use(entry, work):
        failures, opened = [], []

        def run(dialog):
            if type(dialog).__name__ == "_Waiting":  # on a busy machine, work may take a while
                return REAL_EXEC(dialog)
            dialog.show()
            opened.append(dialog)
            try:
                work(dialog)
            except AssertionError as error:
                failures.append(error)
            dialog.hide()
            return dialog.result()

        monkeypatch.setattr(QDialog, "exec", run)
        lab.menu(entry)
        if failures:
            raise failures[0]
        assert opened

    return use


def test_a_teacher_makes_an_assignment(lab, using, script, tmp_path):
    (good := tmp_path / "mine.toml").write_text('title = "Mine"\n[[steps]]\ntitle = "Read"\n')
    (bad := tmp_path / "bad.toml").write_text('title = "Bad"\n[[steps]]\ntitel = "Read"\n')
    script.files += [bad, good, path := tmp_path / "week.chancelab"]

    def fill(dialog):
        lab.click(dialog.lessons.none)
        assert not dialog.save.isEnabled() and dialog.save.toolTip()
        dialog.tree.lessons["loss"].setCheckState(0, Qt.CheckState.Checked)
        dialog.tree.steps["loss/2"].setCheckState(0, Qt.CheckState.Unchecked)
        lab.click(dialog.lessons.add)
        assert "“bad.toml”: steps 1: “titel”" in script.asked[-1]
        lab.click(dialog.lessons.add)
        dialog.questions.setPlainText("Why {p}?\n\n")
        assert dialog.summary.text().startswith("3 lessons, 4 marked questions and 5 for you")
        type_into(dialog.rules.fixed["bins"], "0")
        assert "from 1 to 100" in dialog.summary.text()
        type_into(dialog.rules.fixed["bins"], "4")
        type_into(dialog.title, "Week 1")
        lab.choose(dialog.data, "Rare positives")
        lab.click(dialog.rules.hidden["truth"])
        lab.click(dialog.save)

    using("Make an assignment…", fill)
    made = assigning.load(path)
    assert (made.title, made.data.name) == ("Week 1", "Rare positives")
    assert (made.settings, made.hidden) == ({"bins": 4}, ("truth",))
    sizes = {key: len(lesson.steps) for key, lesson in library.lessons(made).items()}
    assert sizes == {"loss": 4, "mine": 1, "questions": 1}
    assert "week.chancelab" in lab.notice


def test_typed_questions_are_not_dropped_by_escape(using, script):
    def press_escape(dialog):
        dialog.questions.setPlainText("Why?")
        for answer, still_open in (("Go back", True), ("Close", False)):
            script.answers = [answer]
            dialog.reject()
            assert dialog.isVisible() == still_open

    using("Make an assignment…", press_escape)


def test_looking_at_what_the_students_get_shows_the_sealed_rows(lab, using):
    lab.bench.edit(lambda experiment: experiment.with_data(load_sample("penguins")))
    assert not lab.bench.document.sealed_rows_shown
    using(
        "Make an assignment…",
        lambda dialog: dialog.save.click() if hasattr(dialog, "tree") else dialog.reject(),
    )
    assert lab.bench.document.sealed_rows_shown
