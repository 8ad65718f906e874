"""The validation rows in groups: by the group column, a category, or the halves of a number.

A threshold for each group is tried out here alone. Every other figure uses the one for all.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.group_column import MOST_GROUPS
from chancelab_core.data.table import Column
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import decision
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.groups import Outcome
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import plain
from chancelab_core.support.progress import Progress, unwatched

GROUP_COLUMN = 0
"""A way to make groups has a number: this one, or a feature's place counted from 1."""


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    places: Ints
    """Among the validation rows."""
    estimates: Estimates
    mean_probability: float


@remembered(1)
def ways(data: Data) -> dict[int, str]:
    """The columns that can make groups, with the likeliest first."""
    found = {}
    if data.group and data.validation.groups is not None:
        found[GROUP_COLUMN] = data.group.name
    features = enumerate(() if data.predictions else data.features, 1)
    for way, feature in sorted(features, key=lambda pair: not pair[1].levels):
        if len(feature.levels) <= MOST_GROUPS and feature.name not in found.values():
            found[way] = feature.name
    return found


@remembered(1)
def _first_way(data: Data) -> int | None:
    """A column that says who a row is about is never picked unasked."""
    unnamed = (
        way for way in ways(data) if way == GROUP_COLUMN or not _identifies(data, place=way - 1)
    )
    return next(unnamed, None)


def _identifies(data: Data, place: int) -> bool:
    if data.truth:
        return False
    # Imported here, so that the table reader loads only for a table.
    from chancelab_core.importing.choices.identifiers import identifies
    from chancelab_core.importing.columns.fields import Field

    feature, values = data.features[place], data.training.values[:1000, place]
    return identifies(Field(Column(feature.name, values, feature.levels), np.isnan(values)))


def way_in_use(experiment: Experiment) -> int | None:
    chosen = experiment.settings.group_by
    return chosen if chosen in ways(experiment.data) else _first_way(experiment.data)


def are_asked_for(experiment: Experiment) -> bool:
    """Whether groups were named at import or on their page, so that results should list them."""
    return experiment.settings.group_by in ways(experiment.data) or (
        GROUP_COLUMN in ways(experiment.data)
    )


@remembered(1)
def split(data: Data, model: Model, way: int, progress: Progress = unwatched) -> tuple[Group, ...]:
    """The groups that have validation rows."""
    names, members = _members(data, way)
    estimates, found = results.estimates(data, model), []
    for place, name in enumerate(names):
        progress(place / len(names))
        if len(places := np.flatnonzero(members == place)):
            own = estimates.take(places)
            found.append(Group(name, places, own, float(own.ranking.p.mean())))
    return tuple(found)


def _members(data: Data, way: int) -> tuple[tuple[str, ...], Ints | Floats]:
    if data.group and data.validation.groups is not None and way == GROUP_COLUMN:
        return data.group.levels, data.validation.groups
    feature, values = data.features[way - 1], data.validation.values[:, way - 1]
    if feature.levels:
        return feature.levels, values
    return _halves(feature, data.training.values[:, way - 1], values)


def _halves(feature: Feature, training: Floats, values: Floats) -> tuple[tuple[str, ...], Ints]:
    """Cut at the training rows' median, in as few digits as will do."""
    median, (low, high) = float(np.median(training)), (training.min(), training.max())
    digits = 2 - int(np.floor(np.log10(high - low))) if high > low else 0
    cut = round(median, digits)
    signs, above = (("<", "≥"), values >= cut) if cut > low else (("≤", ">"), values > cut)
    names = tuple(f"{feature.name} {sign} {plain(cut, 15)}" for sign in signs)
    return names, above.astype(np.int64)


def of(experiment: Experiment) -> tuple[Group, ...]:
    way = way_in_use(experiment)
    return () if way is None else split(experiment.data, experiment.model, way)


def thresholds(settings: Settings, count: int) -> tuple[float, ...]:
    own = settings.group_thresholds
    return own if len(own) == count else (settings.threshold,) * count


def outcomes(groups: Sequence[Group], settings: Settings) -> list[Outcome]:
    return [
        Outcome(one.name, at, decision.confusion(one.estimates, at), one.mean_probability)
        for one, at in zip(groups, thresholds(settings, len(groups)), strict=True)
    ]


def with_thresholds(experiment: Experiment, each: Sequence[float]) -> Experiment:
    """One for each of the present groups. With none, the one threshold serves them all."""
    return experiment.set(
        Settings.group_by.to(way_in_use(experiment)), Settings.group_thresholds.to(tuple(each))
    )


def grouped_by(experiment: Experiment, way: int) -> Experiment:
    """Thresholds that were set for other groups go."""
    if way != way_in_use(experiment):
        experiment = experiment.set(Settings.group_thresholds.to(()))
    return experiment.set(Settings.group_by.to(way))
