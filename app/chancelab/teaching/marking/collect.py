"""Collect: the files, and whatever in them the teacher should settle or know."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Slot
from PySide6.QtGui import QKeyEvent

from chancelab.teaching.marking.sources import Sources
from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import View, aside, digit_in, lines, long_choice, reader
from chancelab.widgets.cards import Box, Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, holder, replace_contents, row
from chancelab.widgets.text import Text, joined, markup, tip
from chancelab.wording import phrases
from chancelab_core.course.classroom.collecting.class_list import Person
from chancelab_core.course.classroom.markbook import Script
from chancelab_core.course.classroom.scoring.matching import Parcel
from chancelab_core.course.classroom.scoring.to_check import KINDS, Check, to_check
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.translation import tr

_MOST_OPTIONS = 9


class Collect(View):
    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self.sources = Sources(marking)
        self._checks: list[Check] = []
        self._place = 0
        self._of: object = None
        self.grid = Grid(tr("What to look at"), choosable=True)
        self.grid.chosen.connect(self._show)
        self.grid.installEventFilter(self)
        self.summary = Card("", (self.grid, 1))
        self.about = reader(tr("What was found"))
        self.options: list[Button] = []
        self._options = column(spacing=4)
        self.others = long_choice(tr("Someone else in the class list"))
        self.others.setPlaceholderText(tr("Someone else in the class list…"))
        self.others.chosen.connect(self._match_other)
        self._detail = Box((self.about, 1), self._options, self.others, least_width=260, spacing=4)
        self._found = holder(row((self.summary, 3), (self._detail, 2)))
        self._empty = Text(tr("You can also drop the files anywhere on this window."), "lead")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        name = phrases.short(marking.last.given_out.name, 40) if marking.last else ""
        self.resume = Button(tr("Go on marking “{name}”", name=name), marking.resume)
        offer = row(None, self.resume, None)
        self.setLayout(column(self.sources, offer, (self._found, 1), (self._empty, 1)))

    def enter(self) -> None:
        self.refresh()
        (self.sources.wanted or self.grid).setFocus()

    def refresh(self) -> None:
        marked = self.marking.result
        stale = bool(marked and marked.students is not self._of)
        if marked and stale:  # first, since laying out is slow beside a busy thread
            checks = self.work_out(lambda _: to_check(marked))
            self._of, self._checks = None if checks is None else marked.students, checks or []
        self.sources.refresh()
        self._found.setVisible(bool(marked))
        self._empty.setVisible(not marked)
        self.resume.setVisible(bool(self.marking.last and not self.marking.assignment))
        if stale:
            self._list()
        self.advised.emit(self._advice())

    def _list(self) -> None:
        marked, checks = self.marking.marked, self._checks
        sent = len(marked.students) - len(marked.missing)
        self.summary.title.setText(
            counted("{count} student has handed in", "{count} students have handed in", sent)
        )
        counts = {title(): sum(one.kind == kind for one in checks) for kind, title in KINDS.items()}
        said = [tr("{what}: {n}", what=what, n=grouped(n)) for what, n in counts.items() if n]
        self.summary.say(" · ".join(said) or tr("There is nothing to look at."))
        self.grid.show_lazily(
            [tr("Student or file"), tr("What to look at")],
            len(checks),
            lambda at: [
                cell(checks[at].name, left=True),
                cell(KINDS[checks[at].kind](), left=True, strong=checks[at].kind == "doubtful"),
            ],
        )
        self._detail.setVisible(bool(checks))
        self.options = []
        if checks:
            place = 0 if checks[0].kind == "doubtful" else min(self._place, len(checks) - 1)
            self.grid.show_choice(place)
            self._show(place)
            self.grid.setFocus()

    def _advice(self) -> str:
        marking = self.marking
        if not marking.assignment:
            return tr("First choose the assignment that you gave out.")
        if not marking.result:
            return tr("Now choose the hand-ins: a zip, or a folder.")
        if not marking.result.book.scripts:
            return tr("No hand-in of this assignment is there. Choose another zip or folder.")
        if not marking.listed:
            return tr("Choose a class list, to see who is missing and to fill in your gradebook.")
        if doubts := len(marking.result.doubts):
            return counted(
                "{count} hand-in is not matched. Click a name, or press its number.",
                "{count} hand-ins are not matched. Click a name, or press its number.",
                doubts,
            )
        return tr(
            "Go on to Score. For late work, download all the hand-ins again: your marking is kept."
        )

    @Slot(int)
    def _show(self, place: int) -> None:
        self._place, check, marked = place, self._checks[place], self.marking.marked
        details = joined([aside(text) for text in check.details], "")
        self.about.setHtml(markup("<b>{}</b><br>{}{}", check.name, lines(check.text), details))
        offers: list[tuple[str, bool, Callable[[], None]]] = []
        if parcel := check.parcel:
            people = marked.candidates(parcel)[: _MOST_OPTIONS - 1]
            offers = [
                (_named(p), p == parcel.person, partial(self._match, parcel, p)) for p in people
            ]
            outside = not parcel.person and not parcel.doubtful
            offers.append((tr("Not in this class"), outside, partial(self._match, parcel, None)))
            assert marked.roll
            self.others.offer({person: _named(person) for person in marked.roll.people})
            self.others.show_value(None)
        elif check.kind == "several_files" and (student := check.student):
            offers = [
                (_described(one), one is student.script, partial(self._choose, check, one))
                for one in student.scripts
            ]
        self.others.setVisible(bool(check.parcel))
        self.options = []
        for number, (text, chosen, act) in enumerate(offers, 1):
            button = Button(f"{number}   {phrases.short(text, 44)}", act, "option")
            button.setToolTip(tip(text))
            button.setStyleSheet("text-align: left")
            button.setCheckable(True)
            button.setChecked(chosen)
            self.options.append(button)
        replace_contents(self._options, *self.options)

    def _match(self, parcel: Parcel, person: Person | None) -> None:
        self.marking.regroup(lambda marked: marked.with_match(parcel, person))

    @Slot(object)
    def _match_other(self, person: Person) -> None:
        if parcel := self._checks[self._place].parcel:
            self._match(parcel, person)

    def _choose(self, check: Check, script: Script) -> None:
        if student := check.student:
            self.marking.regroup(lambda marked: marked.with_choice(student, script))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if (digit := digit_in(event)) and digit <= len(self.options):
                self.options[digit - 1].click()
            return event.text().isdecimal()
        return False


def _named(person: Person) -> str:
    return " · ".join([person.name, *person.codes[:1]])


def _described(script: Script) -> str:
    file = script.file.rpartition("/")[2]
    file = file if len(file) < 30 else f"…{file[-28:]}"
    return counted(
        "{count} answer: {file}", "{count} answers: {file}", len(script.stamps), file=file
    )
