"""Phrases and arithmetic that several pages write out alike."""

from typing import Protocol

from chancelab.wording.text_direction import isolated
from chancelab_core.data.dataset import Data, Rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.metrics.threshold_sweep import Stretch
from chancelab_core.models.logistic import Model
from chancelab_core.support import number_format
from chancelab_core.support.number_format import fixed, in_full, plain

MATRIX_CELLS = {
    "fn": "misses (FN)",
    "tp": "caught (TP)",
    "tn": "cleared (TN)",
    "fp": "false alarms (FP)",
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def input_name(name: str) -> str:
    return name.translate(_SUBSCRIPTS) if name in ("x1", "x2") else name


def input_names(data: Data) -> list[str]:
    return [input_name(name) for name in data.input_names]


def weight_names(data: Data) -> list[str]:
    """What to call each weight that an update moves, then the bias."""
    return ["w₁", "w₂", "b"] if data.truth else [*data.input_names, "scaled bias"]


def short(text: str, most: int = 24) -> str:
    """Long names often differ only at their ends, so it is the middle that goes."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - (most + 1) // 2 :]}"


def named(name: str, most: int = 24) -> str:
    """A user's name for something, ready to stand among other words and numbers."""
    return isolated(short(name, most))


def classes(data: Data) -> tuple[str, str]:
    """What to call label 0 and label 1."""
    zero, one = (
        f"label {label}" if name == str(label) else f"{named(name)} (label {label})"
        for label, name in enumerate(data.classes)
    )
    return zero, one


def case(data: Data, rows: Rows, place: int) -> str:
    return f"{'Row' if data.truth else 'Line'} {rows.lines[place]:,}"


def case_with_estimate(data: Data, rows: Rows, place: int, p: float) -> str:
    label = classes(data)[int(rows.labels[place])]
    return f"{case(data, rows, place)}: {label}, p {number_format.equals(estimate(data, p))}"


def estimate(data: Data, p: float | None, places: int = 3) -> str:
    """Only an imported probability can really be 0 or 1."""
    return number_format.share(p, places) if data.predictions else number_format.chance(p, places)


def loss(value: float | None) -> str:
    """Three decimals, but a tiny loss is not shown as none at all."""
    return plain(value, 3) if value and value < 0.001 else fixed(value)


class Fitted(Protocol):
    """A model with the data that knows its scaling: an experiment, or a pinned moment."""

    @property
    def data(self) -> Data: ...

    @property
    def model(self) -> Model: ...


def equation(fitted: Fitted) -> str:
    """z in the inputs' own units."""
    *weights, bias = _in_own_units(fitted.data, fitted.model)
    gap = "" if fitted.data.truth else " "
    pairs = zip(weights, input_names(fitted.data), strict=True)
    return "z = " + number_format.signed_sum(
        [*(f"{w}{gap}{named(name)}" for w, name in pairs), bias]
    )


def parameters(fitted: Fitted) -> str:
    """The weights and the bias in the inputs' own units."""
    return _listed(_in_own_units(fitted.data, fitted.model))


def earlier_parameters(experiment: Experiment, model: Model) -> str:
    """Of a model that may come from another import of the table, whose scaling is not known."""
    if experiment.data.truth or model in experiment.history.models:
        return _listed(_in_own_units(experiment.data, model))
    return f"on scaled inputs, {_listed([plain(value, 4) for value in model.parameters])}"


def _in_own_units(data: Data, model: Model) -> list[str]:
    """A table's weights may be tiny, and large terms may nearly cancel, so they keep more digits."""
    if data.truth:
        return [fixed(value, 2) for value in model.parameters]
    return [plain(value, data.digits - 2) for value in data.in_own_units(model).parameters]


def _listed(values: list[str]) -> str:
    *weights, bias = values
    if len(weights) > 3:
        return f"{len(weights)} weights, b = {bias}"
    return f"w = ({', '.join(weights)}), b = {bias}"


def source(data: Data) -> str:
    if data.truth:
        kind = "Synthetic" if data.name == "Standard" else data.name
        return f"{kind}, seed {data.seed}"
    return named(data.name, 28)


def model_summary(experiment: Experiment) -> str:
    """The data and the accepted model, in one line."""
    data = experiment.data
    if data.predictions:
        return f"{source(data)}  ·  probabilities from another model"
    return (
        f"{source(data)}  ·  {parameters(experiment)}"
        f"  ·  {experiment.history.updates:,} of 1,000 updates"
    )


def amount(value: float) -> str:
    """A cost or a count, with its thousands marked."""
    return f"{value:,.2f}".removesuffix(".00") if value >= 1000 else plain(value)


def cost_working(matrix: Confusion, costs: Costs) -> str:
    return f"{matrix.fp:,} × {amount(costs.false_alarm)} + {matrix.fn:,} × {amount(costs.miss)}"


def stretch(one: Stretch) -> str:
    first, last, places = one.rounded_inwards()
    start, end = (fixed(t, places) if places <= 7 else in_full(t) for t in (first, last))
    return f"threshold {start}" if first == last else f"thresholds {start} to {end}"


def between(low: float, high: float) -> str:
    """A range, with decimals enough to tell its ends apart."""
    places = 3 if high - low < 0.05 else 2
    return f"{fixed(low, places)} to {fixed(high, places)}"


def auc(value: float | None) -> tuple[str, str]:
    """The figure, and what it means or why there is none."""
    if value is None:
        return number_format.UNDEFINED, "It takes cases of both labels to rank."
    return number_format.share(value), "how often a label 1 outranks a label 0"
