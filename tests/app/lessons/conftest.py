import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab.state import workbench
from chancelab.widgets import dialogs
from driver import type_into, words


class Student:
    """The Guided panel, used by clicks and keys."""

    def __init__(self, lab):
        self.lab = lab

    @property
    def panel(self):
        return self.lab.window.workspace.panel

    @property
    def guide(self):
        return self.panel.guide

    @property
    def view(self):
        return self.guide.view

    @property
    def feedback(self):
        return words(self.view.question.feedback)

    @property
    def record(self):
        return self.lab.bench.document.record

    def enrol(self, path, name):
        self.lab.window.files.open(path)
        dialogs.file_to_write.__self__.files.insert(0, path.with_name(f"{name}.chancelab"))
        type_into(self.view.name, name)
        return self

    def begin(self, key, step=1):
        if self.record.lesson:
            self.lab.click(self.guide.leave)
        elif not self.guide or not self.guide.isVisible():
            self.lab.click(self.panel.lessons)
        self.lab.click(self.view.tiles[key])
        for _ in range(step - 1):
            self.turn()
        self.lab.settle()

    def turn(self):
        """To the next step, whatever the first press of the button has to say."""
        view = self.view
        self.lab.click(self.guide.next)
        if self.view is view:
            self.lab.click(self.guide.next)
        self.lab.settle()

    def answer(self, text):
        question = self.view.question
        if question.choices:
            self.lab.click(question.choices[text])
            self.lab.click(question.check)
        else:
            assert question.field.isVisible()
            type_into(question.field, text)

    def write(self, text):
        box = self.view.question.writing
        assert box.isVisible()
        box.insertPlainText(text[:-1])
        QTest.keyClick(box, text[-1], Qt.KeyboardModifier.NoModifier)


@pytest.fixture
def student_at():
    return Student


@pytest.fixture
def student(lab):
    return Student(lab)


@pytest.fixture
def paces(monkeypatch):
    """The seconds asked of each batch. Only one that is about to be cancelled really waits."""

    class Paces(list):
        wait = False

    asked, worker = Paces(), workbench.TrainingWorker

    def hurried(history, cases, rate, count, seconds):
        asked.append(seconds)
        return worker(history, cases, rate, count, 600 * asked.wait)

    monkeypatch.setattr(workbench, "TrainingWorker", hurried)
    return asked
