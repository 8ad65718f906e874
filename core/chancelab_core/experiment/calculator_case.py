"""The calculator holding the model and one case, which is given as a person would give it."""

from dataclasses import dataclass, replace

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import Calculator


@dataclass(frozen=True)
class Line:
    """One column of the case: a number, or a category with all of its inputs."""

    name: str
    place: int | None
    """The input that counts. None for the reference category, which adds nothing."""
    category: str | None = None
    choices: tuple[tuple[str, int | None], ...] = ()
    """Each category that the model knows, with its input."""


def lines(example: Calculator, data: Data) -> list[Line]:
    if not data.is_table or list(example.names) != data.input_names:
        return [Line(name, place) for place, name in enumerate(example.names)]
    found, first = [], 0
    for column, feature in enumerate(data.features):
        if feature.levels:
            own = [
                (feature.levels[level], first + at) for at, level in enumerate(feature.indicators)
            ]
            reference = (data.reference(column), None)
            category, place = next((one for one in own if example.inputs[one[1]]), reference)
            found.append(Line(feature.name, place, category, (reference, *own)))
        else:
            found.append(Line(feature.name, first))
        first += len(feature.input_names)
    return found


def with_category(example: Calculator, line: Line, category: str) -> Calculator:
    chosen = {place: float(name == category) for name, place in line.choices}
    inputs = tuple(chosen.get(place, value) for place, value in enumerate(example.inputs))
    return replace(example, inputs=inputs)


def on_typical_case(experiment: Experiment) -> Experiment:
    """Each number at its median in training, and each category at its reference."""
    data = experiment.data
    some = data.training.values[:: 1 + len(data.training) // 5_000]
    values = np.quantile(some, 0.5, axis=0, method="lower")
    for place, feature in enumerate(data.features):
        if feature.levels:
            values[place] = feature.levels.index(data.reference(place))
    return experiment.with_calculator_on(
        Rows(values[None], np.zeros(1, bool), np.zeros(1, np.int64)), 0
    )
