"""The worked examples of a chance, its loss and one update."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from chancelab_core.counting import conditioning
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import worked_steps
from chancelab_core.models.logistic import Cases, Parameters, penalties
from chancelab_core.support.arrays import Floats
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import LABEL, MAX_INPUTS, PROBABILITY, RATE, TERM, Limit
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase, tr

MAX_COMPARED = 12
_WEIGHT = Limit(Phrase("A weight"), -1_000, 1_000)
_INPUT = Limit(Phrase("An input"), -1_000, 1_000)


@dataclass(frozen=True)
class Calculator:
    names: Setting[tuple[str, ...]] = Setting(("x1", "x2"))
    weights: Setting[tuple[float, ...]] = Setting((1.0, -1.0))
    inputs: Setting[tuple[float, ...]] = Setting((2.0, 1.0))
    bias: Setting[float] = Setting(0.0, TERM)

    def __post_init__(self) -> None:
        if not len(self.names) == len(self.weights) == len(self.inputs) <= MAX_INPUTS:
            raise InputError(tr("The calculator needs one name and one weight for each input."))
        for value in (*self.weights, *self.inputs):
            TERM.check(value)

    @property
    def prediction(self) -> worked_steps.Prediction:
        return worked_steps.Prediction(Parameters(self.weights, self.bias), self.inputs)


@dataclass(frozen=True)
class LossExample:
    loss_label: Setting[int] = Setting(1, LABEL, Phrase("What happened"))
    loss_p: Setting[float] = Setting(0.8, PROBABILITY, Phrase("The estimate p was"))
    compared: Setting[tuple[tuple[int, float, float], ...]] = Setting(
        ((1, 0.8, 0.99), (1, 0.7, 0.95), (0, 0.3, 0.05), (0, 0.6, 0.98))
    )
    """For a few cases: the label, classifier A's p, and classifier B's."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.compared) <= MAX_COMPARED:
            raise InputError(
                tr(
                    "The classifiers are compared on 1 to {max_compared} cases.",
                    max_compared=MAX_COMPARED,
                )
            )
        for label, first, second in self.compared:
            LABEL.check(label)
            PROBABILITY.check(first)
            PROBABILITY.check(second)

    @property
    def one_case(self) -> Estimates:
        return Estimates.stated([self.loss_p], [self.loss_label])

    @property
    def classifiers(self) -> tuple[Estimates, Estimates]:
        labels, first, second = zip(*self.compared, strict=True)
        return Estimates.stated(first, labels), Estimates.stated(second, labels)


@dataclass(frozen=True)
class Animals:
    animal: Setting[str] = Setting("dog", label=Phrase("Is it a"))
    facts: Setting[dict[str, bool]] = Setting(dict)
    population: conditioning.Population = field(default_factory=conditioning.animals)

    def __post_init__(self) -> None:
        kinds, facts = self.population.kinds, self.population.facts
        if self.animal not in kinds or not set(self.facts) <= set(facts):
            raise InputError(
                tr("The animals are {kinds}, and the facts {facts}.", kinds=kinds, facts=facts)
            )

    @property
    def chance(self) -> Fraction | None:
        return self.population.chance(self.animal, self.facts)


@dataclass(frozen=True)
class OneRowUpdate:
    step_w1: Setting[float] = Setting(0.0, _WEIGHT, Phrase("w₁"))
    step_w2: Setting[float] = Setting(0.0, _WEIGHT, Phrase("w₂"))
    step_b: Setting[float] = Setting(0.0, Limit(Phrase("The bias"), -1_000, 1_000), Phrase("b"))
    step_x1: Setting[float] = Setting(2.0, _INPUT, Phrase("x₁"))
    step_x2: Setting[float] = Setting(-1.0, _INPUT, Phrase("x₂"))
    step_label: Setting[int] = Setting(1, LABEL, Phrase("Label y"))
    step_rate: Setting[float] = Setting(0.1, RATE, Phrase("Rate"))

    @property
    def prediction(self) -> worked_steps.Prediction:
        model = Parameters((self.step_w1, self.step_w2), self.step_b)
        return worked_steps.Prediction(model, (self.step_x1, self.step_x2))

    @property
    def step(self) -> worked_steps.Update:
        row = self.prediction
        cases = Cases.of([row.inputs], [self.step_label])
        return worked_steps.Update.of(row.model, cases, self.step_rate)

    def stepped(self) -> "OneRowUpdate":
        """With the new weights, to the four places that are shown."""
        weights = (OneRowUpdate.step_w1, OneRowUpdate.step_w2, OneRowUpdate.step_b)
        after = self.step.after.round(4).tolist()
        return replace(self, **{w.name: w.checked(x) for w, x in zip(weights, after, strict=True)})

    def hills(self, values: Floats) -> Floats:
        """The row's penalty if one weight alone took other values: a line of them for each weight."""
        row = self.prediction
        inputs, now = np.array([[*row.inputs, 1]]).T, row.model.vector[:, None]
        return penalties(row.z + (values - now) * inputs, np.array(bool(self.step_label)))


@dataclass(frozen=True)
class FewCases:
    five_cases: Setting[bool] = Setting(False)
    """The calibration plot shows these cases in place of the validation rows."""
    p: float = 0.8
    labels: tuple[bool, ...] = (True, False, True, True, False)

    def __post_init__(self) -> None:
        PROBABILITY.check(self.p)
        if not self.labels:
            raise InputError(tr("The example needs at least one case."))

    @property
    def estimates(self) -> Estimates:
        return Estimates.stated([self.p] * len(self.labels), self.labels)
