"""How long the marking window stands still, at each thing that a teacher does with a year group."""

import os
import tempfile
from pathlib import Path

from bench_marking import write_class
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from stalls import longest_and_total

from chancelab.shell import application
from chancelab.state import garbage
from chancelab.teaching.marking.window import MarkingWindow
from chancelab_core.course.classroom import assigning
from chancelab_core.course.lessons import library
from chancelab_core.data import synthetic
from chancelab_core.saving import chancelab_file


def run(quick):
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHANCELAB_HOME"] = home
        made = assigning.make(synthetic.synthetic(), library.standard_sources())
        chancelab_file.save(made, Path(home) / "set.chancelab")
        write_class(made.assignment, count := 80 if quick else 2000, Path(home))
        yield from measure(Path(home), count)


def wait(milliseconds):
    """Unlike QTest.qWait, it lets other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def measure(folder, count):
    app, lab = application.prepare(), application.new_window()
    garbage.collect_on_this_thread(lab)
    lab.show()
    window = MarkingWindow(lab)
    window.show()
    marking, score = window.marking, window.score
    marking.open_assignment(folder / "set.chancelab")
    wait(200)

    def cancelled():
        QTimer.singleShot(2000, lambda: (box := app.activeModalWidget()) is window or box.reject())
        marking.collect(folder / "in.zip")

    def score_thirty():
        for _ in range(30):
            QTest.keyClick(score.writing.answer, "1")
            wait(100)

    def rematch():
        parcel = marking.marked.students[0].parcels[0]
        marking.regroup(lambda marked: marked.with_match(parcel, None))

    acts = {
        "marking, cancelled after 2 s": cancelled,
        "marking": lambda: marking.collect(folder / "in.zip"),
        "the class list": lambda: marking.open_list(folder / "list.csv"),
        "settling a match": rematch,
        "Score": window.next.click,
        "thirty scores": score_thirty,
        "hiding names": score.hide_names.click,
        "the table of marks": score.picker.buttons[score.table].click,
        "The class": window.next.click,
        "Give back": window.next.click,
    }
    for what, act in acts.items():
        longest, total = longest_and_total(act, lambda: wait(100))
        yield f"{count} hand-ins, {what} ({total / 1000:.1f} s): longest stall", longest, 100, "ms"
    window.reject()
    lab.shut_down()
