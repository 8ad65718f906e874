"""One step on one learner's rows: where it starts, where it leads, and its figures."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons import dealing, placeholders, step_setup
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment, Basis
from chancelab_core.document.lesson import Bound, Lesson, State, Step
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import TableExample
from chancelab_core.support.translation import tr


@cache
def _without_assignment() -> tuple[Data, Basis]:
    return synthetic.synthetic(), Basis()


@dataclass(frozen=True, eq=False)
class StepScene:
    """It is made from the lesson and the rows alone, never from what the learner has done."""

    lesson: Lesson
    step: Step
    data: Data
    basis: Basis
    assignment: Assignment | None

    @classmethod
    def of(
        cls, lesson: Lesson, step: Step, assignment: Assignment | None, data: Data | None = None
    ) -> "StepScene":
        rows, basis = (assignment.data, assignment.basis) if assignment else _without_assignment()
        return cls(lesson, step, data or rows, basis, assignment)

    @cached_property
    def start(self) -> Experiment:
        lesson, fixed = self.lesson, self.assignment.settings if self.assignment else {}
        state = lesson.defaults | fixed | lesson.start | self.step.start
        data = dealing.lesson_rows(lesson, state, self.data, self.basis, self.assignment)
        experiment = step_setup.apply(state, self.basis.start(data), self.basis)
        # Naive Bayes and splits are taught on the patients, even beside a teacher's table.
        return experiment.set(TableExample.use_rows.to(False))

    @cached_property
    def end(self) -> Experiment:
        return step_setup.apply(self.step.goal, self.start, self.basis)

    @cached_property
    def key(self) -> Value:
        return self.value(self.step.key)

    def value(self, name: str, state: State | None = None) -> Value:
        experiment = self.start if name.startswith(placeholders.BEFORE) else self.end
        return placeholders.quantity(name).of(step_setup.apply(state or {}, experiment, self.basis))

    def say(self, text: str) -> str:
        return placeholders.filled(tr(text), self.value)

    def say_plainly(self, text: str) -> str:
        return self.say(text).replace("**", "")

    def reached(self, live: Experiment) -> bool:
        """The goal is met, and the page shows the very figure that was asked for."""
        step = self.step
        if not step_setup.holds(step.goal, live) or not all(_within(live, b) for b in step.until):
            return False
        if not step.key or step.until or self.lesson.project or placeholders.BEFORE in step.key:
            return True
        shown = placeholders.quantity(step.key).of(live)
        if shown is None or self.key is None:
            return shown is self.key
        return math.isclose(shown, self.key, abs_tol=1e-12)


def _within(live: Experiment, bound: Bound) -> bool:
    value = placeholders.quantity(bound.key).of(live)
    return (
        value is not None
        and (bound.least is None or value >= bound.least)
        and (bound.most is None or value <= bound.most)
    )
