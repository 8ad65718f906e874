"""One step in the panel: a few sentences, then predict, do and explain."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, Slot
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chancelab.lessons.question import QuestionCard
from chancelab.page import catalogue
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.prose import announce, prose, say
from chancelab.widgets.text import Text, literal, set_role, tip
from chancelab_core.course.lessons import answer_check, library, navigation
from chancelab_core.course.lessons.rules import Rules
from chancelab_core.support.translation import tr


class Track(QWidget):
    """A dash for each step: solid once finished, and thicker for the present one."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self._place = place
        self._finished: list[bool] = []
        self.setFixedHeight(theme.px(7))

    def show_steps(self, finished: list[bool]) -> None:
        self._finished = finished
        self.setAccessibleName(
            tr("{sum} of {count} steps finished", sum=sum(finished), count=len(finished))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() + 3) / max(1, len(self._finished))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for place, finished in enumerate(self._finished):
                here = place == self._place
                painter.setBrush(theme.colour("accent" if finished else "soft" if here else "line"))
                height = self.height() * (1 if here else 0.5)
                dash = QRectF(place * width, (self.height() - height) / 2, width - 3, height)
                painter.drawRoundedRect(dash, height / 2, height / 2)


class StepView(QWidget):
    def __init__(
        self,
        bench: Workbench,
        now: navigation.Position,
        go_there: Callable[[], object],
        again: Callable[[], object],
    ) -> None:
        super().__init__()
        scene, step = now.scene, now.step
        number = list(library.lessons(bench.document.assignment)).index(now.lesson) + 1
        steps = len(scene.lesson.steps)
        self.where = Text(
            tr(
                "Lesson {number} · step {place} of {steps}",
                number=number,
                place=now.place + 1,
                steps=steps,
            ),
            "muted",
        )
        self.where.setToolTip(tip(scene.lesson.title()))
        self.track = Track(now.place)
        self.title, self.text = Text(step.title(), "heading"), Text(role="body")
        self.question = QuestionCard(bench, scene) if step.ask else None
        self.doing, self.task = Text(role="accent"), Text(prose(scene.say(step.do)))
        self.there = Button("", go_there, "link")
        self.again = Button(tr("Set the step up again"), again, "link")
        self.again.hint = tr("Puts the experiment back as this step began. Your answer stays.")
        self.again.disable_because("")
        self.action = Box(self.doing, self.task, least_width=200, spacing=6)
        self.working, self.explanation = Text(role="well"), Text()
        self.why = Box(
            Text(tr("Why"), "accent"), self.working, self.explanation, least_width=200, spacing=6
        )
        asked = [self.question] if self.question else []
        cards = [self.action, *asked] if step.written else [*asked, self.action]
        self.setLayout(
            column(
                column(self.where, self.track, spacing=5),
                self.title,
                self.text,
                row(self.there, None),
                *cards,
                self.why,
                row(self.again, None),
            )
        )
        text = f"{scene.say(step.text)}\n\n{answer_check.units_note(scene)}".strip()
        say(self.text, prose(text) if text else "")
        self._explained: bool | None = None
        self._bench, self._scene, self._done = bench, scene, now.answer.done
        self._lesson = now.lesson
        if scene.lesson.project:
            bench.changed.connect(self._show_tick)

    @Slot()
    def _show_tick(self) -> None:
        """A project's task stays on show, and the learner may since have steered away from it."""
        scene, done = self._scene, self._done
        if self._bench.document.record.lesson != self._lesson:
            return  # this view is on its way out, and the experiment is another's
        lapsed = done and scene.lesson.project and not scene.reached(self._bench.experiment)
        if lapsed:
            self.doing.setText(tr("Done earlier, but it does not hold now"))
        else:
            self.doing.setText(tr("✓ Done") if done else tr("Now try it"))
        set_role(self.doing, "good" if done and not lapsed else "accent")

    @property
    def newest(self) -> QWidget:
        """The card that the learner should be looking at."""
        cards = (self.why, self.action, self.question)
        return next((card for card in cards if card and card.isVisibleTo(self)), self.title)

    def refresh(self, rules: Rules, page: str) -> None:
        now = rules.now
        assert now
        scene, step, done = now.scene, now.step, now.answer.done
        self.track.show_steps(
            navigation.steps_finished(rules.document.record, now.lesson, scene.lesson)
        )
        if self.question:
            self.question.refresh(rules)
        may_act = not now.predicting if step.checked else not now.covered
        self.action.setVisible(bool(step.do) and may_act)
        self._done = done
        self._show_tick()
        self.task.setVisible(not done or scene.lesson.project)
        self.there.setVisible(now.page not in ("", page))
        if now.page:
            self.there.setText(
                literal(tr("Back to “{title}”", title=catalogue.pages()[now.page].title()))
            )
        self.again.setVisible(step.checked and not now.predicting and not scene.lesson.project)
        self.why.setVisible(now.explained and (step.marked or bool(step.explain)))
        if now.explained and not self._explained:
            say(self.working, prose(answer_check.working(scene)) if step.marked else "")
            say(self.explanation, prose(scene.say(step.explain)))
            if self._explained is not None:
                announce(self, tr("Done. {say}", say=scene.say(step.explain)))
        self._explained = now.explained
