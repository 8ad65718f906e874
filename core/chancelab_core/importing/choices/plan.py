"""What to take from a table, and good guesses at it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from chancelab_core.data.table import fold
from chancelab_core.importing.choices import forecasts
from chancelab_core.importing.choices.counts import cases_in, guess_counts
from chancelab_core.importing.choices.features import as_taken, guess_features, incomplete, starves
from chancelab_core.importing.choices.labels import (
    guess_label,
    guess_positive,
    label_values,
    value_of,
)
from chancelab_core.importing.choices.partition import (
    Split,
    check_split,
    default_split,
    parse_split,
)
from chancelab_core.importing.choices.suitability import UNUSABLE, objection
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.support import number_format
from chancelab_core.support.limits import SEED
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

__all__ = [
    "Plan",
    "column_notes",
    "default_split",
    "guess",
    "guess_label",
    "guess_probability",
    "label_values",
    "parse_split",
    "why_left_out",
]

DEFAULT_SEED = 0

_ENOUGH_TO_JUDGE = 10_000
_LOOSER_NAME = re.compile(r"risk|confidence|model|estimate|^score$")


@dataclass(frozen=True)
class Plan:
    label: str
    positive: str | None
    """The label's value that counts as 1. None if it cannot be guessed."""
    features: tuple[str, ...]
    probability: str | None
    """The column of another model's probabilities, which makes this a predictions table."""
    split: Split | None
    """The shares of training, validation and sealed rows. Predictions have none."""
    seed: int
    also_positive: tuple[str, ...] = ()
    above_zero: bool = False
    """Anything but 0 counts as 1, in place of `positive`."""
    categories: tuple[str, ...] = ()
    """Columns of numbers that are taken as categories."""
    references: tuple[tuple[str, str], ...] = ()
    """Columns, each with the category that its others are set against."""
    fill_missing: bool = False
    counts: str = ""
    """The column that says how many cases each row stands for, if one does."""
    group: str = ""
    """The column to compare groups by. It is a feature only if `features` names it."""

    @property
    def positives(self) -> tuple[str, ...]:
        return () if self.positive is None else (self.positive, *self.also_positive)

    @property
    def needed(self) -> tuple[str, ...]:
        """The columns in which a gap costs the row."""
        features = () if self.fill_missing else self.features
        return tuple(filter(None, (self.label, self.probability, self.counts, *features)))


def guess(
    source: Source,
    *,
    label: str | None = None,
    positive: str | None = None,
    features: Sequence[str] | None = None,
    probability: str | None = None,
    split: Split | None = None,
    seed: int | None = None,
    also_positive: Sequence[str] = (),
    above_zero: bool = False,
    categories: Sequence[str] = (),
    references: Sequence[tuple[str, str]] = (),
    fill_missing: bool = False,
    counts: str | None = None,
    group: str = "",
) -> Plan:
    """A plan that keeps what is given, in the table's own spelling, and fills in the rest."""
    seed = DEFAULT_SEED if seed is None else seed
    SEED.check(seed)
    given = list(dict.fromkeys(map(source.field, features or ())))
    coded = list(dict.fromkeys(map(source.field, (*categories, *dict(references)))))
    stated = None if probability is None else source.field(probability)
    taken = [field.name for field in (*given, stated) if field]
    counts = counts and source.field(counts).name
    if group := group and source.field(group).name:
        taken.append(group)
    target = source.field(guess_label(source, [*taken, counts or ""]) if label is None else label)
    if counts is None:
        counts = guess_counts(source)
        counts = "" if counts in (*taken, target.name, *(one.name for one in coded)) else counts
    cases = cases_in(source, counts) if counts else None
    if positive is None:
        values = [None if above_zero else guess_positive(target, stated, cases)]
    else:
        typed = (positive, *also_positive)
        values = list(dict.fromkeys(value_of(target, one, stated is not None) for one in typed))
    more = tuple(filter(None, values[1:]))
    if stated:
        basic = Plan(target.name, values[0], (), stated.name, None, seed, more, above_zero)
        return replace(basic, counts=counts, group=group)
    if features is None:
        guessed = guess_features(source, target, coded)
        given = [one for one in guessed if one.name not in (counts, group)]
    if split is None:
        kept = ~incomplete([target] if fill_missing else [target, *given])
        split = default_split(int(np.count_nonzero(kept) if cases is None else cases[kept].sum()))
    return Plan(
        target.name,
        values[0],
        tuple(field.name for field in given),
        None,
        check_split(split),
        seed,
        more,
        above_zero,
        tuple(field.name for field in coded if field in given and not field.column.levels),
        tuple(
            (field.name, value_of(Field(as_taken(field, True, fill_missing), field.missing), value))
            for name, value in references
            if (field := source.field(name)) in given
        ),
        fill_missing,
        counts,
        group,
    )


def guess_probability(source: Source, label: str) -> str | None:
    """The column of probabilities for this label, if the table looks like a model's predictions."""
    target = source.field(label)
    named = [field for field in forecasts.named_columns(source) if field is not target]
    if sides := forecasts.sides(source, named):
        if target in sides:
            return sides[target].name
        named = [field for field in named if field not in sides.values()]
    if named:
        return max(reversed(named), key=lambda field: _fit(field, target)).name
    usable = guess_features(source, target)
    alone = len(usable) == 1 and _LOOSER_NAME.search(fold(usable[0].name))
    return usable[0].name if alone and forecasts.holds_probabilities(usable[0]) else None


def why_left_out(source: Source, plan: Plan, field: Field) -> str:
    """What there is against a column that the plan does not use, if anything."""
    if reason := objection(field):
        return field.problem if reason == UNUSABLE else reason()
    if field.known == len(source):
        return ""
    label = source.field(plan.label)
    gappy = [one for one in map(source.field, plan.features) if one.known < len(source)]
    if starves(field, label, incomplete([label, *gappy])):
        return tr("empty for nearly every case of one label")
    return ""


def column_notes(source: Source, plan: Plan) -> dict[str, str]:
    """A few words on each column: what it is, or why the plan leaves it out."""
    roles = {
        plan.group: tr("groups, and a feature") if plan.group in plan.features else tr("groups"),
        plan.counts: tr("counts"),
        plan.probability: tr("probability"),
        plan.label: tr("label"),
    }

    def note(field: Field) -> str:
        if field.name not in (*roles, *plan.features):
            reason = why_left_out(source, plan, field) or tr("not chosen")
            return tr("left out: {objection}", objection=reason)
        if field.problem:
            return field.problem
        kind = tr("number")
        if field.column.levels or field.name in plan.categories:
            kind = tr("categories")
            if field.counts:
                kind = number_format.counted(
                    "{count} category", "{count} categories", len(field.counts)
                )
        kind = roles.get(field.name, kind)
        gaps = len(source) - field.known
        return tr("{kind}, {gaps} missing", kind=kind, gaps=grouped(gaps)) if gaps else kind

    return {field.name: note(field) for field in source.fields}


def _fit(stated: Field, label: Field) -> tuple[bool, bool, int]:
    """How well a column of probabilities goes with the label, for choosing among several."""
    positive = guess_positive(label, stated)
    if positive is None or label.categories is None:
        return False, False, 0
    known = np.flatnonzero(~incomplete([stated, label]))[:_ENOUGH_TO_JUDGE]
    y = label.categories.matches(positive)[known]
    against = forecasts.run_against(stated.column.values[known], y)
    return not against, positive == guess_positive(label), forecasts.shared_words(stated, label)
