"""The column to compare groups by. It is always the user's choice, and never guessed."""

import numpy as np

from chancelab_core.data.group_column import MOST_GROUPS, GroupColumn
from chancelab_core.importing.choices.features import as_taken
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.arrays import Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


def why_not_groups(field: Field, plan: Plan) -> str:
    if field.name in (plan.label, plan.probability, plan.counts):
        return tr(
            "“{name}” holds the label, the probabilities or the counts, so it cannot also hold "
            "the groups.",
            name=field.name,
        )
    gaps = field.known < len(field.missing)
    if field.problem or (field.counts and 2 <= len(field.counts) + gaps <= MOST_GROUPS):
        return field.problem
    if field.known and len(field.counts) != 1:
        return tr(
            "“{name}” has too many different values to compare groups by. At most {most} groups "
            "can be compared.",
            name=field.name,
            most=MOST_GROUPS,
        )
    return tr("“{name}” is the same in every row, so it makes only one group.", name=field.name)


def taken(source: Source, plan: Plan) -> tuple[GroupColumn, Ints] | tuple[None, None]:
    """With each row's group. Gaps make a group of their own, so that they cost no row."""
    if not plan.group:
        return None, None
    field = source.field(plan.group)
    if reason := why_not_groups(field, plan):
        raise InputError(reason)
    column = as_taken(field, as_categories=True, fill=True)
    return GroupColumn(column.name, column.levels), column.values.astype(np.int64)
