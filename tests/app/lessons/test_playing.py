"""Every lesson, played through the real widgets, right and wrong, on several students' rows.

With CHANCELAB_SHOTS set to a folder, a picture of each step is left there.
"""

import importlib
import os
import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton

from chancelab_core.course.classroom import assigning, marking
from chancelab_core.course.lessons import answer_check, glossary, library, navigation
from driver import words
from known_tables import tumours
from painted_text import painted_text

KEYS = [key for course in library.courses() for key in course.lessons]
WRITING = "Because I say so."


def taught_by(key, place):
    lessons = library.lessons(None)
    steps = [step for one in KEYS[: KEYS.index(key)] for step in lessons[one].steps]
    return {word for step in (*steps, *lessons[key].steps[: place + 1]) for word in step.teaches}


class Player:
    def __init__(self, student, key, slips, run):
        self.student, self.lab, self.key, self.slips, self.run = (
            student,
            student.lab,
            key,
            slips,
            run,
        )
        self.plays = importlib.import_module(f"plays.{key}").PLAYS
        self.faults = []
        self.lab.bench.refused.connect(lambda reason: self.fault(f"refused: {reason}"))

    @property
    def now(self):
        return navigation.position(self.lab.bench.document)

    def fault(self, what):
        self.faults.append(f"{self.now.step.id}: {what}")

    def look(self, moment):
        """The text of the page and the panel, which must fit and use no word not yet taught."""
        lab, now = self.lab.settle(), self.now
        if folder := os.environ.get("CHANCELAB_SHOTS"):
            lab.qtbot.wait(60)
            name = f"{self.run}-{self.key}-{now.place + 1}{moment}.png"
            lab.window.grab().save(str(Path(folder, name)))
        scroller = lab.window.workspace.scroller
        text = f"{painted_text(scroller)} {painted_text(self.student.view)}"
        text = text.replace(now.scene.lesson.title(), "")
        known = taught_by(self.key, now.place)
        for key, term in glossary.terms().items():
            if key not in known and (found := term.found_in(text)):
                self.fault(
                    f"not yet taught: …{text[max(0, found.start() - 20) : found.end() + 20]}…"
                )
        if scroller.verticalScrollBar().maximum() or scroller.horizontalScrollBar().maximum():
            self.fault("the page does not fit")
        if moment == "a" and self.student.panel.scroller.verticalScrollBar().maximum():
            self.fault("the panel does not fit")
        return text

    def play_step(self):
        lab, view, step = self.lab, self.student.view, self.now.step
        play, text = self.plays[step.id], self.look("a")
        assert lab.window.workspace.key == step.page
        if step.marked:
            assert not view.why.isVisible() and not view.action.isVisible(), step.id
            key = answer_check.answer(self.now.scene)
            shown = len(key) > 2 and re.search(rf"(?<![\d.]){re.escape(key)}0*(?!\d)", text)
            if shown and self.run == "own" and not play.on_show:  # other rows may match by luck
                self.fault(f"the answer {key} is on show")
            if self.slips:
                self.student.answer(step.letter_of(play.wrong))
                assert "✗" in self.student.feedback and play.says in self.student.feedback, step.id
                self.look("b")
            self.student.answer(
                step.letter_of(play.right(lab) if callable(play.right) else play.right)
            )
            assert "right" in self.student.feedback and "✗" not in self.student.feedback, step.id
            assert ("✓" in self.student.feedback) != self.slips, step.id
        if step.checked:
            self.act(play, step, view)
        if step.written:
            self.student.write(WRITING)
            lab.click(view.question.compare)
            assert len(words(view.question.model_answer)) > 60, step.id
        else:
            assert view.why.isVisible() or not (step.marked or step.checked), step.id
        self.look("d")

    def act(self, play, step, view):
        if view.doing.text() == "✓ Done" and not self.now.scene.lesson.project:
            self.fault("the goal is met before anything is done")
        if play.nearly and self.run == "own":
            play.nearly(self.lab)
            self.look("c")
            assert view.nudge.isVisible() and not view.why.isVisible(), step.id
        play.do(self.lab)
        self.lab.settle()
        assert view.doing.text() == "✓ Done", step.id


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize(
    ("run", "slips"), [("own", False), ("Ada", True), ("Bo", False), ("table", False)]
)
def test_a_lesson_can_be_played_to_the_end(
    student, assign, paces, script, tmp_path, key, run, slips
):
    lab = student.lab
    lab.paces, lab.script = paces, script
    if run != "own":
        path = assign(
            key, data=tumours() if run == "table" else None, hidden=["data", "truth", "seal"]
        )
        student.enrol(path, run)
        lab.bench.said.emit("")
    own, lesson = lab.experiment, library.lessons(None)[key]
    player = Player(student, key, slips, run)
    assert list(player.plays) == [step.id for step in lesson.steps]
    student.begin(key)
    for _ in lesson.steps:
        player.play_step()
        student.turn()
    player.look("e")
    assert not player.faults, "\n".join(dict.fromkeys(player.faults))
    asked = sum(step.marked for step in lesson.steps)
    scored = asked and not lesson.project
    assert not scored or student.view.score.text().startswith(
        f"{0 if slips else asked} of {asked} "
    )
    lab.click(student.guide.leave)
    assert (student.view.tiles[key].badge == "✓") != (slips and asked > 0)
    assert lab.experiment is own and lab.bench.document.opening is None
    if run != "own":
        lab.click(student.view.hand_in)
        (marked,) = marking.mark_folder(assigning.load(path), tmp_path).scripts
        assert (len(marked.marks), marked.right) == (asked, 0 if slips else asked)


@pytest.mark.parametrize("key", KEYS)
def test_no_button_invites_a_press_and_then_refuses_it(student, script, paces, monkeypatch, key):
    lab, refusals = student.lab, []
    monkeypatch.setattr("chancelab.widgets.dialogs.ask", lambda *_, **__: "")
    lab.bench.refused.connect(refusals.append)
    for place, step in enumerate(library.lessons(None)[key].steps):
        lab.bench.move(lambda document, place=place: navigation.go(document, key, place))
        for button in lab.settle().page.findChildren(QAbstractButton):
            if button.isVisible() and button.isEnabled() and not getattr(button, "menu", bool)():
                button.click()
                lab.settle()
        assert not refusals, step.id
