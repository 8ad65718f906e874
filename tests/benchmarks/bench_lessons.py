"""What a learner waits for: a step, the list, practice, a card alone, another language."""

import os
import statistics
import tempfile
import time

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from chancelab.practice import open_practice
from chancelab.shell import application
from chancelab_core.course.lessons import library, navigation


def timed(window, act):
    """Milliseconds from an action to the end of its repaint. Slow figures are then waited for."""
    began = time.perf_counter()
    act()
    for _ in range(2):
        QApplication.processEvents()
    took = 1000 * (time.perf_counter() - began)
    while window.workspace.page.busy:
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return took


def run(quick):
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHANCELAB_HOME"] = home
        application.prepare()
        window = application.new_window()
        window.show_fitted()
        timed(window, lambda: window.workspace.show_page("train"))
        yield "the list of lessons", timed(window, window.workspace.panel.show_lessons), None, "ms"
        steps = {}
        for key, lesson in list(library.lessons(None).items())[: 2 if quick else None]:
            for place in range(len(lesson.steps)):

                def turn(key=key, place=place):
                    window.bench.move(lambda document: navigation.go(document, key, place))

                steps[f"{key}/{place + 1}"] = timed(window, turn)
        yield "opening a step, median", statistics.median(steps.values()), None, "ms"
        yield (
            f"opening a step, worst ({max(steps, key=steps.get)})",
            max(steps.values()),
            None,
            "ms",
        )
        window.bench.move(navigation.leave)
        yield (
            "opening practice",
            timed(window, lambda: open_practice(window, window.bench)),
            None,
            "ms",
        )
        QApplication.activeModalWidget().reject()
        timed(window, lambda: window.workspace.show_page("train"))
        for what, act in (
            ("showing a chart alone", window.alone_action.trigger),
            ("bringing the page back", window.alone_action.trigger),
            ("changing the language", lambda: window.choose_language("de")),
        ):
            yield what, timed(window, act), None, "ms"
        window.shut_down()
