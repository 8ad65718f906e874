"""The terms of a logistic model with their weights, and the arithmetic of its penalty."""

from collections.abc import Sequence

from chancelab.wording import phrases
from chancelab_core.classifiers.curved_model import CurvedModel, Shape
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import in_a_row, tr


def weights_of(model: Model) -> tuple[Shape, Parameters] | None:
    """None for a kind that has no weights."""
    own = model.unrepaired
    if isinstance(own, CurvedModel):
        return own.shape, own.parameters
    return (Shape(), own.history.latest) if isinstance(own, LogisticModel) else None


def term_rows(data: Data, shape: Shape, weights: Parameters) -> tuple[list[str], list[list[str]]]:
    inputs = [phrases.named(name) for name in phrases.input_names(data)]
    names = shape.polynomial(data).names(inputs, "", "·")
    rows = [[name, plain(w), plain(w * w)] for name, w in zip(names, weights.weights, strict=True)]
    return [tr("Term"), tr("Weight"), tr("Squared")], [*rows, [tr("bias"), plain(weights.bias), ""]]


def units(data: Data) -> str:
    if data.truth:
        return tr("z is the bias plus each term times its weight.")
    return tr(
        "z is the bias plus each term times its weight. A number enters as (value − mean) / spread."
    )


def penalty_working(shape: Shape, weights: Parameters) -> tuple[str, str]:
    """What the penalty adds to the loss that the fit lowers, and how."""
    squares = sum(weight * weight for weight in weights.weights)
    working = f"λ/2 × Σw² = {plain(shape.penalty)}/2 × {plain(squares, 4)}"
    return phrases.loss(shape.penalty / 2 * squares), working


def row_values(data: Data, rows: Rows, place: int, features: Sequence[int]) -> str:
    """A row's label, and its values of some features."""
    parts = [phrases.classes(data)[int(rows.labels[place])]]
    for at in features:
        feature, value = data.features[at], rows.values[place, at]
        text = feature.levels[int(value)] if feature.levels else plain(value)
        parts.append(phrases.with_column(phrases.input_name(feature.name), text))
    return in_a_row(parts)
