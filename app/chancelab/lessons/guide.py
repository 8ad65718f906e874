"""The Guided panel during a course. It keeps no progress of its own: that is in the document."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QScrollArea, QWidget

from chancelab.lessons.contents import Contents
from chancelab.lessons.enrolment import Enrolment
from chancelab.lessons.page_masks import PageMasks
from chancelab.lessons.recap_view import RecapView
from chancelab.lessons.step_view import StepView
from chancelab.page.host import PageHost
from chancelab.state.workbench import Workbench
from chancelab.widgets import keys, speech
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, replace_contents, row
from chancelab.widgets.numbers import finish_typing
from chancelab.widgets.text import set_role
from chancelab_core.course.lessons import library, navigation, recap, written_answers
from chancelab_core.course.lessons.rules import Rules
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr

View = StepView | RecapView | Contents | Enrolment


class Guide(QWidget):
    def __init__(
        self, bench: Workbench, host: PageHost, scroller: QScrollArea, save: Callable[[], bool]
    ) -> None:
        super().__init__()
        self._save = save
        self._bench, self._host, self._scroller = bench, host, scroller
        self.masks = PageMasks(host, self.begin)
        self.view: View | None = None
        self._built: object = None
        self._shown: object = None
        self._recapping = False
        self._warned = False
        """Whether the student has been told what skipping this question costs."""
        self._inside = column()
        self.setLayout(self._inside)
        self.back = Button(tr("Back"), lambda: self._turn(-1))
        self.next = Button(tr("Next"), lambda: self._turn(1))
        self.leave = Button(tr("All lessons"), self._leave, "link")
        self.leave.hint = tr(
            "Leaves the lesson and brings back your own experiment. Progress is kept."
        )
        for command, button in (("previous_step", self.back), ("next_step", self.next)):
            button.hint = tr("Also {key}", key=keys.native_name(command))
        for button in (self.leave, self.next):
            button.disable_because("")
        self.hand_in = Button(tr("Save to hand in"), self._hand_in, "link")
        self.footer = holder(
            column(row(self.back, None, self.leave, None, self.next), self.hand_in, spacing=2)
        )
        self.footer.hide()
        for command, button in (("previous_step", self.back), ("next_step", self.next)):
            QShortcut(keys.sequences(command)[0], self.footer).activated.connect(button.click)
        self._settling = QTimer(self, singleShot=True, interval=30)
        self._settling.timeout.connect(self._scroll)

    def forget_view(self) -> None:
        """Another file may be on the same step, and must not show this one's half-made answer."""
        self._built, self._recapping, self._warned = None, False, False

    def begin(self, key: str = "") -> None:
        """Open a lesson where it was left, or at its recap: the first, unless one is named."""
        key = key or next(iter(library.lessons(self._bench.document.assignment)))
        self._bench.view = "lessons"
        self._bench.move(lambda document: navigation.go(document, key))
        document = self._bench.document
        lesson = library.lessons(document.assignment)[key]
        if (
            recap.Outcome.OPEN not in recap.outcomes(document, key, lesson)
            and len(lesson.steps) > 1
        ):
            self._show_recap(True)

    def _show_recap(self, shown: bool) -> None:
        self._recapping = shown
        self.refresh()
        self.take_focus()

    def arrive(self) -> None:
        """Another step or file has taken over: turn to its page."""
        now = navigation.position(self._bench.document)
        self._host.show_page(now.page if now and now.page else self._host.key)
        self.take_focus()

    def come_forward(self) -> None:
        """A finished lesson gives way to the list."""
        if self._recapping:
            self._leave()
        else:
            self.take_focus()

    def take_focus(self) -> None:
        view, now = self.view, navigation.position(self._bench.document)
        if not isinstance(view, StepView):
            if view:
                (view.first_stop or self.next).setFocus()
        elif (
            now
            and view.question
            and not (now.compared or now.right or (now.step.marked and now.explained))
        ):
            view.question.first_stop.setFocus()
        else:
            self.next.setFocus()
            self.masks.visit()

    def refresh(self) -> None:
        document = self._bench.document
        rules = Rules(document)
        self.masks.dress(rules if document.directed else None)
        now, record = rules.now, document.record
        done = (record.answers, record.practice, record.responses)
        listed = (document.assignment, record.student, *done)
        built = now.scene if now and not self._recapping else listed
        fresh = built != self._built
        if fresh:
            self._built, self._shown, self.view = built, None, self._build(rules)
            replace_contents(self._inside, self.view)
            self.view.show()
            self._settling.stop()
            self._scroller.verticalScrollBar().setValue(0)
        shown = (now.answer if now else None, self._host.key)
        typing = bool(now and (now.step.written or now.answer.draft))
        if shown != self._shown:
            self._shown = shown
            self._show_footer(now)
            if now and isinstance(self.view, StepView):
                self.view.refresh(rules, self._host.key)
                if not fresh and not typing:
                    self._settling.start()

    def _build(self, rules: Rules) -> View:
        document = rules.document
        if rules.nameless and document.assignment:
            return Enrolment(self._bench, document.assignment)
        if rules.now is None:
            report = self._bench.report_wanted.emit
            return Contents(
                document, self.begin, self._explore, self._hand_in, self._practise, report
            )
        if self._recapping:
            return RecapView(self._bench, rules.now.lesson, self._practise)
        view = StepView(self._bench, rules.now, self.arrive, self._set_up_again)
        if view.question:
            view.question.solved.connect(self.arrive)
            view.question.moved_on.connect(self.take_focus)
        return view

    def _show_footer(self, now: navigation.Position | None) -> None:
        first = not (now and now.place) and not self._recapping
        self.back.disable_because(tr("This is the first step.") if first else "")
        self.back.setVisible(not self._recapping)  # it lists the steps, and Next needs the room
        self.next.setEnabled(now is not None)
        self.hand_in.setVisible(self._bench.document.is_hand_in)
        if now and self._recapping:
            self.next.setText(tr("Next lesson") if self._following(now) else tr("Finish"))
            owing = isinstance(self.view, RecapView) and self.view.first_stop
            set_role(self.next, "" if owing else "primary")
        elif now:
            last = now.place + 1 == len(now.scene.lesson.steps)
            words = tr("Skip") if now.predicting else tr("Finish") if last else tr("Next")
            self.next.setText(words)
            ready = now.explained and navigation.finished(now.step, now.answer)
            set_role(self.next, "primary" if ready else "")

    def _following(self, now: navigation.Position) -> str:
        keys = [*library.lessons(self._bench.document.assignment), ""]
        return keys[keys.index(now.lesson) + 1]

    def _scroll(self) -> None:
        """Once the cards have their new sizes, bring the newest wholly into view."""
        view, now = self.view, navigation.position(self._bench.document)
        if isinstance(view, StepView) and now:
            bar, room = self._scroller.verticalScrollBar(), self._scroller.viewport().height()
            top, bottom = self._span(view.newest)
            least = 0
            if view.question and (
                now.covered or now.compared
            ):  # scroll to the question, with its feedback and hint
                top, least = self._span(view.question)
            bar.setValue(max(min(top, max(bar.value(), bottom - room)), least - room))

    def _span(self, card: QWidget) -> tuple[int, int]:
        top = card.mapTo(self, QPoint()).y()
        return top, top + card.height()

    def _turn(self, steps: int) -> None:
        finish_typing()
        now = navigation.position(self._bench.document)
        if now is None or self._checks_a_draft() or (steps > 0 and self._holds_back(now)):
            return
        if self._recapping and steps > 0:
            self.begin(key) if (key := self._following(now)) else self._leave()
        elif self._recapping or now.place + steps == len(now.scene.lesson.steps):
            self._show_recap(not self._recapping)
        else:
            speech.out_of_earshot(
                self._host.page,
                self.next,
                lambda: self._bench.move(lambda d: navigation.go(d, now.lesson, now.place + steps)),
            )

    def _holds_back(self, now: navigation.Position) -> bool:
        """Once: for a model answer that would go unread, or for a skip that would cost marks."""
        question = self.view.question if isinstance(self.view, StepView) else None
        if not self._bench.document.assignment:
            unread = now.step.model_answer and now.answer.has_text and not now.compared
            if question and unread:
                question.show_model_answer()
            return bool(question and unread)
        last = now.place + 1 == len(now.scene.lesson.steps)
        if not now.predicting or now.answer.seen or last or self._warned:
            return False
        self._warned = True
        self._bench.refused.emit(
            tr(
                "Later steps may show this answer, so it scores nothing once you have gone on. "
                "Guess now, or press Skip again."
            )
        )
        return True

    def _practise(self, skills: Sequence[str] = ()) -> None:
        from chancelab.practice import open_practice

        open_practice(self.window(), self._bench, skills)

    def _set_up_again(self) -> None:
        self._bench.move(navigation.set_up_again)

    def _checks_a_draft(self) -> bool:
        view = self.view
        return isinstance(view, StepView) and bool(view.question and view.question.check_draft())

    def _leave(self) -> None:
        if self._checks_a_draft():
            return
        self._bench.view = "lessons"
        self._bench.move(navigation.leave)
        self.take_focus()

    def _explore(self) -> None:
        self._bench.show_view("page")
        self._host.tabs.setFocus()

    def _hand_in(self) -> None:
        self._checks_a_draft()
        if self._save() and (path := self._bench.path):
            answered = written_answers.progress(self._bench.document)
            saved = tr(
                "Saved, with {answered}. The one file to hand in is {path}",
                answered=answered,
                path=path,
            )
            done, count = written_answers.report_progress(self._bench.document)
            owed = counted(
                "Your report still has {count} question to answer: choose Report ▸ Write the report.",
                "Your report still has {count} questions to answer: choose Report ▸ Write the report.",
                count - done,
            )
            self._bench.said.emit(f"{saved}\n{owed}" if done < count else saved)
