"""One step on one learner's rows: where it starts, where it leads, and its figures."""

import math
from dataclasses import dataclass
from functools import cache, cached_property, partial

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons import dealing, placeholders, step_setup
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment, Basis
from chancelab_core.document.lesson import Bound, Lesson, State, Step
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import shown, tr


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
        # Naive Bayes and splits are taught on the patients unless asked, even beside a teacher's table.
        return experiment.set(TableExample.use_rows.to(bool(state.get("use_rows"))))

    @cached_property
    def end(self) -> Experiment:
        return step_setup.apply(self.step.goal, self.start, self.basis)

    @cached_property
    def key(self) -> Value:
        return self.value(self.step.key)

    def value(self, name: str, state: State | None = None) -> Value:
        return placeholders.value(
            name,
            lambda before: step_setup.apply(
                state or {}, self.start if before else self.end, self.basis
            ),
        )

    def live_value(self, name: str, live: Experiment) -> Value:
        """None too for a figure that the model now in use does not have."""
        try:
            return placeholders.value(name, lambda before: self.start if before else live)
        except InputError:
            return None

    def say(self, text: str, live: Experiment | None = None) -> str:
        """With the figures at the goal, or with those of the live experiment if it is given."""
        value = partial(self.live_value, live=live) if live else self.value
        return placeholders.filled(tr(text), value, lambda: _words(self.start.data))

    def say_plainly(self, text: str) -> str:
        return self.say(text).replace("**", "")

    def reached(self, live: Experiment) -> bool:
        """The goal is met, and the page shows the very figure that was asked for."""
        step = self.step
        if not step_setup.holds(step.goal, live) or not all(
            self._short(b, live) <= 0 for b in step.until
        ):
            return False
        if not step.key or step.until or self.lesson.project or placeholders.BEFORE in step.key:
            return True
        figure = self.live_value(step.key, live)
        if figure is None or self.key is None:
            return figure is self.key
        return math.isclose(figure, self.key, abs_tol=1e-12)

    def nudge(self, live: Experiment) -> str:
        """For the first bound that is not met, if it very nearly is."""
        bound = next((one for one in self.step.until if self._short(one, live) > 0), None)
        if bound is None or self._short(bound, live) > bound.near:
            return ""
        return self.say(bound.nudge, live) or tr("Nearly there. Try a small change.")

    def _short(self, bound: Bound, live: Experiment) -> float:
        """By how much the live experiment falls short of a bound."""
        value = self.live_value(bound.key, live)
        if value is None:
            return math.inf
        below = bound.least - value if bound.least is not None and value < bound.least else 0
        return float(value - bound.most if bound.most is not None and value > bound.most else below)


def _words(data: Data) -> dict[str, str]:
    """A table's label values may be bare codes, so they come with their column's name."""
    if data.has_story:
        labels = [*map(shown, data.classes)]
    elif data.truth:
        labels = [tr("label {label}", label=label) for label in (0, 1)]
    else:
        labels = [f"“{data.label} = {shown(name)}”" for name in data.classes]
    inputs = [{"x1": "x₁", "x2": "x₂"}.get(name, shown(name)) for name in data.input_names]
    return dict(zip(placeholders.WORDS, [*labels, inputs[0], inputs[:2][-1]], strict=True))
