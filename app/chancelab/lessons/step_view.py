"""One step in the panel: a few sentences, then predict, do and explain."""

from collections.abc import Callable

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QWidget

from chancelab.lessons.question import QuestionCard
from chancelab.lessons.track import Track
from chancelab.lessons.words import Glossed, NewWords
from chancelab.page import catalogue
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.narrator import Narrator
from chancelab.widgets.prose import announce, prose, say
from chancelab.widgets.text import Text, literal, set_role
from chancelab_core.course.lessons import answer_check, glossary, navigation, recap
from chancelab_core.course.lessons.rules import Rules
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.support.translation import tr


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
        self.where = Text(
            tr(
                "{lesson} · {place} of {steps}",
                lesson=scene.lesson.title(),
                place=now.place + 1,
                steps=len(scene.lesson.steps),
            ),
            "small",
        )
        self.track = Track(now.place)
        text = f"{scene.say(step.text)}\n\n{answer_check.units_note(scene)}".strip()
        self.title, self.text = Text(step.title(), "heading"), Glossed(text, step.teaches, "body")
        later = [key for key in step.teaches if _comes_at_the_end(scene, key)]
        self.words = NewWords(key for key in step.teaches if key not in later)
        self.question = QuestionCard(bench, scene) if step.ask else None
        self.doing, self.task = Text(role="accent"), Text(prose(scene.say(step.do)))
        self.there = Button("", go_there, "link")
        self.again = Button(tr("Set the step up again"), again, "link")
        self.again.hint = tr("Puts the experiment back as this step began. Your answer stays.")
        self.again.disable_because("")
        self.status, self.nudge, self.hint = (
            Text(role="title"),
            Text(role="word"),
            Text(role="well"),
        )
        self.help = Button(tr("Give me a hint"), self._help, "link")
        lines = (self.doing, self.task, self.status, self.nudge, self.hint, row(self.help, None))
        self.action = Box(*lines, least_width=200, spacing=6)
        self.working, self.explanation = Text(role="well"), Text()
        self.why = Box(
            Text(tr("Why"), "accent"),
            self.working,
            self.explanation,
            NewWords(later),
            least_width=200,
            spacing=6,
        )
        asked = [self.question] if self.question else []
        cards = [self.action, *asked] if step.written else [*asked, self.action]
        self.setLayout(
            column(
                column(self.where, self.track, spacing=5),
                self.title,
                self.text,
                self.words,
                row(self.there, None),
                *cards,
                self.why,
                row(self.again, None),
            )
        )
        Narrator(self)
        self._explained: bool | None = None
        self._bench, self._scene, self._done = bench, scene, now.answer.done
        self._lesson, self._nudged = now.lesson, ""
        if scene.lesson.project or step.until or step.status:
            bench.changed.connect(self._show_progress)

    @Slot()
    def _show_progress(self) -> None:
        """A project's task stays on show, and the learner may since have steered away from it."""
        scene, done, live = self._scene, self._done, self._bench.experiment
        now = navigation.position(self._bench.document)
        if not now or now.step is not scene.step:
            return  # this view is on its way out, and the experiment is another's
        lapsed = done and scene.lesson.project and not scene.reached(live)
        if lapsed:
            self.doing.setText(tr("Done earlier, but it does not hold now"))
        else:
            todo = tr("Your goal") if scene.step.until else tr("Now try it")
            self.doing.setText(tr("✓ Done") if done else todo)
        set_role(self.doing, "good" if done and not lapsed else "accent")
        status = "" if now.covered and now.step.cover else scene.say(scene.step.status, live)
        say(self.status, prose(status) if status else "")
        nudge = scene.nudge(live) if (lapsed or not done) and live != scene.start else ""
        say(self.nudge, prose(nudge) if nudge else "")
        if nudge and not self._nudged and self.action.isVisible():
            announce(self, nudge)
        self._nudged = nudge

    def _help(self) -> None:
        self._bench.note(lambda document: navigation.record_help(document, navigation.HINT))
        announce(self, self._scene.say(self._scene.step.hint))

    @property
    def newest(self) -> QWidget:
        """The card that the learner should be looking at."""
        cards = (self.why, self.action, self.question)
        return next((card for card in cards if card and card.isVisibleTo(self)), self.title)

    def refresh(self, rules: Rules, page: str) -> None:
        now = rules.now
        assert now
        scene, step, done = now.scene, now.step, now.answer.done
        self.track.show_steps(recap.outcomes(rules.document, now.lesson, scene.lesson))
        if self.question:
            self.question.refresh(rules)
        may_act = not now.waiting if step.checked else not now.covered
        self.action.setVisible(bool(step.do) and may_act)
        self._done = done
        self._show_progress()
        hint = "" if step.ask or done else scene.say(step.hint)
        say(self.hint, prose(hint) if hint and now.answer.shown else "")
        self.help.setVisible(bool(hint) and not now.answer.shown and "hints" not in rules.hidden)
        self.task.setVisible(not done or scene.lesson.project)
        self.there.setVisible(now.page not in ("", page))
        if now.page:
            self.there.setText(
                literal(tr("Back to “{title}”", title=catalogue.pages()[now.page].title()))
            )
        self.again.setVisible(step.checked and not now.waiting and not scene.lesson.project)
        self.why.setVisible(
            now.explained and (step.marked or bool(step.explain)) and not step.model_answer
        )
        if now.explained and not self._explained:
            worked = step.marked and not now.works_first
            say(self.working, prose(answer_check.working(scene)) if worked else "")
            say(self.explanation, prose(scene.say(step.explain)))
        self._explained = now.explained


def _comes_at_the_end(scene: StepScene, key: str) -> bool:
    """A word that only the explanation uses is kept until then."""
    step, term = scene.step, glossary.terms().get(key)
    early = (step.text, step.ask, step.do, *(one.text for one in step.choices))
    before = " ".join([step.title(), *map(scene.say, early)])
    return bool(term and term.found_in(scene.say(step.explain)) and not term.found_in(before))
