"""Dealing a table's cases into sets, and learning from the training rows how to read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.importing import notes
from chancelab_core.importing.choices.partition import ALL_ROWS, Split, deal
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Flags, Floats, Ints, frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import LARGEST_VALUE, MAX_INPUTS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part
from chancelab_core.support.translation import tr

_BLOCK = 8192


@dataclass(frozen=True, eq=False)
class Pool:
    """Cases before they are dealt. A gap in a column of numbers is NaN."""

    features: tuple[Feature, ...]
    columns: Sequence[Floats]
    labels: Flags
    lines: Ints
    kept: Ints
    """The places of the cases to deal, in the order of their lines."""
    groups: Ints | None = None


def dealt(
    pool: Pool, split: Split | None, seed: int, fill: bool, progress: Progress
) -> dict[str, Any]:
    """The fields of `Data` that depend on the split. With none, every row is a validation row."""
    kept, none = pool.kept, pool.kept[:0]
    if split is None or split == ALL_ROWS:
        places = [none, kept, none] if split is None else [kept, none, none]
    else:
        places = [kept[chosen] for chosen in deal(pool.labels[kept], split, seed)]
    columns, filled, said = list(pool.columns), [], []
    for place, feature in enumerate(pool.features if fill else ()):
        gaps = np.isnan(columns[place])
        filled.append(frozen(pool.lines[kept[gaps[kept]]]))
        if len(filled[-1]):
            median = _median(feature, columns[place][places[0]])
            columns[place] = np.where(gaps, median, columns[place])
            said.append(notes.on_filling(feature.name, len(filled[-1]), median))
    sets = _gather(columns, pool, places, part(progress, 0, 0.6))
    features = (
        pool.features if split is None else _learn(pool.features, sets[0], part(progress, 0.6, 1))
    )
    return {
        "features": features,
        "training": sets[0],
        "validation": sets[0] if split == ALL_ROWS else sets[1],
        "sealed": sets[2],
        "seed": seed,
        "filled": tuple(filled),
        "split_notes": (*said, *notes.on_sets(features, sets)),
    }


def check_both_labels(labels: Flags, name: str, classes: tuple[str, str], split: Split) -> None:
    for count, value in zip(np.bincount(labels, minlength=2).tolist(), classes, strict=True):
        if not count and split == ALL_ROWS:
            raise InputError(
                tr(
                    "“{name}” is “{value}” in no complete row, and a model needs both labels.",
                    name=name,
                    value=value,
                )
            )
        if count < 2 and split != ALL_ROWS:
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


def _median(feature: Feature, training: Floats) -> float:
    if np.isnan(training).all():
        raise InputError(
            tr(
                "“{name}” is missing in every training row, so there is no median to fill its "
                "gaps with. Leave it out.",
                name=feature.name,
            )
        )
    return float(np.nanmedian(training))


def _gather(
    columns: Sequence[Floats], pool: Pool, places: list[Ints], progress: Progress
) -> list[Rows]:
    sets, done, total = [], 0, sum(map(len, places))
    for chosen in places:
        values = np.empty((len(chosen), len(columns)))
        for start in range(0, len(chosen), _BLOCK):
            block = chosen[start : start + _BLOCK]
            np.stack([one.take(block) for one in columns], 1, out=values[start : start + _BLOCK])
            done += len(block)
            progress(done / total)
        groups = None if pool.groups is None else pool.groups[chosen]
        sets.append(Rows(values, pool.labels[chosen], pool.lines[chosen], groups))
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
    seen = [feature.levels[place] for place in np.flatnonzero(counts)]
    chosen = feature.reference
    counts[feature.levels.index(chosen) if chosen and chosen in seen else counts.argmax()] = 0
    return replace(feature, indicators=tuple(np.flatnonzero(counts).tolist()))
