"""Phrases and arithmetic that several pages write out alike."""

from collections.abc import Sequence

from chancelab.wording.text_direction import isolated
from chancelab_core.classifiers.logistic_model import LogisticModel, best_fit_to, listed
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.data.scenarios import STANDARD
from chancelab_core.data.table import Table, fold, meaning
from chancelab_core.experiment import repair
from chancelab_core.experiment.counting_examples import example_table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.metrics.threshold_sweep import Stretch
from chancelab_core.support import number_format
from chancelab_core.support.limits import MAX_UPDATES
from chancelab_core.support.number_format import fixed, grouped, in_full, plain
from chancelab_core.support.translation import Phrase, shown, tr

MATRIX_CELLS = {
    "fn": Phrase("misses (FN)"),
    "tp": Phrase("caught (TP)"),
    "tn": Phrase("cleared (TN)"),
    "fp": Phrase("false alarms (FP)"),
}
FLATTERS = Phrase("Every row is a training row, so these scores flatter the model.")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def input_name(name: str) -> str:
    return name.translate(_SUBSCRIPTS) if name in ("x1", "x2") else shown(name)


def input_names(data: Data) -> list[str]:
    return [input_name(name) for name in data.input_names]


def weight_names(data: Data) -> list[str]:
    """What to call each weight that an update moves, then the bias."""
    if data.truth and data.input_names == ["x1", "x2"]:
        return ["w₁", "w₂", "b"]
    return [*input_names(data), tr("bias") if data.truth else tr("scaled bias")]


def short(text: str, most: int = 24) -> str:
    """Long names often differ only at their ends, so it is the middle that goes."""
    text = shown(text)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - (most + 1) // 2 :]}"


def named(name: str, most: int = 24) -> str:
    """A user's name for something, ready to stand among other words and numbers."""
    return isolated(short(name, most))


def are_codes(values: Sequence[str]) -> bool:
    """Values such as 1 or yes mean little without the name of their column."""
    return any(sum(map(str.isalpha, one)) <= 2 or meaning(one) in ("yes", "no") for one in values)


def with_column(column: str, value: str) -> str:
    return named(value) if fold(column) == fold(value) else f"{named(column, 18)} = {named(value)}"


def classes(data: Data) -> tuple[str, str]:
    """Label 0 and label 1 in a key or a heading: "label 1", "male" or "Survived = 1"."""
    zero, one = data.classes
    coded = are_codes(data.classes) and not data.has_story
    return outcomes(data) if coded else (named(zero), named(one))


def outcomes(data: Data) -> tuple[str, str]:
    """The same within a sentence, after "with", "has" or "of": "label 1", or "sex = male"."""
    if data.has_story:
        zero, one = (tr("the label “{name}”", name=named(name)) for name in data.classes)
        return zero, one
    if data.truth:
        return tr("label {label}", label=0), tr("label {label}", label=1)
    return with_column(data.label, data.classes[0]), with_column(data.label, data.classes[1])


def positives_heading(data: Data) -> str:
    """Over a column that counts the cases with label 1. A long name would crowd out the others."""
    name = tr("Label 1") if data.truth and not data.has_story else classes(data)[1]
    return name if len(name) <= 12 else f"▲ {named(data.classes[1], 12)}"


def loss_title(data: Data) -> str:
    """Of the loss on the rows that judge the model."""
    return tr("Training loss") if data.flatters else tr("Validation loss")


def are_patients(table: Table) -> bool:
    """Whether these are the invented patients, edited or not."""
    return table.names == example_table("patients").names


def case_at(data: Data, line: int) -> str:
    number = grouped(line)
    if data.counts:
        return tr("Case {number}", number=number)
    return tr("Row {number}", number=number) if data.truth else tr("Line {number}", number=number)


def case(data: Data, rows: Rows, place: int) -> str:
    return case_at(data, int(rows.lines[place]))


def case_with_estimate(data: Data, rows: Rows, place: int, p: str) -> str:
    label = classes(data)[int(rows.labels[place])]
    return f"{case(data, rows, place)}: {label}, p {number_format.equals(p)}"


def estimate(model: Model, p: float | None, places: int = 3) -> str:
    """Rounding is not certainty: 0 and 1 are shown only for a model that can really say them."""
    return (number_format.share if model.can_be_certain else number_format.chance)(p, places)


def loss(value: float | None) -> str:
    """Three decimals, but a tiny loss is not shown as none at all."""
    return plain(value, 3) if value and value < 0.001 else fixed(value)


def equation(experiment: Experiment) -> str:
    """z in the inputs' own units."""
    data = experiment.data
    *weights, bias = LogisticModel(experiment.history).in_own_units(data)
    gap = "" if data.truth and data.input_names == ["x1", "x2"] else " "
    pairs = zip(weights, input_names(data), strict=True)
    return "z = " + number_format.signed_sum(
        [*(f"{w}{gap}{named(name)}" for w, name in pairs), bias]
    )


def earlier_model(experiment: Experiment, model: Model) -> str:
    """Of a model that may come from another import of the table, whose scaling is not known."""
    experiment, model = repair.taken_off(experiment), model.unrepaired
    if isinstance(model, LogisticModel) and not experiment.data.truth:
        steps = () if experiment.model.why_no_updates else experiment.history.steps
        if model.history.latest not in steps:
            scaled = listed([plain(value, 4) for value in model.history.latest.vector])
            return tr("on scaled inputs, {scaled}", scaled=scaled)
    return model.describe(experiment.data)


def source(data: Data) -> str:
    if data.unedited:
        return tr("{source}, edited", source=source(data.unedited))
    if data.truth:
        kind = tr("Synthetic") if data.truth.key == STANDARD else data.title
        return tr("{kind}, seed {seed}", kind=kind, seed=data.seed)
    return named(data.name, 28)


def model_summary(experiment: Experiment) -> str:
    """The data and the accepted model, in one line."""
    data, model = experiment.data, experiment.model
    parts = [source(data), model.describe(data)]
    if experiment.is_fitted:
        finite = best_fit_to(data).is_finite
        parts.append(model.describe_training() if finite else tr("no finite best fit"))
    elif not model.why_no_updates:
        parts.append(
            tr(
                "{updates} of {max_updates} updates",
                updates=grouped(model.updates),
                max_updates=grouped(MAX_UPDATES),
            )
        )
    return "  ·  ".join(parts)


def amount(value: float) -> str:
    """A cost or a count, with its thousands marked."""
    return (
        number_format.marked(f"{value:,.2f}".removesuffix(".00")) if value >= 1000 else plain(value)
    )


def cost_working(matrix: Confusion, costs: Costs) -> str:
    return f"{grouped(matrix.fp)} × {amount(costs.false_alarm)} + {grouped(matrix.fn)} × {amount(costs.miss)}"


def stretch(one: Stretch) -> str:
    first, last, places = one.rounded_inwards()
    start, end = (fixed(t, places) if places <= 7 else in_full(t) for t in (first, last))
    return (
        tr("threshold {start}", start=start)
        if first == last
        else tr("thresholds {start} to {end}", start=start, end=end)
    )


def between(low: float, high: float) -> str:
    """A range, with decimals enough to tell its ends apart."""
    places = 3 if high - low < 0.05 else 2
    return tr("{low} to {high}", low=fixed(low, places), high=fixed(high, places))


def auc(data: Data, value: float | None) -> tuple[str, str]:
    """The figure, and what it means or why there is none."""
    if value is None:
        return tr("undefined"), tr("It takes cases of both labels to rank.")
    zero, one = classes(data)
    return number_format.share(value), tr("how often {one} outranks {zero}", one=one, zero=zero)
