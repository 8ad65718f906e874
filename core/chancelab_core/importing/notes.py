"""The sentences that tell the user what an import did with their table."""

from collections.abc import Iterator, Sequence

import numpy as np

from chancelab_core.data.dataset import Feature, Rows
from chancelab_core.importing.cells.cell_text import quoted
from chancelab_core.importing.choices.forecasts import run_against
from chancelab_core.importing.choices.partition import FEWEST_TO_SEAL
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.choices.suitability import objection
from chancelab_core.importing.columns.source import Source
from chancelab_core.support import number_format
from chancelab_core.support.limits import MAX_FEATURES, MAX_INPUTS

_LISTED = 20


def on_table(source: Source, plan: Plan, left_out: Sequence[int]) -> Iterator[str]:
    if left_out:
        verb, lines = ("was", "line") if len(left_out) == 1 else ("were", "lines")
        yield (
            f"{number_format.counted(len(left_out), 'row')} with a missing value {verb} left out: "
            f"{lines} {_listed(list(map(str, left_out[:_LISTED])), len(left_out))}."
        )
    if not plan.probability:
        yield from on_columns(source, plan)


def on_columns(source: Source, plan: Plan) -> Iterator[str]:
    """Which columns are not features, and why. Those that the user passed over go unmentioned."""
    inputs = sum(max(1, len(source.field(name).column.levels) - 1) for name in plan.features)
    reasons: dict[str, list[str]] = {}
    for field in source.fields:
        if field.name not in (plan.label, *plan.features):
            full = len(plan.features) >= MAX_FEATURES
            full = full or inputs + len(field.column.levels) - 1 > MAX_INPUTS
            limit = f"a model has at most {MAX_FEATURES} features and {MAX_INPUTS} weights"
            if reason := objection(field) or (limit if full else ""):
                reasons.setdefault(reason, []).append(quoted(field.name))
    for reason, names in reasons.items():
        subject = (
            f"The column {names[0]} was"
            if len(names) == 1
            else f"The columns {_listed(names)} were"
        )
        yield f"{subject} left out ({reason})."


def on_predictions(plan: Plan, rows: Rows) -> Iterator[str]:
    if not rows.labels.any():
        yield f"“{plan.label}” is never “{plan.positive}”, so recall and the AUC are undefined."
    elif rows.labels.all():
        yield f"“{plan.label}” is always “{plan.positive}”, so the AUC is undefined."
    elif run_against(rows.values[:, 0], rows.labels):
        yield (
            f"The probabilities in “{plan.probability}” run against the label: they tend to be "
            f"lower where “{plan.label}” is “{plan.positive}”. If they are the chances of another "
            "outcome, choose that as the positive value, or choose another column."
        )


def on_sets(features: Sequence[Feature], sets: Sequence[Rows]) -> list[str]:
    """What depends on the split. Nothing here tells of the values in the sealed rows."""
    training, validation, sealed = sets
    if not len(training):
        return []
    found = []
    if not len(sealed) and len(training) + len(validation) < FEWEST_TO_SEAL:
        halves = abs(len(training) - len(validation)) <= 1
        found.append(
            f"With fewer than {FEWEST_TO_SEAL} rows, a final test would be too small to trust, so "
            f"no rows are sealed{': half train the model and half validate it' * halves}."
        )
    for place, feature in enumerate(features):
        seen = training.values[:, place]
        if (seen[:100] == seen[0]).all() and (seen == seen[0]).all():
            found.append(
                f"“{feature.name}” is constant in the training rows, so the model cannot learn "
                "from it."
            )
        if feature.levels:
            taught, asked = (
                np.bincount(rows.values[:, place].astype(np.intp), minlength=len(feature.levels))
                for rows in (training, validation)
            )
            unseen = np.flatnonzero((taught == 0) & (asked > 0))
            if len(unseen):
                found.append(
                    f"In “{feature.name}”, no training row has "
                    f"{_listed([quoted(feature.levels[level]) for level in unseen])}. The model "
                    f"treats {number_format.counted(int(asked[unseen].sum()), 'such validation row')} "
                    f"like the commonest category, {quoted(feature.levels[taught.argmax()])}."
                )
    return found


def _listed(items: list[str], total: int = 0) -> str:
    shown = items[:_LISTED]
    if more := (total or len(items)) - len(shown):
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
