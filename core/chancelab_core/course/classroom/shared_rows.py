"""A teacher's table as the students get it: with nothing that says whose row is whose."""

import os
from dataclasses import replace

import numpy as np

from chancelab_core.course.lessons.dealing import deal_rows
from chancelab_core.data.dataset import Data
from chancelab_core.data.group_column import GroupColumn
from chancelab_core.data.rows import Rows
from chancelab_core.data.table import Column, Table
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_INPUTS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.randomness import Purpose, Stream
from chancelab_core.support.translation import tr


def anonymous(data: Data, name: str) -> Data:
    """Shuffled by a seed that is kept nowhere, and numbered afresh. `name` names the sample.

    The notes of the import go too, since they quote lines and the columns that were left out.
    """
    if not data.is_table:
        return data
    if data.flatters:
        data = deal_rows(data, 0)
    rows = Rows.joined(data.sets)
    tickets = Stream(int.from_bytes(os.urandom(16)), Purpose.SPLIT).uniform(len(rows))
    rows = rows.take(np.argsort(tickets))
    columns = [column.pruned() for column in _columns(data, rows)]
    _check_weights(columns)
    filled = tuple(1 + np.flatnonzero(np.isin(rows.lines, lines)) for lines in data.filled)
    group = _group(data, rows)
    rows = Rows(
        np.column_stack([column.values for column in columns]),
        rows.labels,
        np.arange(1, len(rows) + 1, dtype=np.int64),
        group.values.astype(np.int64) if group else None,
    )
    ends = np.cumsum([len(data.training), len(data.validation)])
    training, validation, sealed = map(rows.take, np.split(np.arange(len(rows)), ends))
    undealt = replace(
        data,
        features=tuple(
            replace(feature, levels=one.levels, indicators=tuple(range(1, len(one.levels))))
            for feature, one in zip(data.features, columns, strict=True)
        ),
        training=training,
        validation=validation,
        sealed=sealed,
        notes=(),
        left_out=(),
        fingerprint=name,
        filled=filled,
        group=GroupColumn(group.name, group.levels) if group else None,
    )
    return deal_rows(undealt, 0)


def is_same_table(one: Data, other: Data) -> bool:
    """With the same columns, whether or not it has been shuffled and dealt."""

    def outline(data: Data) -> tuple[object, ...]:
        return data.name, data.label, data.classes, [each.name for each in data.features]

    return one.is_table and other.is_table and outline(one) == outline(other)


def as_table(data: Data) -> Table:
    """Every row that an assignment carries, in the order of their numbers."""
    rows = Rows.joined(data.sets)
    columns, group = _columns(data, rows), _group(data, rows)
    if group and group.name not in (column.name for column in columns):
        columns.append(group)
    return Table((*columns, Column(data.label, rows.labels.astype(np.float64), data.classes)))


def described(data: Data) -> str:
    group = [data.group.name] if data.group else []
    every = dict.fromkeys((*(one.name for one in data.features), *group, data.label))
    names = ", ".join(f"“{name}”" for name in every)
    return tr(
        "The assignment holds {count} rows of “{name}”, shuffled and numbered afresh, with "
        "these columns and no others: {names}.",
        count=grouped(data.row_count),
        name=data.name,
        names=names,
    )


def _columns(data: Data, rows: Rows) -> list[Column]:
    pairs = zip(data.features, rows.values.T, strict=True)
    return [Column(feature.name, values, feature.levels) for feature, values in pairs]


def _group(data: Data, rows: Rows) -> Column | None:
    """Its levels are sorted, since their order in the table would tell of its first rows."""
    if data.group is None or rows.groups is None:
        return None
    levels = sorted(data.group.levels)
    moved = np.array([levels.index(level) for level in data.group.levels], dtype=np.float64)
    return Column(data.group.name, moved[rows.groups], tuple(levels)).pruned()


def _check_weights(columns: list[Column]) -> None:
    """Some student's training rows may hold every category."""
    weights = sum(len(column.levels) - 1 if column.levels else 1 for column in columns)
    if weights > MAX_INPUTS:
        raise InputError(
            tr(
                "Some students’ rows would need {weights} weights, and a model has at most "
                "{max_inputs}. Leave out a column that has many categories.",
                weights=grouped(weights),
                max_inputs=MAX_INPUTS,
            )
        )
