"""The figures of the worked examples, as the learner has edited them."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Literal

import chancelab_resources
from chancelab_core.counting import bayes, conditioning, spam
from chancelab_core.data.table import Table
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import worked_steps
from chancelab_core.models.logistic import Cases, Model
from chancelab_core.support import limits
from chancelab_core.support.errors import InputError

COLOURS = ("black", "white", "red", "green", "blue", "yellow")
MAX_COMPARED = 12


@cache
def example_table(name: str) -> Table:
    example = chancelab_resources.toml("examples.toml")[name]
    return Table.of_words(example["header"], example["rows"])


@dataclass(frozen=True)
class Practice:
    # Calculator
    names: tuple[str, ...] = ("x1", "x2")
    weights: tuple[float, ...] = (1.0, -1.0)
    inputs: tuple[float, ...] = (2.0, 1.0)
    bias: float = 0.0
    # Loss: one case, then (label, p of classifier A, p of classifier B) for a few
    loss_label: int = 1
    loss_p: float = 0.8
    compared: tuple[tuple[int, float, float], ...] = (
        (1, 0.8, 0.99),
        (1, 0.7, 0.95),
        (0, 0.3, 0.05),
        (0, 0.6, 0.98),
    )
    # New information
    animal: str = "dog"
    facts: dict[str, bool] = field(default_factory=dict)
    # One update on one row
    step_w1: float = 0.0
    step_w2: float = 0.0
    step_b: float = 0.0
    step_x1: float = 2.0
    step_x2: float = -1.0
    step_label: int = 1
    step_rate: float = 0.1
    # Calibration
    five_cases: bool = False
    # The two clerks
    days_a: Fraction = Fraction(3)
    days_b: Fraction = Fraction(2)
    red_a: Fraction = Fraction(1, 3)
    red_b: Fraction = Fraction(1, 2)
    seen: Literal["nothing", "red", "no red"] = "red"
    revealed: bool = False
    # Naive Bayes and splits
    table: Table = field(default_factory=lambda: example_table("patients"))
    table_label: str = "diagnosis"
    use_rows: bool = False
    """Work on the experiment's training rows in place of `table`."""
    given: dict[str, str] = field(default_factory=dict)
    smooth: bool = False
    split_column: str | None = None
    cut: float | None = None
    # The spam filter
    messages: Table = field(default_factory=lambda: example_table("messages"))
    message: str = "Claim your free lunch now, friend"
    spam_smooth: bool = True
    # Gini
    balls: tuple[int, ...] = (8, 2, 0, 0, 0, 0)
    pairs: int = 0

    def __post_init__(self) -> None:
        limits.check_fields(self)
        if not len(self.names) == len(self.weights) == len(self.inputs) <= limits.MAX_INPUTS:
            raise InputError("The calculator needs one name and one weight for each input.")
        for value in (*self.weights, *self.inputs):
            limits.TERM.check(value)
        if not 1 <= len(self.compared) <= MAX_COMPARED:
            raise InputError(f"The classifiers are compared on 1 to {MAX_COMPARED} cases.")
        for label, first, second in self.compared:
            limits.LABEL.check(label)
            limits.PROBABILITY.check(first)
            limits.PROBABILITY.check(second)
        animals = conditioning.animals()
        if self.animal not in animals.kinds or not set(self.facts) <= set(animals.facts):
            raise InputError(f"The animals are {animals.kinds}, and the facts {animals.facts}.")
        self.table.column(self.table_label)
        if len(self.messages.columns) != 2:
            raise InputError("A table of messages has two columns: the message and its kind.")
        if len(self.message) > spam.MAX_MESSAGE:
            raise InputError(f"A message has at most {spam.MAX_MESSAGE:,} characters.")
        if len(self.balls) != len(COLOURS):
            raise InputError(f"The bag needs a count for each of {len(COLOURS)} colours.")
        for count in self.balls:
            limits.BALLS.check(count)

    @property
    def prediction(self) -> worked_steps.Prediction:
        return worked_steps.Prediction(Model(self.weights, self.bias), self.inputs)

    @property
    def classifiers(self) -> tuple[Estimates, Estimates]:
        labels, first, second = zip(*self.compared, strict=True)
        return Estimates.stated(first, labels), Estimates.stated(second, labels)

    @property
    def step_prediction(self) -> worked_steps.Prediction:
        model = Model((self.step_w1, self.step_w2), self.step_b)
        return worked_steps.Prediction(model, (self.step_x1, self.step_x2))

    @property
    def step(self) -> worked_steps.Update:
        row = self.step_prediction
        return worked_steps.Update.of(
            row.model, Cases.of([row.inputs], [self.step_label]), self.step_rate
        )

    @property
    def clerks(self) -> bayes.Weighing | None:
        return bayes.clerks((self.days_a, self.days_b), (self.red_a, self.red_b), self.seen)
