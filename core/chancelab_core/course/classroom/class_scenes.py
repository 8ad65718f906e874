"""The scenes of a whole class, without setting up again what students or steps have in common.

A step's settings are mostly the same for every student, and one student's rows and model serve many steps.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from chancelab_core.course.answers import Value
from chancelab_core.course.classroom import enrolling
from chancelab_core.course.lessons import placeholders, step_setup, written_answers
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.lesson import State
from chancelab_core.experiment.experiment import SETTINGS, Experiment
from chancelab_core.experiment.settings import Settings


@dataclass(frozen=True, eq=False)
class _Borrowed(StepScene):
    settings_from: StepScene
    start_from: StepScene
    end_from: StepScene | None

    @cached_property
    def start(self) -> Experiment:
        return _joined(self.start_from.start, self.settings_from.start)

    @cached_property
    def end(self) -> Experiment:
        rows = self.end_from.end if self.end_from else self.start_from.start
        return _joined(rows, self.settings_from.end)


@dataclass(frozen=True, eq=False)
class _Keyed(StepScene):
    known: Value

    @cached_property
    def key(self) -> Value:
        return self.known


def _joined(rows: Experiment, settings: Experiment) -> Experiment:
    return Experiment(rows.data, rows.model, settings.settings, settings.examples, (), rows.parked)


def _on_rows(state: State) -> str:
    """The part of a state on which the rows and the model depend."""
    pairs = sorted(state.items())
    return repr([(n, v) for n, v in pairs if n not in SETTINGS or n == Settings.rate.name])


class ClassScenes:
    """Of an assignment's marked steps, by their numbers."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        items = [item for item in written_answers.items(assignment) if item.step.marked]
        self._items = {item.number: item for item in items}
        self.teachers = {item.number: item.scene(assignment) for item in items}
        self.shared: set[str] = set()
        """Those whose key is the same for every student."""
        self._lenders: dict[str, tuple[str, str | None]] = {}
        first: dict[Hashable, str] = {}
        for number, item in self._items.items():
            lesson, step = item.lesson, item.step
            state = lesson.defaults | assignment.settings | lesson.start | step.start
            if not step.choices and step_setup.sets_by_rows(state | step.goal, assignment.data):
                continue
            if step.choices or "seed" in state or placeholders.quantity(step.key).same_for_all:
                self.shared.add(number)
                continue
            start, goal = (lesson.draw is not None and lesson, _on_rows(state)), _on_rows(step.goal)
            end = None if goal == _on_rows({}) else first.setdefault((start, goal), number)
            self._lenders[number] = first.setdefault(start, number), end
        self._trial = enrolling.rows_for(assignment, "a student")
        self._tried: dict[str, bool] = {}

    def scene(self, number: str, data: Data, made: dict[str, StepScene]) -> StepScene:
        """On one student's rows. `made` starts empty, and keeps what their other steps can use."""
        if number not in self._tried:
            self._tried[number] = number in self._lenders and self._can_borrow(number)
        if self._tried[number]:
            return self._borrowed(number, data, made)
        return self._own(number, data, made)

    def keyed(self, number: str, data: Data, key: Value) -> StepScene:
        """On one student's rows, with a key that has already been worked out."""
        one = self.teachers[number]
        return _Keyed(one.lesson, one.step, data, one.basis, one.assignment, key)

    def _can_borrow(self, number: str) -> bool:
        """It is tried once, in case a setting has a say in the model, or the model in a setting."""
        own, other = self._own(number, self._trial, {}), self._borrowed(number, self._trial, {})
        pairs = ((own.start, other.start), (own.end, other.end))
        return own.key == other.key and all(a == replace(b, data=a.data) for a, b in pairs)

    def _own(self, number: str, data: Data, made: dict[str, StepScene]) -> StepScene:
        if number not in made:
            made[number] = self._items[number].scene(self.assignment, data)
        return made[number]

    def _borrowed(self, number: str, data: Data, made: dict[str, StepScene]) -> StepScene:
        one, (start, end) = self.teachers[number], self._lenders[number]
        lenders = self._own(start, data, made), self._own(end, data, made) if end else None
        return _Borrowed(one.lesson, one.step, data, one.basis, one.assignment, one, *lenders)
