"""What a lesson or an assignment does not allow, and why."""

from dataclasses import dataclass
from functools import cached_property

from chancelab_core.course.lessons import model_setup, navigation
from chancelab_core.document.assignment import HIDEABLE
from chancelab_core.document.document import Document
from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import SETTINGS, Experiment
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr

NAME_FIRST = Phrase(
    "This assignment has not been begun. Type your name in the window’s side panel first."
)
PREDICT_FIRST = Phrase("Predict first: answer the question in the panel, then try it here.")
_DATA = HIDEABLE["data"].names
_ROW_EDITOR = "tool"
"""A step that shows this part lets the learner edit the lesson's rows."""
_STEERED = ("updates", *model_setup.KINDS)


@dataclass(frozen=True)
class Rules:
    document: Document

    @cached_property
    def now(self) -> navigation.Position | None:
        return navigation.position(self.document)

    @property
    def nameless(self) -> bool:
        return self.document.assignment is not None and not self.document.record.student

    @property
    def why_held(self) -> str:
        """Why nothing at all may change just now, if that is so."""
        if self.nameless:
            return NAME_FIRST()
        return PREDICT_FIRST() if self.now and self.now.held else ""

    @property
    def is_asking(self) -> bool:
        return self.nameless or bool(self.now and self.now.predicting)

    def shown_on(self, page: str) -> tuple[str, ...]:
        """The parts that the step keeps this page to, if it does."""
        return self.now.step.show if self.now and self.now.page == page else ()

    @property
    def pace(self) -> float:
        return self.now.scene.lesson.pace if self.now else 0.0

    @cached_property
    def hidden(self) -> set[str]:
        """The parts that the assignment or the lesson hides, but for those that the step calls for."""
        controls = self.document.assignment.hidden if self.document.assignment else ()
        names = {name for control in controls for name in HIDEABLE[control].names}
        return names.union(self.now.scene.lesson.hide if self.now else ()) - self._needed

    @property
    def locks(self) -> dict[str, str]:
        """For each control that may not be used, the reason."""
        reasons: dict[str, str] = {}
        if self.now:
            if (lesson := self.now.scene.lesson).project:
                given = (name for name in lesson.defaults | lesson.start if name not in _STEERED)
                reasons |= dict.fromkeys(given, tr("The project’s brief sets this."))
            reasons |= dict.fromkeys(
                _DATA, tr("A lesson keeps its own rows. Leave it to use others.")
            )
            if not lesson.any_model:
                reasons["fit"] = tr(
                    "This lesson trains logistic regression by updates. Leave it to use another model."
                )
                reasons["repair"] = tr(
                    "A lesson keeps its model unrepaired. Leave it to try a repair."
                )
            reasons["seal"] = tr(
                "This step does not need the final test, so the seal stays closed."
            )
        if assignment := self.document.assignment:
            reasons |= dict.fromkeys(assignment.fixed, tr("Your teacher has fixed this setting."))
            reasons |= dict.fromkeys(self.hidden, tr("Your teacher has switched this off."))
        if "threshold" in reasons.keys() - self._needed:
            reasons["group_thresholds"] = reasons["threshold"]
        waiting = (self.now.step.lock or ()) if self.now and self.now.waiting else ()
        kept = {name: reason for name, reason in reasons.items() if name not in self._needed}
        return kept | dict.fromkeys(waiting, PREDICT_FIRST())

    @property
    def why_no_import(self) -> str:
        return self.why_held or next((self.locks[n] for n in _DATA if n in self.locks), "")

    @property
    def next_help(self) -> int | None:
        """The hint, then the working, then nothing more."""
        now = self.now
        if now is None or (now.predicting and "hints" in self.hidden):
            return None
        offered = ((navigation.HINT, now.step.hint), (navigation.WORKING, now.step.marked))
        return next((level for level, there in offered if there and level > now.answer.shown), None)

    def check_change(self, after: Experiment) -> None:
        if self.why_held:
            raise InputError(self.why_held)
        before = self.document.experiment
        drawn = after.data.truth and not after.data.unedited
        may_redraw = drawn and not all(name in self.locks for name in _DATA)
        shown = self.now.step.show if self.now else ()
        may_edit = _ROW_EDITOR in shown and after.data.as_given is before.data.as_given
        if after.data is not before.data and not (may_redraw or may_edit) and self.why_no_import:
            raise InputError(self.why_no_import)
        if repair.in_use(after) and not repair.in_use(before) and "repair" in self.locks:
            raise InputError(self.locks["repair"])
        by_updates = [not (one.is_fitted or one.model.why_no_updates) for one in (before, after)]
        if by_updates == [True, False] and "fit" in self.locks:
            raise InputError(self.locks["fit"])
        for name, reason in self.locks.items():
            if (one := SETTINGS.get(name)) and after.get(one) != before.get(one):
                raise InputError(reason)

    def check_note(self, after: Document) -> None:
        """The same for what undo cannot reach."""
        if self.nameless:
            raise InputError(NAME_FIRST())
        if self.document.assignment and after.record.student != self.document.record.student:
            raise InputError(
                tr("The name on an assignment cannot be changed: its rows depend on it.")
            )
        opened = after.record.openings.keys() != self.document.record.openings.keys()
        if opened and (reason := self.why_held or self.locks.get("seal")):
            raise InputError(reason)

    @cached_property
    def _needed(self) -> set[str]:
        """In a project a control stays in hand once it has been introduced."""
        if self.now is None:
            return set()
        lesson = self.now.scene.lesson
        steps = lesson.steps[: self.now.place + 1] if lesson.project else [self.now.step]
        return {name for step in steps for name in step.needs}
