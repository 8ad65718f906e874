"""Give back: what is still to do, the gradebook, and a page for each student."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal, Slot

from chancelab.teaching.marking import uploading
from chancelab.teaching.marking.preview import Preview
from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import POINTS, View, long_choice, points_text
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.layout import column, holder, row, scrolling
from chancelab.widgets.numbers import NumberField
from chancelab.widgets.text import Text, set_role
from chancelab_core.course.classroom.returning import feedback, gradebook
from chancelab_core.course.classroom.returning.readiness import Readiness, readiness
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr


class GiveBack(View):
    stage_wanted = Signal(int)

    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self._ready: Readiness | None = None
        self._saved: dict[Button, MarkedClass] = {}
        self.open_points, self.notes = Text(), Text("", "muted")
        self.to_collect = Button(tr("Go to Collect"), lambda: self.stage_wanted.emit(0), "link")
        self.to_score = Button(tr("Go to Score"), lambda: self.stage_wanted.emit(1), "link")
        self.grade_column = long_choice(tr("Column"))
        self.grade_column.chosen.connect(self._set_column)
        self.maximum = NumberField(POINTS, empty="–")
        self.maximum.setAccessibleName(tr("Out of"))
        self.maximum.entered.connect(self._set_maximum)
        self.maximum.refused.connect(marking.refused)
        self._options = holder(row((self.grade_column, 1), Labelled(tr("Out of"), self.maximum)))
        self.save_grades = Button(tr("Save the gradebook…"), self._save_grades)
        self.save_pages = Button(tr("Save the pages…"), self._save_pages)
        self.about_grades, self.about_pages = Text(), Text()
        self.upload_grades, self.upload_pages = Text("", "muted"), Text("", "muted")
        links = holder(row(self.to_collect, self.to_score, spacing=12))
        cards = column(
            Card(tr("Before you upload"), self.open_points, self.notes, corner=links),
            Card(
                tr("The gradebook"),
                *(self.about_grades, self._options, self.upload_grades),
                corner=self.save_grades,
            ),
            Card(
                tr("A page for each student"),
                *(self.about_pages, self.upload_pages),
                corner=self.save_pages,
            ),
            None,
        )
        self.preview = Preview(marking)
        self.setLayout(row((scrolling(holder(cards)), 1), (self.preview, 1)))

    def enter(self) -> None:
        self.refresh()
        (self.save_grades if self.save_grades.isEnabled() else self.save_pages).setFocus()

    def refresh(self) -> None:
        marked = self.marking.marked
        cancelled = tr("Cancelled. Come back to this stage to try again.")
        ready = self.work_out(lambda _: readiness(marked)) or Readiness(why_no_grades=cancelled)
        self._ready, grades = ready, ready.grades
        said = [*ready.unsettled, *ready.unscored, *ready.flagged]
        fine = tr("Everything is settled and scored.") if grades else ready.why_no_grades
        self.open_points.setText("\n".join(said) or fine)
        set_role(self.open_points, "good" if grades and not said else "bad")
        self.notes.setText("\n".join(ready.notes))
        self.notes.setVisible(bool(ready.notes))
        self.to_collect.setVisible(bool(ready.unsettled or ready.flagged) or not marked.roll)
        self.to_score.setVisible(bool(ready.unscored))
        self.save_grades.disable_because(ready.why_no_grades)
        self.about_grades.setText(_described(grades) if grades else ready.why_no_grades)
        self._show_options(marked, grades)
        pages = sum(student.sent_something for student in marked.students)
        self.save_pages.disable_because("" if pages else tr("Nobody has handed in."))
        self.about_pages.setText(
            counted(
                "{count} page, with the answers, the keys, your comments and what to practise.",
                "{count} pages, with the answers, the keys, your comments and what to practise.",
                pages,
            )
        )
        self.upload_grades.setText(uploading.of_grades(marked) if grades else "")
        self.upload_pages.setText(uploading.of_pages(marked))
        self.preview.refresh()
        self._advise()

    def _show_options(self, marked: MarkedClass, grades: gradebook.Gradebook | None) -> None:
        roll = marked.roll
        self._options.setVisible(bool(roll and roll.layout.grade_column is None))
        if roll:
            named = {h: tr("Fill in “{heading}”", heading=h) for h in gradebook.columns(roll)}
            self.grade_column.offer({"": tr("Let the lab find the column"), **named})
            self.grade_column.show_value(marked.work.grade_column)
            self.maximum.show_value(grades.maximum if grades else marked.work.maximum)
            self.maximum.setEnabled(not (grades and grades.maximum_is_stated))

    def _advise(self) -> None:
        steps = {
            self.save_grades: tr("Save the gradebook, and then upload it."),
            self.save_pages: tr("Save the pages, and then give them back."),
        }
        marked = self.marking.marked
        left = [one for one in steps if one.isEnabled() and self._saved.get(one) is not marked]
        ready, first = self._ready or Readiness(), ""
        if ready.unsettled:
            first = tr("Go to Collect first: a hand-in that is not matched gets no grade.")
        elif ready.unscored:
            first = tr("Go to Score first: a student whose work waits for you gets no grade.")
        for button in steps:
            set_role(button, "primary" if button in left[:1] and not first else "")
        then = steps[left[0]] if left else tr("Upload what you saved, and you are done.")
        self.advised.emit(first or then)

    @Slot(object)
    def _set_column(self, heading: str) -> None:
        self.marking.decide(lambda marked: marked.with_work(grade_column=heading))

    @Slot(object)
    def _set_maximum(self, maximum: float | None) -> None:
        self.marking.decide(lambda marked: marked.with_work(maximum=maximum or None))

    def _save_grades(self) -> None:
        if grades := self._ready and self._ready.grades:
            self._note(
                self.save_grades,
                self.marking.save_file(
                    tr("Save the gradebook"),
                    tr("CSV (*.csv)"),
                    Path("grades.csv"),
                    grades.recognises,
                    lambda path, _: grades.write(path),
                ),
            )

    def _save_pages(self) -> None:
        title, kinds = tr("Save the students’ pages"), tr("Zip files (*.zip)")
        write = partial(feedback.write, self.marking.marked)
        path = self.marking.save_file(
            title, kinds, Path("feedback.zip"), feedback.recognises, write
        )
        self._note(self.save_pages, path)

    def _note(self, button: Button, path: Path | None) -> None:
        if path:
            self._saved[button] = self.marking.marked
            self._advise()
            about = self.about_grades if button is self.save_grades else self.about_pages
            about.setText(tr("✓ Saved {name} in {folder}.", name=path.name, folder=path.parent))


def _described(grades: gradebook.Gradebook) -> str:
    return counted(
        "{count} grade, out of {most}, in the column “{heading}”.",
        "{count} grades, out of {most}, in the column “{heading}”.",
        len(grades.grades),
        most=points_text(grades.maximum),
        heading=grades.heading,
    )
