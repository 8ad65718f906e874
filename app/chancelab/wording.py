"""Phrases and arithmetic that several pages write out alike."""

from chancelab_core import notation
from chancelab_core.dataset import Data, Rows
from chancelab_core.decision import Confusion, Costs
from chancelab_core.experiment import Experiment
from chancelab_core.logistic import Model
from chancelab_core.notation import fixed, in_full, plain
from chancelab_core.sweep import Stretch

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def input_name(name: str) -> str:
    return name.translate(_SUBSCRIPTS) if name in ("x1", "x2") else name


def input_names(data: Data) -> list[str]:
    return [input_name(name) for name in data.input_names]


def weight_names(data: Data) -> list[str]:
    """What to call each weight, then the bias."""
    return ["w₁", "w₂", "b"] if data.truth else [*data.input_names, "bias"]


def short(text: str, most: int = 24) -> str:
    """Long names often differ only at their ends, so it is the middle that goes."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - (most + 1) // 2 :]}"


def classes(data: Data) -> tuple[str, str]:
    """What to call label 0 and label 1."""
    zero, one = (
        f"label {label}" if name == str(label) else f"{short(name)} (label {label})"
        for label, name in enumerate(data.classes)
    )
    return zero, one


def case(data: Data, rows: Rows, place: int) -> str:
    return f"{'Row' if data.truth else 'Line'} {rows.lines[place]:,}"


def case_with_estimate(data: Data, rows: Rows, place: int, p: float) -> str:
    label = classes(data)[int(rows.labels[place])]
    return f"{case(data, rows, place)}: {label}, p {notation.equals(estimate(data, p))}"


def estimate(data: Data, p: float | None, places: int = 3) -> str:
    """Only an imported probability can really be 0 or 1."""
    return notation.share(p, places) if data.predictions else notation.chance(p, places)


def loss(value: float | None) -> str:
    """Three decimals, but a tiny loss is not shown as none at all."""
    return plain(value, 3) if value and value < 0.001 else fixed(value)


def equation(model: Model, names: list[str], data: Data) -> str:
    """In a table's own units, large terms may nearly cancel, so they keep more digits."""
    pairs = zip(model.weights, map(short, names), strict=True)
    if data.truth:
        terms = [*(f"{fixed(w, 2)}{name}" for w, name in pairs), fixed(model.bias, 2)]
    else:
        digits = data.digits - 2
        terms = [*(f"{plain(w, digits)} {name}" for w, name in pairs), plain(model.bias, digits)]
    return "z = " + notation.signed_sum(terms)


def parameters(model: Model) -> str:
    if len(model.weights) > 3:
        return f"{len(model.weights)} weights, b = {fixed(model.bias, 2)}"
    weights = ", ".join(fixed(weight, 2) for weight in model.weights)
    return f"w = ({weights}), b = {fixed(model.bias, 2)}"


def source(data: Data) -> str:
    if data.truth:
        kind = "Synthetic" if data.name == "Standard" else data.name
        return f"{kind}, seed {data.seed}"
    return short(data.name, 28)


def strip(experiment: Experiment) -> str:
    """The data and the accepted model, in one line."""
    data = experiment.data
    if data.predictions:
        return f"{source(data)}  ·  probabilities from another model"
    scaled = "" if data.truth or len(data.input_names) > 3 else "scaled "
    return (
        f"{source(data)}  ·  {scaled}{parameters(experiment.model)}"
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
        return notation.UNDEFINED, "It takes cases of both labels to rank."
    return notation.share(value), "how often a label 1 outranks a label 0"
