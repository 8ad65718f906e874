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
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, listed, tr

_LISTED = 20
_UNSEALED = Phrase(
    "With fewer than {fewest} rows, a final test would be too small to trust, so no rows are sealed."
)
_HALVED = Phrase(
    "With fewer than {fewest} rows, a final test would be too small to trust, so no rows are "
    "sealed: half train the model and half validate it."
)


def on_table(source: Source, plan: Plan, left_out: Sequence[int]) -> Iterator[str]:
    if left_out:
        yield number_format.counted(
            "{count} row with a missing value was left out: line {lines}.",
            "{count} rows with a missing value were left out: lines {lines}.",
            len(left_out),
            lines=_listed(list(map(str, left_out[:_LISTED])), len(left_out)),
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
            limit = tr(
                "a model has at most {max_features} features and {max_inputs} weights",
                max_features=MAX_FEATURES,
                max_inputs=MAX_INPUTS,
            )
            if reason := str(objection(field) or (limit if full else "")):
                reasons.setdefault(reason, []).append(quoted(field.name))
    for reason, names in reasons.items():
        yield number_format.counted(
            "The column {names} was left out ({reason}).",
            "The columns {names} were left out ({reason}).",
            len(names),
            names=_listed(names),
            reason=reason,
        )


def on_predictions(plan: Plan, rows: Rows) -> Iterator[str]:
    if not rows.labels.any():
        yield tr(
            "“{label}” is never “{positive}”, so recall and the AUC are undefined.",
            label=plan.label,
            positive=plan.positive,
        )
    elif rows.labels.all():
        yield tr(
            "“{label}” is always “{positive}”, so the AUC is undefined.",
            label=plan.label,
            positive=plan.positive,
        )
    elif run_against(rows.values[:, 0], rows.labels):
        yield (
            tr(
                "The probabilities in “{probability}” run against the label: they tend to be lower "
                "where “{label}” is “{positive}”. If they are the chances of another outcome, "
                "choose that as the positive value, or choose another column.",
                probability=plan.probability,
                label=plan.label,
                positive=plan.positive,
            )
        )


def on_sets(features: Sequence[Feature], sets: Sequence[Rows]) -> list[str]:
    """What depends on the split. Nothing here tells of the values in the sealed rows."""
    training, validation, sealed = sets
    if not len(training):
        return []
    found = []
    if not len(sealed) and len(training) + len(validation) < FEWEST_TO_SEAL:
        halves = abs(len(training) - len(validation)) <= 1
        found.append((_HALVED if halves else _UNSEALED)(fewest=FEWEST_TO_SEAL))
    for place, feature in enumerate(features):
        seen = training.values[:, place]
        if (seen[:100] == seen[0]).all() and (seen == seen[0]).all():
            found.append(
                tr(
                    "“{name}” is constant in the training rows, so the model cannot learn from it.",
                    name=feature.name,
                )
            )
        if feature.levels:
            taught, asked = (
                np.bincount(rows.values[:, place].astype(np.intp), minlength=len(feature.levels))
                for rows in (training, validation)
            )
            unseen = np.flatnonzero((taught == 0) & (asked > 0))
            if len(unseen):
                found.append(
                    number_format.counted(
                        "In “{name}”, no training row has {listed}. The model treats {count} such "
                        "validation row like the commonest category, {levels}.",
                        "In “{name}”, no training row has {listed}. The model treats {count} such "
                        "validation rows like the commonest category, {levels}.",
                        int(asked[unseen].sum()),
                        name=feature.name,
                        listed=_listed([quoted(feature.levels[level]) for level in unseen]),
                        levels=quoted(feature.levels[taught.argmax()]),
                    )
                )
    return found


def _listed(items: list[str], total: int = 0) -> str:
    shown = items[:_LISTED]
    if more := (total or len(items)) - len(shown):
        shown.append(tr("{more} more", more=grouped(more)))
    return listed(shown)
