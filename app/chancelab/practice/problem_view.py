"""One problem at a time. What has happened to it is kept in the learner's record, not here."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from chancelab.practice import exhibit
from chancelab.practice.pips import Pips, streak_words
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.answer_field import AnswerField
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, row, scrolling
from chancelab.widgets.prose import announce, prose, say
from chancelab.widgets.text import Text, glyph, joined, set_role
from chancelab_core.course.practice import judging, progress
from chancelab_core.course.practice.dealing import deal
from chancelab_core.course.practice.problem import Problem
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.document.practice_record import Attempt
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


def _text(size: int, role: str = "", bold: bool = False) -> Text:
    text = Text(role=role)
    text.setFont(theme.font(size, bold))
    return text


class ProblemView(QWidget):
    progressed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self.skill = bench, ""
        self.back = Button(tr("‹ All skills"), role="link")
        self.title, self.streak, self.pips = Text(role="title"), Text(wrap=False), Pips()
        self.given, self.exhibit, self.ask = _text(17), _text(17), _text(19, bold=True)
        self.field = AnswerField("")
        self.field.setFont(theme.font(18))
        self.check = Button(tr("Check"), self._check, "primary")
        self.onward = Button("", role="primary")
        for button in (self.check, self.onward):
            button.setMinimumSize(theme.px(130), self.field.sizeHint().height())
        self.precision, self.feedback, self.helping = (
            Text(role="muted"),
            _text(16),
            _text(16, "well"),
        )
        self.help = Button("", self._help, "link")
        self.another = Button(tr("Another like this"), lambda: self.present(self.skill), "link")
        card = Box(
            self.given,
            self.exhibit,
            self.ask,
            column(row((self.field, 1), self.check, self.onward), self.precision, spacing=4),
            self.feedback,
            self.helping,
            row(self.help, None, self.another),
            None,
            least_width=420,
            spacing=theme.px(12),
        )
        card.setContentsMargins(theme.px(60), theme.px(12), theme.px(60), 0)
        self._scroll = scrolling(holder(column(card)))
        head = row(self.back, (self.title, 1), self.streak, self.pips, spacing=14)
        self.setLayout(column(head, (self._scroll, 1), margin=16))
        self._working_wanted = False
        self.among: Sequence[str] = ()
        """The skills of a short round, which asks one question of each in place of a streak."""

    @property
    def problem(self) -> Problem:
        practice = self._bench.document.record.practice
        return deal(self.skill, practice.seed or 0, practice.of(self.skill).number)

    @property
    def attempt(self) -> Attempt:
        return self._bench.document.record.practice.of(self.skill).attempt

    @property
    def main_button(self) -> Button:
        """What Enter presses."""
        return self.onward if self.attempt.finished else self.check

    def present(self, skill: str) -> None:
        """The skill's unfinished problem, or else its next."""
        self.skill, self._working_wanted = skill, False
        self._bench.note(partial(progress.begin, skill=skill))
        problem = self.problem
        given, ask, spoken = (
            problem.say(*problem.given),
            problem.say(problem.ask),
            exhibit.spoken(problem),
        )
        self.title.setText(SKILLS[skill].title())
        self.given.setText(prose(problem.say(*problem.given, between="\n\n")))
        say(self.exhibit, exhibit.shown(problem))
        self.exhibit.setAccessibleName(spoken)
        self.ask.setText(prose(ask))
        self.precision.setText(judging.precision(problem))
        self.field.setAccessibleName(tr("Your answer to: {asked}", asked=ask))
        self.field.setText(self.attempt.latest)
        self._refresh()
        self._scroll.verticalScrollBar().setValue(0)
        announce(self, "\n".join(filter(None, (given, spoken, ask, self.precision.text()))))

    def _refresh(self) -> None:
        attempt, problem = self.attempt, self.problem
        streak = progress.streak(self._bench.document.record, self.skill)
        if self.among:
            place, count = self.among.index(self.skill) + 1, len(self.among)
            self.streak.setText(tr("Question {place} of {count}", place=place, count=count))
        else:
            self.streak.setText(streak_words(streak))
        self.pips.setVisible(not self.among)
        set_role(self.streak, "good" if streak >= progress.MASTERY and not self.among else "muted")
        self.pips.show_streak(streak)
        self.field.setReadOnly(attempt.finished)
        self.field.setFocus()
        if attempt.finished:
            self.field.deselect()
        else:
            self.field.selectAll()
        self.check.setVisible(not attempt.finished)
        self.precision.setVisible(not attempt.finished)
        self.onward.setVisible(attempt.finished)
        mark, remark = self._verdict()
        coloured = glyph(mark, "good" if attempt.solved else "bad")
        say(self.feedback, joined([coloured, prose(remark)], " ") if mark else "")
        say(self.helping, prose(self._help_given(problem)))
        self.help.setVisible(attempt.shown != "working" and not self._working_wanted)
        hint_next = attempt.shown == "nothing" and not attempt.solved
        self.help.setText(tr("Give me a hint") if hint_next else tr("Show the working"))
        self.progressed.emit()

    def _verdict(self) -> tuple[str, str]:
        attempt, streak = self.attempt, progress.streak(self._bench.document.record, self.skill)
        if not attempt.latest:
            return "", ""
        if attempt.shown == "working":
            return tr("✗ You said {text}.", text=attempt.latest), ""
        if not attempt.solved:
            with suppress(InputError):  # it may have been saved in another language
                return tr("✗ Not yet."), judging.judge(self.problem, attempt.latest).feedback
            return tr("✗ Not yet."), ""
        if not attempt.unaided:
            return tr("✓ Right."), tr("Now try a new one, first time and with no help.")
        return tr("✓ Right."), tr(
            "You have mastered this skill!"
        ) if streak == progress.MASTERY else ""

    def _help_given(self, problem: Problem) -> str:
        if self.attempt.shown == "working" or self._working_wanted:
            return problem.say(*problem.working, between="\n")
        return problem.say(problem.hint) if self.attempt.shown == "hint" else ""

    def _check(self) -> None:
        text = self.field.text().strip()
        try:
            right = judging.judge(self.problem, text).right
        except InputError as error:
            say(self.feedback, glyph(str(error), "bad"))
            self.field.setFocus()
            self._tell(self.feedback, str(error))
            return
        self._bench.note(partial(progress.record_answer, skill=self.skill, text=text, right=right))
        self._refresh()
        self._tell(self.feedback, " ".join(filter(None, (*self._verdict(), self.streak.text()))))

    def _help(self) -> None:
        self._working_wanted = self.attempt.solved
        self._bench.note(partial(progress.record_help, skill=self.skill))
        self._refresh()
        self._tell(self.helping, self._help_given(self.problem))

    def _tell(self, label: Text, words: str) -> None:
        """Speak it, and bring it into view once the layout has made room for it."""
        announce(self, words)
        QTimer.singleShot(
            30, self, lambda: self._scroll.ensureWidgetVisible(label, 0, theme.px(40))
        )
