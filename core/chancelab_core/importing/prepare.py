"""From a table and a plan to the rows of an experiment."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np

from chancelab_core.data.dataset import LARGEST_VALUE, Data, Feature, Rows
from chancelab_core.data.table import Column, fold
from chancelab_core.importing import notes
from chancelab_core.importing.cells.cell_text import quoted
from chancelab_core.importing.choices.outcomes import opposite
from chancelab_core.importing.choices.partition import Split, deal
from chancelab_core.importing.choices.plan import Plan, guess, incomplete, listing
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Flags, Floats, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_FEATURES, MAX_INPUTS, SEED
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr

_BLOCK = 8192


def prepare(source: Source, plan: Plan, progress: Progress = unwatched) -> Data:
    """The complete rows, split and scaled; or, for predictions, all as validation rows."""
    plan = guess(source, **vars(plan))
    label = source.field(plan.label)
    if plan.probability and plan.positive is None and len(label.counts) == 1:
        raise InputError(
            tr(
                "“{name}” is {counts} in every row. Choose the positive value: the outcome that "
                "the probabilities are for, even if it never happened.",
                name=label.name,
                counts=quoted(label.counts[0][0]),
            )
        )
    labels, classes = _labels(label, plan.positive, source.lines)
    fields = _chosen(source, plan)
    columns = [field.usable() for field in fields]
    gaps = incomplete([label, *fields])
    kept = np.flatnonzero(~gaps)
    if not len(kept):
        emptiest = min(label, *fields, key=lambda field: field.known)
        raise InputError(
            tr(
                "Every row has a missing value. “{name}” has the most: {count} of {count2}.",
                name=emptiest.name,
                count=grouped(len(source) - emptiest.known),
                count2=grouped(len(source)),
            )
        )
    values = [column.values for column in columns]
    if plan.split is None:
        _check_probabilities(columns[0], source.lines)
        places = [kept[:0], kept, kept[:0]]
    else:
        _check_both_labels(labels[kept], label.name, classes)
        places = [kept[chosen] for chosen in deal(labels[kept], plan.split, plan.seed)]
    sets = _gather(values, labels, source.lines, places, part(progress, 0, 0.6))
    features = tuple(Feature(column.name, levels=column.levels) for column in columns)
    if plan.split is not None:
        features = _learn(features, sets[0], part(progress, 0.6, 1))
    left_out = tuple(source.lines[gaps].tolist())
    data = Data(
        source.name,
        features,
        training=sets[0],
        validation=sets[1],
        sealed=sets[2],
        seed=plan.seed,
        label=label.name,
        classes=classes,
        predictions=plan.split is None,
        notes=(
            *source.notes,
            *notes.on_table(source, plan, left_out),
            *(notes.on_predictions(plan, sets[1]) if plan.probability else ()),
        ),
        split_notes=tuple(notes.on_sets(features, sets)),
        left_out=left_out,
        fingerprint=_fingerprint(source, label),
    )
    progress(1)
    return data


def resplit(data: Data, seed: int, progress: Progress = unwatched) -> Data:
    """The same rows dealt afresh into sets of the same sizes, with the scaling learnt again."""
    SEED.check(seed)
    if data.predictions:
        return replace(data, seed=seed)
    if data.truth:
        raise InputError(tr("Synthetic rows are drawn afresh, not split."))
    old = [data.training, data.validation, data.sealed]
    lines = np.concatenate([rows.lines for rows in old])
    labels = np.concatenate([rows.labels for rows in old])
    _check_both_labels(labels, data.label, data.classes)
    order = np.argsort(lines, kind="stable")
    split: Split = (len(old[0]) / len(lines), len(old[1]) / len(lines), len(old[2]) / len(lines))
    places = [order[chosen] for chosen in deal(labels[order], split, seed)]
    values = []
    for place in range(len(data.features)):
        values.append(np.concatenate([rows.values[:, place] for rows in old]))
        progress(0.3 * len(values) / len(data.features))
    sets = _gather(values, labels, lines, places, part(progress, 0.3, 0.7))
    features = _learn(data.features, sets[0], part(progress, 0.7, 1))
    return replace(
        data,
        features=features,
        training=sets[0],
        validation=sets[1],
        sealed=sets[2],
        seed=seed,
        split_notes=tuple(notes.on_sets(features, sets)),
    )


def _fingerprint(source: Source, label: Field) -> str:
    """The values of a thousand rows or so tell tables apart, however the file was saved."""
    stride, check = 1 + len(source) // 1_000, crc32(fold(label.name).encode(errors="replace"))
    for field in source.fields:
        check = crc32(np.nan_to_num(field.column.values[::stride]).tobytes(), check)
    return f"{len(source)}-{check:08x}"


def _labels(label: Field, positive: str | None, lines: Ints) -> tuple[Flags, tuple[str, str]]:
    label.usable()
    if positive is None or label.categories is None:
        advice = tr("Choose another column")
        if len(label.counts) > 2 and label.categories:
            rarest = label.counts[-1][0]
            row = (label.categories.values == label.categories.levels.index(rarest)).argmax()
            advice = tr(
                "Correct the cells ({rarest} is on line {lines}), or choose the positive value "
                "to set it against the rest",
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
    others = [value for value, _ in label.counts if value != positive]
    negative = others[0] if len(others) == 1 else tr("not {positive}", positive=positive)
    return label.categories.matches(positive), (
        negative if others else opposite(positive),
        positive,
    )


def _chosen(source: Source, plan: Plan) -> list[Field]:
    names = (plan.probability,) if plan.probability else plan.features
    if plan.label in names:
        raise InputError(
            tr("“{label}” is the label, so it cannot also be used to predict it.", label=plan.label)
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


def _check_both_labels(labels: Flags, name: str, classes: tuple[str, str]) -> None:
    for count, value in zip(np.bincount(labels, minlength=2).tolist(), classes, strict=True):
        if count < 2:
            raise InputError(
                number_format.counted(
                    "“{name}” is “{value}” in {count} complete row. Each label needs at least two: "
                    "one for training and one for validation.",
                    "“{name}” is “{value}” in {count} complete rows. Each label needs at least "
                    "two: one for training and one for validation.",
                    count,
                    name=name,
                    value=value,
                )
            )


def _gather(
    columns: Sequence[Floats], labels: Flags, lines: Ints, places: list[Ints], progress: Progress
) -> list[Rows]:
    sets, done, total = [], 0, sum(map(len, places))
    for chosen in places:
        values = np.empty((len(chosen), len(columns)))
        for start in range(0, len(chosen), _BLOCK):
            block = chosen[start : start + _BLOCK]
            values[start : start + _BLOCK] = np.array([column[block] for column in columns]).T
            done += len(block)
            progress(done / total)
        sets.append(Rows(values, labels[chosen], lines[chosen]))
    return sets


def _learn(features: Sequence[Feature], training: Rows, progress: Progress) -> tuple[Feature, ...]:
    """The features with their scaling and indicators. It is handed the training rows alone."""
    learnt = []
    for place, feature in enumerate(features):
        values = np.ascontiguousarray(training.values[:, place])
        learnt.append((_indicated if feature.levels else _scaled)(feature, values))
        progress((place + 1) / len(features))
    inputs = sum(len(feature.input_names) for feature in learnt)
    if inputs > MAX_INPUTS:
        widest = max(learnt, key=lambda feature: len(feature.indicators))
        raise InputError(
            tr(
                "These features need {inputs} weights, and a model has at most {max_inputs}. "
                "“{name}” alone has {count} categories.",
                inputs=grouped(inputs),
                max_inputs=MAX_INPUTS,
                name=widest.name,
                count=grouped(len(widest.indicators) + 1),
            )
        )
    if not inputs:
        raise InputError(
            tr(
                "“{name}” has one value in all the training rows, so there is nothing to learn "
                "from. Choose another feature.",
                name=learnt[0].name,
            )
        )
    return tuple(learnt)


def _scaled(feature: Feature, values: Floats) -> Feature:
    spread = float(values.std())
    if values.min() == values.max() or spread < 1 / LARGEST_VALUE:
        return Feature(feature.name, float(values[0]))
    return Feature(feature.name, float(values.mean()), spread)


def _indicated(feature: Feature, values: Floats) -> Feature:
    counts = np.bincount(values.astype(np.intp))
    counts[counts.argmax()] = 0
    return replace(feature, indicators=tuple(np.flatnonzero(counts).tolist()))
