"""The hand-made line in words and arithmetic."""

from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import surface
from chancelab_core.experiment.by_hand import Attempt
from chancelab_core.models import logistic
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.number_format import (
    bracketed,
    chance,
    equals,
    fixed,
    grouped,
    signed_sum,
)
from chancelab_core.support.translation import tr


def numbers(line: Parameters, most: int = 3) -> list[str]:
    """The weights and the bias, with more than two decimals only if one of them has more."""
    places = 2 if (line.vector.round(2) == line.vector).all() else most
    return [fixed(value, places) for value in line.vector]


def names(data: Data, axes: tuple[int, ...]) -> list[str]:
    return [phrases.named(phrases.input_names(data)[place], 18) for place in axes]


def equation(data: Data, axes: tuple[int, ...], line: Parameters) -> str:
    *weights, bias = numbers(line)
    pairs = zip(weights, names(data, axes), strict=True)
    return "z = " + signed_sum([*(f"{weight} {name}" for weight, name in pairs), bias])


def is_scaled(data: Data, axes: tuple[int, ...]) -> bool:
    columns = surface.columns_of(data, axes)
    return not data.truth and not all(data.features[column].levels for column in columns)


def units(data: Data, axes: tuple[int, ...]) -> str:
    """What the equation's inputs are."""
    if data.truth:
        return "p = sigmoid(z)"
    if not is_scaled(data, axes):
        return tr("A category counts as 1 or 0.")
    return tr("Numbers are scaled, as in training: (value − mean) / spread.")


def working(data: Data, attempt: Attempt, place: int) -> str:
    """From one row's inputs to its penalty, with digits enough for a pencil to agree."""
    rows, z = attempt.judged_on.rows, float(attempt.z[place])
    *weights, bias = numbers(attempt.line, 4)
    inputs = (bracketed(fixed(x, 4)) for x in attempt.judged_on.cases.x[:-1, place])
    products = [f"{weight} × {x}" for weight, x in zip(weights, inputs, strict=True)]
    label = int(rows.labels[place])
    return tr(
        "{row}: z = {terms} = {z}\nIt has {outcome}, and p {p}, so its penalty is {rule} = {penalty}.",
        row=phrases.case(data, rows, place),
        terms=signed_sum([*products, bias]),
        z=fixed(z),
        outcome=phrases.outcomes(data)[label],
        p=equals(chance(float(logistic.sigmoid(z)))),
        rule="−ln(p)" if label else "−ln(1 − p)",
        penalty=phrases.loss(float(attempt.penalties[place])),
    )


def last_step(attempt: Attempt) -> str:
    change = attempt.loss_change
    if change is None:
        return tr("none from this line")
    if abs(change) < 0.0005:
        return tr("the loss hardly moved")
    if change > 0:
        return tr("loss rose by {change}", change=fixed(change))
    return tr("loss fell by {change}", change=fixed(-change))


def sample(data: Data, attempt: Attempt) -> str:
    """Says so if the page works on only some of the rows."""
    if len(attempt.judged_on.rows) == len(data.training):
        return ""
    return tr(
        "This page works on an even sample of {some} of the {count} training rows.",
        some=grouped(len(attempt.judged_on.rows)),
        count=grouped(len(data.training)),
    )
