"""An experiment's own rows as a table again, for when the table that they came from is not at hand."""

from dataclasses import replace

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import joined_groups
from chancelab_core.data.table import Column
from chancelab_core.importing.choices.partition import Split
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.sets import Pool
from chancelab_core.support.progress import Progress, unwatched


def shares(data: Data) -> Split:
    data = data.as_given
    training, validation, sealed = (len(rows) / data.row_count for rows in data.sets)
    return training, validation, sealed


def pool(data: Data, progress: Progress = unwatched) -> Pool:
    """Every row once, with the gaps that were filled open again."""
    data = data.as_given
    lines = np.concatenate([rows.lines for rows in data.sets])
    columns = []
    for place in range(len(data.features)):
        columns.append(np.concatenate([rows.values[:, place] for rows in data.sets]))
        if data.filled:
            columns[-1][np.isin(lines, data.filled[place])] = np.nan
        progress(len(columns) / len(data.features))
    labels = np.concatenate([rows.labels for rows in data.sets])
    order = np.argsort(lines, kind="stable")
    return Pool(data.features, columns, labels, lines, order, joined_groups(data.sets))


def source(data: Data, progress: Progress = unwatched) -> Source:
    cases = pool(data, progress)
    order = cases.kept
    columns = [
        Column(feature.name, values[order], feature.levels)
        for feature, values in zip(data.features, cases.columns, strict=True)
    ]
    group = data.group
    if group and cases.groups is not None and group.name not in (one.name for one in columns):
        columns.append(Column(group.name, cases.groups[order].astype(float), group.levels))
    columns.append(Column(data.label, cases.labels[order].astype(float), data.classes))
    fields = tuple(Field(column, np.isnan(column.values)) for column in columns)
    return Source(data.name, fields, cases.lines[order], ())


def plan(data: Data) -> Plan:
    """The choices that give this data from its `source`."""
    names = tuple(feature.name for feature in data.features)
    group = data.group.name if data.group and joined_groups(data.sets) is not None else ""
    if data.predictions:
        return Plan(data.label, data.classes[1], (), names[0], None, data.seed, group=group)
    references = tuple((one.name, one.reference) for one in data.features if one.reference)
    basic = Plan(data.label, data.classes[1], names, None, shares(data), data.seed, group=group)
    return replace(basic, references=references, fill_missing=bool(data.filled))


def as_same_table(new: Data, old: Data) -> Data:
    """Rows prepared from the `source` of `old`, with what was known of the table behind it."""
    return replace(
        new,
        notes=tuple(dict.fromkeys((*old.notes, *new.notes))),
        left_out=tuple(sorted((*old.left_out, *new.left_out))),
        fingerprint=old.fingerprint,
        counts=new.counts or old.counts,
    )
