"""The list of lessons, with how far each has got."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from chancelab.lessons.earlier_answers import EarlierAnswers
from chancelab.lessons.tile import Tile
from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text
from chancelab_core.course.classroom import set_work
from chancelab_core.course.lessons import library, recap, written_answers
from chancelab_core.course.practice import progress
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Record
from chancelab_core.support.translation import tr


class Contents(QWidget):
    def __init__(
        self,
        document: Document,
        begin: Callable[[str], object],
        explore: Callable[[], object],
        hand_in: Callable[[], object],
        practise: Callable[..., object],
        report: Callable[[], object],
    ) -> None:
        super().__init__()
        assignment, record = document.assignment, document.record
        lessons = library.lessons(assignment)
        headings = {} if assignment else {one.lessons[0]: one.title() for one in library.courses()}
        self.tiles: dict[str, Tile] = {}
        listed: list[QWidget] = []
        unfinished = []
        for number, (key, lesson) in enumerate(lessons.items(), 1):
            went = recap.outcomes(document, key, lesson)
            ticked = all(one.earns_tick for one in went)
            note = (
                _standing(went)
                if key in record.places
                else tr("{minutes} min", minutes=lesson.minutes)
            )
            tile = Tile("✓" if ticked else str(number), lesson.title(), note, ticked)
            tile.setAccessibleName(
                tr("Lesson {number}: {title}", number=number, title=lesson.title)
            )
            tile.clicked.connect(partial(_call, begin, key))
            self.tiles[key] = tile
            if key in headings:
                listed.append(heading := Text(headings[key], "accent"))
                heading.setContentsMargins(0, theme.px(6), 0, 2)
            listed.append(tile)
            unfinished += [tile] if recap.Outcome.OPEN in went else []
        self.report = _report_tile(document)
        if self.report:
            self.report.clicked.connect(lambda: report())
            listed.append(self.report)
            done, count = written_answers.report_progress(document)
            unfinished += [self.report] if done < count else []
        self.skills = {skill: _skill_tile(record, skill) for skill in set_work.skills(assignment)}
        if assignment and self.skills:
            done, count = set_work.mastered(assignment, record)
            words = tr("Practice: {done} of {count} mastered", done=done, count=count)
            self.practice_heading = Text(words, "accent")
            self.practice_heading.setContentsMargins(0, theme.px(6), 0, 2)
            listed += [self.practice_heading, *self.skills.values()]
        for skill, tile in self.skills.items():
            tile.clicked.connect(partial(_call, practise, [skill]))
            unfinished += [] if progress.is_mastered(record, skill) else [tile]
        self.explore = Button(tr("Explore freely"), explore)
        self.practise = Button(tr("Practise"), practise)
        self.practise.hint = tr("Questions with new numbers, and what you have mastered")
        self.practise.disable_because("")
        self.hand_in = Button(tr("Save to hand in"), hand_in, "primary")
        earlier = [one for one in record.earlier if one.answer.has_text]
        self.earlier = Button(
            tr("Your answers to earlier lessons…"),
            lambda: EarlierAnswers(self, earlier).show(),
            "link",
        )
        self.first_stop: QWidget = unfinished[0] if unfinished else self.explore
        self.title = Text(assignment.title if assignment else tr("Lessons"), "heading")
        self.note = Text(
            f"{record.student}: {written_answers.progress(document)}"
            if assignment
            else tr("Each builds on those before it. A tick means right without help."),
            "muted",
        )
        told = [Text(assignment.instructions)] if assignment and assignment.instructions else []
        self.setLayout(
            column(
                column(self.title, self.note, spacing=2),
                *told,
                Bar(self.hand_in, self.practise, self.explore, gap=6),
                column(*listed, spacing=3),
                row(self.earlier, None),
            )
        )
        self.hand_in.setVisible(assignment is not None)
        self.earlier.setVisible(bool(earlier))


def _report_tile(document: Document) -> Tile | None:
    done, count = written_answers.report_progress(document)
    if not count:
        return None
    note = tr("{done} of {count} written", done=done, count=count)
    tile = Tile("✓" if done == count else "•", tr("Report"), note, done == count)
    tile.setAccessibleName(tr("Write the report"))
    return tile


def _skill_tile(record: Record, skill: str) -> Tile:
    done, title = progress.is_mastered(record, skill), SKILLS[skill].title()
    run = min(progress.streak(record, skill), progress.MASTERY)
    note = tr("{run} of {count} in a row", run=run, count=progress.MASTERY)
    tile = Tile("✓" if done else "•", title, note, done)
    tile.setAccessibleName(tr("Practise: {title}", title=title))
    return tile


def _standing(went: list[recap.Outcome]) -> str:
    finished = sum(one is not recap.Outcome.OPEN for one in went)
    owed = finished - sum(one.earns_tick for one in went)
    if owed and finished == len(went):
        return tr("{count} to practise", count=owed)
    return tr("{finished} of {count}", finished=finished, count=len(went))


def _call(action: Callable[..., object], wanted: object, *_: object) -> None:
    action(wanted)
