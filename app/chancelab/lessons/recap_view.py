"""The end of a lesson: what was right first time, with help, or missed, and what to do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from chancelab.lessons.tile import Tile
from chancelab.lessons.words import Glossed
from chancelab.state.workbench import Workbench
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.narrator import Narrator
from chancelab.widgets.text import Text
from chancelab.wording import debrief_words
from chancelab_core.course.lessons import library, navigation, recap
from chancelab_core.course.lessons.recap import Outcome
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import Phrase, tr

_SHOWN = {
    Outcome.FIRST_TIME: ("✓", Phrase("first time")),
    Outcome.MADE_GOOD: ("✓", Phrase("practised")),
    Outcome.DONE: ("✓", Phrase("done")),
    Outcome.HELPED: ("~", Phrase("with help")),
    Outcome.MISSED: ("✗", Phrase("missed")),
    Outcome.OPEN: ("–", Phrase("skipped")),
}
_LATER = Phrase("after a skip")


class RecapView(QWidget):
    def __init__(self, bench: Workbench, key: str, practise: Callable[[list[str]], object]) -> None:
        super().__init__()
        self._bench, self._key, document = bench, key, bench.document
        lesson = library.lessons(document.assignment)[key]
        went = list(zip(lesson.steps, recap.outcomes(document, key, lesson), strict=True))
        marked = [outcome for step, outcome in went if step.marked]
        score = counted(
            "{right} of {count} question right first time",
            "{right} of {count} questions right first time",
            len(marked),
            right=marked.count(Outcome.FIRST_TIME),
        )
        self.score = Text(score if marked and not lesson.project else "", "accent")
        finished = all(outcome is not Outcome.OPEN for _, outcome in went)
        heading = tr("Lesson finished") if finished else tr("Some steps are left")
        ended = (one for one in library.courses() if one.lessons[-1] == key)
        if finished and not document.assignment and (course := next(ended, None)):
            heading = tr("Well done! That ends “{course}”.", course=course.title)
        self.tiles = []
        for place, (step, outcome) in enumerate(went):
            if step.ask or step.checked:
                badge, words = _SHOWN[outcome]
                if outcome is Outcome.HELPED and document.record.answer(key, step).seen:
                    words = _LATER
                tile = Tile(badge, step.title(), words(), outcome.earns_tick)
                tile.setAccessibleName(f"{step.title()}: {words()}")
                tile.clicked.connect(partial(self._revisit, place))
                self.tiles.append(tile)
        owed = (
            s.skill
            for s, one in went
            if one in (Outcome.HELPED, Outcome.MISSED) and s.skill in SKILLS
        )
        missed = list(dict.fromkeys(owed))
        skills = missed or list(
            dict.fromkeys(step.skill for step in lesson.steps if step.skill in SKILLS)
        )
        self.practise = Button(
            tr("Try those again, with new numbers") if missed else tr("Practise with new numbers"),
            lambda: practise(skills),
            "primary" if missed and not lesson.project else "",
        )
        self.afresh = Button(tr("Do this lesson again"), self._start_afresh, "link")
        self.first_stop: QWidget | None = self.practise if missed else None
        result: list[QWidget] = []
        if lesson.project:
            rule, _, tested = debrief_words.decision(document)
            self.report = self.first_stop = Button(
                tr("Write the report"), bench.report_wanted.emit, "primary"
            )
            result = [Text(f"{rule}\n\n{tested}", "well"), self.report]
        self.setLayout(
            column(
                column(Text(lesson.title(), "small"), Text(heading, "heading"), spacing=2),
                Glossed(tr(lesson.summary), role="body"),
                *result,
                self.score,
                column(*self.tiles, spacing=3),
                self.practise,
                row(self.afresh, None),
            )
        )
        Narrator(self)
        self.score.setVisible(bool(self.score.text()))
        self.practise.setVisible(bool(missed if lesson.project else skills))
        self.afresh.setVisible(not document.assignment and bool(marked))

    def _revisit(self, place: int, *_: object) -> None:
        self._bench.move(lambda document: navigation.go(document, self._key, place))

    def _start_afresh(self) -> None:
        self._bench.move(lambda document: navigation.start_afresh(document, self._key))
