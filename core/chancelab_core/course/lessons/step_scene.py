"""One step on one learner's rows: where it starts, where it leads, and its figures."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from zlib import crc32

from chancelab_core.course.lessons import placeholders, step_setup
from chancelab_core.course.lessons.lesson import Bound, Lesson, Step
from chancelab_core.course.lessons.quantities import Value
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.prepare import resplit
from chancelab_core.support.errors import InputError

_MOST_DEALS = 2_000


def deal_rows(data: Data, seed: int) -> Data:
    """Another draw from the same truth, or another split of the same table."""
    if data.truth:
        return synthetic.redrawn(data, seed=seed)
    # A split in which no feature varies among the training rows is passed over for the next.
    for attempt in range(_MOST_DEALS):
        with suppress(InputError):
            return resplit(data, (seed + attempt) % 2**32)
    return resplit(data, seed)


@cache
def _standard_rows() -> Data:
    return synthetic.synthetic()


@dataclass(frozen=True, eq=False)
class StepScene:
    """It is made from the lesson and the rows alone, never from what the learner has done."""

    lesson: Lesson
    step: Step
    data: Data
    fixed: step_setup.State

    @classmethod
    def of(
        cls, lesson: Lesson, step: Step, assignment: Assignment | None, data: Data | None = None
    ) -> "StepScene":
        if assignment is None:
            return cls(lesson, step, data or _standard_rows(), {})
        return cls(lesson, step, data or assignment.data, assignment.settings)

    @cached_property
    def start(self) -> Experiment:
        lesson, data = self.lesson, self.data
        state = lesson.defaults | self.fixed | lesson.start | self.step.start
        if lesson.opens_seal:  # its seal must not be that of the learner's own experiment
            seed = (data.seed + 100_000 + crc32(lesson.title.encode()) % 900_000) % 2**32
            synthetic_rows = any(name in state for name in step_setup.ROWS) and not data.truth
            data = synthetic.synthetic(seed=seed) if synthetic_rows else deal_rows(data, seed)
        # Naive Bayes and splits are taught on the patients, even beside a teacher's table.
        return step_setup.applied(Experiment.start(data), state | {"use_rows": False})

    @cached_property
    def end(self) -> Experiment:
        return step_setup.applied(self.start, self.step.goal)

    @cached_property
    def key(self) -> Value:
        return self.value(self.step.key)

    def value(self, name: str, state: step_setup.State | None = None) -> Value:
        experiment = self.start if name.startswith(placeholders.BEFORE) else self.end
        return placeholders.quantity(name).of(step_setup.applied(experiment, state or {}))

    def say(self, text: str) -> str:
        return placeholders.filled(text, self.value)

    def say_plainly(self, text: str) -> str:
        return self.say(text).replace("**", "")

    def reached(self, live: Experiment) -> bool:
        """The goal is met, and the page shows the very figure that was asked for."""
        step = self.step
        if not step_setup.holds(live, step.goal) or not all(_within(live, b) for b in step.until):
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
