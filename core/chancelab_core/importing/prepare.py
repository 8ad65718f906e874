"""From a table and a plan to the rows of an experiment."""

from dataclasses import replace
from zlib import crc32

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.table import Column, fold
from chancelab_core.importing import held, notes
from chancelab_core.importing.cells.cell_text import quoted
from chancelab_core.importing.choices import counts, groups
from chancelab_core.importing.choices.features import as_taken, incomplete
from chancelab_core.importing.choices.labels import class_names, having, listing
from chancelab_core.importing.choices.partition import default_split
from chancelab_core.importing.choices.plan import Plan, guess
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.counting_tables import counts_column, holds_messages
from chancelab_core.importing.sets import Pool, check_both_labels, dealt
from chancelab_core.support.arrays import Flags, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_FEATURES, SEED
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr


def prepare(source: Source, plan: Plan, progress: Progress = unwatched) -> Data:
    """The usable rows, split and scaled; or, for predictions, all as validation rows."""
    plan = guess(source, **vars(plan))
    label = source.field(plan.label)
    labels, classes = _labels(label, plan, source.lines)
    columns = [
        as_taken(field, field.name in plan.categories, plan.fill_missing)
        for field in _chosen(source, plan)
    ]
    needed = [source.field(name) for name in plan.needed]
    gaps = incomplete(needed)
    if gaps.all():
        emptiest = min(needed, key=lambda field: field.known)
        raise InputError(
            tr(
                "Every row has a missing value. “{name}” has the most: {count} of {count2}.",
                name=emptiest.name,
                count=grouped(len(source) - emptiest.known),
                count2=grouped(len(source)),
            )
        )
    left_out = tuple(source.lines[gaps].tolist())
    values, lines = [column.values for column in columns], source.lines
    group, members = groups.taken(source, plan)
    if plan.counts:
        rows = np.repeat(np.arange(len(source)), counts.cases_in(source, plan.counts))
        values, labels, gaps = [one[rows] for one in values], labels[rows], gaps[rows]
        members = None if members is None else members[rows]
        lines = np.arange(1, len(rows) + 1, dtype=np.int64)
    if plan.split is None:
        _check_probabilities(columns[0], source.lines)
    else:
        check_both_labels(labels[~gaps], label.name, classes, plan.split)
    references = dict(plan.references)
    features = tuple(
        Feature(one.name, levels=one.levels, reference=references.get(one.name)) for one in columns
    )
    pool = Pool(features, values, labels, lines, np.flatnonzero(~gaps), members)
    sets = dealt(pool, plan.split, plan.seed, plan.fill_missing, part(progress, 0, 0.9))
    data = Data(
        source.name,
        **sets,
        label=label.name,
        classes=classes,
        predictions=plan.split is None,
        notes=(
            *source.notes,
            *notes.on_table(source, plan, left_out),
            *(notes.on_predictions(plan, sets["validation"]) if plan.probability else ()),
        ),
        left_out=left_out,
        fingerprint=_fingerprint(source, label, plan.counts),
        counts=plan.counts,
        group=group,
    )
    progress(1)
    return data


def resplit(data: Data, seed: int, progress: Progress = unwatched) -> Data:
    """The same rows dealt afresh, with the scaling and the medians for gaps learnt again.

    The sets keep their sizes. Where every row trained, they get the usual shares.
    """
    SEED.check(seed)
    if data.predictions:
        return replace(data, seed=seed)
    if data.truth:
        raise InputError(tr("Synthetic rows are drawn afresh, not split."))
    split = default_split(data.row_count) if data.flatters else held.shares(data)
    pool = held.pool(data, part(progress, 0, 0.3))
    check_both_labels(pool.labels, data.label, data.classes, split)
    return replace(data, **dealt(pool, split, seed, bool(data.filled), part(progress, 0.3, 1)))


def is_made_from(data: Data, source: Source) -> bool:
    return data.fingerprint == _fingerprint(source, source.field(data.label), data.counts)


def _fingerprint(source: Source, label: Field, counts: str) -> str:
    """The values of a thousand rows or so tell tables apart, however the file was saved."""
    stride, check = 1 + len(source) // 1_000, crc32(fold(label.name).encode(errors="replace"))
    for field in source.fields:
        check = crc32(np.nan_to_num(field.column.values[::stride]).tobytes(), check)
    return f"{len(source)}-{check:08x}" + ("-counted" if counts else "")


def _labels(label: Field, plan: Plan, lines: Ints) -> tuple[Flags, tuple[str, str]]:
    column = label.usable()
    if plan.above_zero and not column.levels:
        return column.values != 0, ("0", tr("not {positive}", positive="0"))
    if plan.probability and plan.positive is None and len(label.counts) == 1:
        raise InputError(
            tr(
                "“{name}” is {counts} in every row. Choose the positive value: the outcome that "
                "the probabilities are for, even if it never happened.",
                name=label.name,
                counts=quoted(label.counts[0][0]),
            )
        )
    if plan.positive is None or label.categories is None:
        advice = tr("Choose another column")
        if len(label.counts) > 2 and label.categories:
            rarest = label.counts[-1][0]
            row = (label.categories.values == label.categories.levels.index(rarest)).argmax()
            advice = tr(
                "Correct the cells ({rarest} is on line {lines}), or choose one or more positive "
                "values to set against the rest",
                rarest=quoted(rarest),
                lines=lines[row],
            )
        raise InputError(
            tr(
                "A label needs two values, but “{name}” has {listing}. {advice}.",
                name=label.name,
                listing=listing(label),
                advice=advice,
            )
        )
    return having(label, plan.positives), class_names(label, plan.positives)


def _chosen(source: Source, plan: Plan) -> list[Field]:
    names = (plan.probability,) if plan.probability else plan.features
    if plan.label in names:
        raise InputError(
            tr("“{label}” is the label, so it cannot also be used to predict it.", label=plan.label)
        )
    counts_column(source, plan.counts, (plan.label, *names))
    if not names and holds_messages(source):
        raise InputError(
            tr("This is a table of messages. Drop it on the window to open it in the spam filter.")
        )
    if not names:
        raise InputError(
            tr("No column is chosen as a feature.") + " " + " ".join(notes.on_columns(source, plan))
            if len(source.fields) > 1
            else tr(
                "The table has only the column “{label}”. It needs a label and a feature, with "
                "commas, semicolons or tabs between them.",
                label=plan.label,
            )
        )
    if len(names) > MAX_FEATURES:
        raise InputError(
            tr(
                "A model takes at most {max_features} features, not {count}.",
                max_features=MAX_FEATURES,
                count=len(names),
            )
        )
    return [source.field(name) for name in names]


def _check_probabilities(column: Column, lines: Ints) -> None:
    wrong = ~np.isnan(column.values) if column.levels else np.abs(column.values - 0.5) > 0.5
    if wrong.any():
        row = int(wrong.argmax())
        raise InputError(
            tr(
                "Line {lines}, column “{name}”: “{column}” is not a probability. Write one from 0 "
                "to 1, like 0.73 or 73%.",
                lines=lines[row],
                name=column.name,
                column=column.text(row),
            )
        )
