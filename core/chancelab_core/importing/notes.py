"""The sentences that tell the user what an import did with their table."""

from collections.abc import Iterator, Sequence

import numpy as np

from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.importing import repeats
from chancelab_core.importing.cells.cell_text import quoted
from chancelab_core.importing.choices import counts, gaps
from chancelab_core.importing.choices.forecasts import run_against
from chancelab_core.importing.choices.identifiers import identifies
from chancelab_core.importing.choices.partition import FEWEST_TO_SEAL
from chancelab_core.importing.choices.plan import Plan, why_left_out
from chancelab_core.importing.choices.suitability import UNUSABLE, objection
from chancelab_core.importing.columns.source import Source
from chancelab_core.support import number_format
from chancelab_core.support.limits import MAX_FEATURES, MAX_INPUTS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, listed, tr

_LISTED = 20
_LINES = 8
_UNSEALED = Phrase(
    "With fewer than {fewest} rows, a final test would be too small to trust, so no rows are sealed."
)
_HALVED = Phrase(
    "With fewer than {fewest} rows, a final test would be too small to trust, so no rows are "
    "sealed: half train the model and half validate it."
)


def on_table(source: Source, plan: Plan, left_out: Sequence[int]) -> Iterator[str]:
    if plan.counts:
        yield counts.counts_note(source, plan.counts)
    if left_out:
        yield number_format.counted(
            "{count} row with a missing value was left out: line {lines}.",
            "{count} rows with a missing value were left out: lines {lines}.",
            len(left_out),
            lines=_listed(list(map(str, left_out[:_LINES])), len(left_out)),
        )
        yield from _on_gaps(source, plan)
    for name, code, count in gaps.codes(source, plan):
        yield tr(
            "“{name}” is {code} in {count} rows, far from all its other values. If {code} means "
            "“not known”, declare it missing.",
            name=name,
            code=code,
            count=grouped(count),
        )
    if plan.group:
        yield from _on_group(source, plan)
    if not plan.probability:
        yield from on_columns(source, plan)


def _on_group(source: Source, plan: Plan) -> Iterator[str]:
    if plan.group not in plan.features and not plan.probability:
        yield tr(
            "“{name}” is kept to compare groups by. The model sees it only if it is also a feature.",
            name=plan.group,
        )
    if identifies(source.field(plan.group)):
        yield tr(
            "The groups in “{name}” look like names or identifiers. They go into saved files, "
            "reports and assignments.",
            name=plan.group,
        )


def _on_gaps(source: Source, plan: Plan) -> Iterator[str]:
    costly = gaps.costly(source, plan)
    places = [f"{quoted(one.name)} ({grouped(len(source) - one.known)})" for one in costly]
    yield tr("The gaps are in {columns}.", columns=_listed(places))
    if worst := next((one for one in costly if one.name in plan.features), None):
        yield tr(
            "An import keeps more rows if you leave “{name}” out or fill the gaps.", name=worst.name
        )
    for field in costly:
        if word := gaps.word_to_keep(field):
            yield tr(
                "In “{name}”, “{word}” was read as missing. If it is a category, take it off the "
                "missing codes.",
                name=field.name,
                word=word,
            )


def on_filling(name: str, count: int, median: float) -> str:
    return number_format.counted(
        "{count} gap in “{name}” was filled with {median}, the median of the training rows.",
        "{count} gaps in “{name}” were filled with {median}, the median of the training rows.",
        count,
        name=name,
        median=number_format.plain(median, 12),
    )


def on_columns(source: Source, plan: Plan) -> Iterator[str]:
    """Which columns are not features, and why. Those that the user passed over go unmentioned."""
    inputs = sum(max(1, len(source.field(name).column.levels) - 1) for name in plan.features)
    reasons: dict[str, list[str]] = {}
    for field in source.fields:
        if field.name in (plan.label, plan.counts, plan.group, *plan.features):
            continue
        if objection(field) == UNUSABLE:
            yield tr(
                "The column “{name}” was left out. {problem}",
                name=field.name,
                problem=field.problem,
            )
        else:
            full = len(plan.features) >= MAX_FEATURES
            full = full or inputs + len(field.column.levels) - 1 > MAX_INPUTS
            limit = tr(
                "a model has at most {max_features} features and {max_inputs} weights",
                max_features=MAX_FEATURES,
                max_inputs=MAX_INPUTS,
            )
            if reason := why_left_out(source, plan, field) or (limit if full else ""):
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
    if not len(validation):
        found.append(
            tr(
                "Every row trains the model, and the same rows judge it, so every score flatters: "
                "expect worse on new cases."
            )
        )
    elif not len(sealed) and len(training) + len(validation) < FEWEST_TO_SEAL:
        halves = abs(len(training) - len(validation)) <= 1
        found.append((_HALVED if halves else _UNSEALED)(fewest=FEWEST_TO_SEAL))
    if copies := repeats.copies(training, validation):
        found.append(
            tr(
                "{count} validation rows repeat a training row exactly. If the table holds cases "
                "twice, the scores flatter: remove the copies.",
                count=grouped(copies),
            )
        )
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
            taught[list(feature.indicators)] = 0
            reference = feature.levels[taught.argmax()]
            if feature.reference not in (None, reference):
                found.append(
                    tr(
                        "In “{name}”, no training row has “{chosen}”, so the reference category "
                        "is “{reference}”.",
                        name=feature.name,
                        chosen=feature.reference,
                        reference=reference,
                    )
                )
            if len(unseen):
                found.append(
                    number_format.counted(
                        "In “{name}”, no training row has {listed}. The model treats {count} such "
                        "validation row like the reference category, {levels}.",
                        "In “{name}”, no training row has {listed}. The model treats {count} such "
                        "validation rows like the reference category, {levels}.",
                        int(asked[unseen].sum()),
                        name=feature.name,
                        listed=_listed([quoted(feature.levels[level]) for level in unseen]),
                        levels=quoted(reference),
                    )
                )
    return found


def _listed(items: list[str], total: int = 0) -> str:
    shown = items[:_LISTED]
    if more := (total or len(items)) - len(shown):
        shown.append(tr("{more} more", more=grouped(more)))
    return listed(shown)
