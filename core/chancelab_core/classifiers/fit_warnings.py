"""What makes a best fit less than it seems, in plain words: separation, leaks and repeats."""

from collections.abc import Iterator

import numpy as np

from chancelab_core.classifiers.coefficients import terms
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.models.best_fit import BestFit
from chancelab_core.support import translation
from chancelab_core.support.arrays import Flags, Floats
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import counted, grouped, plain
from chancelab_core.support.translation import listed, tr

_NEARLY_ALL = 0.995  # the AUC of one column alone, from which it looks like the answer itself
_ENOUGH = 40  # rows of each label, below which so high an AUC may be luck
_NEARLY_REPEATED = 200  # the other inputs leave less than 1 / this of its variance unexplained
_MOST_NAMED = 6


def warnings(data: Data, best: BestFit) -> tuple[str, ...]:
    return (*_on_separation(data, best), *_on_repeats(data, best))


@remembered(1)
def telling_columns(data: Data, best: BestFit) -> dict[str, str]:
    """Each column that alone gives some or all of the answer away, with a sentence that says so."""
    rows, found = data.training, {}
    stride = 1 + len(rows) // 4_000
    for place, feature in enumerate(
        data.features if rows.labels.any() and not rows.labels.all() else ()
    ):
        values = rows.values[:, place]
        check = _pure_categories if feature.levels else _cut
        if not best.is_finite and (sentence := check(data, feature, values)):
            found[feature.name] = sentence
        elif data.is_table and _all_but_tells(feature, values[::stride], rows.labels[::stride]):
            found[feature.name] = tr(
                "“{column}” alone all but gives the answer away. If it is known only after the "
                "outcome, leave it out.",
                column=feature.name,
            )
    return found


def _on_separation(data: Data, best: BestFit) -> Iterator[str]:
    if data.training.labels.all() or not data.training.labels.any():
        yield tr("Every training row has the same label, so there is no finite best fit.")
        return
    named = telling_columns(data, best)
    yield from named.values()
    if not best.is_finite and not named:
        yield tr(
            "Together, {columns} separate some or all of the training rows without a mistake. "
            "Larger weights would always fit better, so there is no finite best fit.",
            columns=_columns(data, _moved_by(best.runaway)),
        )


def _cut(data: Data, feature: Feature, values: Floats) -> str:
    labels = data.training.labels
    for upper in (True, False):
        below, above = values[labels != upper], values[labels == upper]
        if below.max() <= above.min() and below.min() < above.max():
            if below.max() == above.max():  # as with a 0-or-1 column whose 0 has one label only
                return _one_sided(data, feature, f"< {plain(above.min(), 12)}", not upper)
            if below.max() == above.min():
                return _one_sided(data, feature, f"> {plain(below.max(), 12)}", upper)
            return tr(
                "“{column}” gives the answer away: “{label}” is “{upper}” in every training row "
                "from {above} up, and “{lower}” in all the others. There is no finite best fit. "
                "If it is known only after the outcome, leave it out.",
                column=feature.name,
                label=data.label,
                upper=data.classes[upper],
                lower=data.classes[not upper],
                above=plain(above.min(), 12),
            )
    return ""


def _one_sided(data: Data, feature: Feature, condition: str, label: bool) -> str:
    return tr(
        "“{label}” is “{value}” in every training row with {column} {condition}, so that column’s "
        "weight has no finite best fit.",
        label=data.label,
        value=data.classes[label],
        column=feature.name,
        condition=condition,
    )


def _pure_categories(data: Data, feature: Feature, values: Floats) -> str:
    places = values.astype(np.intp)
    counts, ones = np.bincount(places), np.bincount(places, data.training.labels)
    pure = np.flatnonzero((counts > 0) & ((ones == 0) | (ones == counts))).tolist()
    if len(pure) == np.count_nonzero(counts):
        return tr(
            "“{column}” gives the answer away: each of its categories has only one value of "
            "“{label}”. There is no finite best fit. If it is known only after the outcome, leave "
            "it out.",
            column=feature.name,
            label=data.label,
        )
    if not pure:
        return ""
    return counted(
        "In “{column}”, the category {categories} has only one value of “{label}” in training, so "
        "its weight has no finite best fit.",
        "In “{column}”, the categories {categories} each have only one value of “{label}” in "
        "training, so their weights have no finite best fit.",
        len(pure),
        column=feature.name,
        categories=_names([feature.levels[place] for place in pure]),
        label=data.label,
    )


def _all_but_tells(feature: Feature, values: Floats, labels: Flags) -> bool:
    if min(labels.sum(), (~labels).sum()) < _ENOUGH:
        return False
    if feature.levels:
        places = values.astype(np.intp)
        scores = (np.bincount(places, labels) / np.maximum(1, np.bincount(places)))[places]
    else:
        scores = (values - values.min()) / (np.ptp(values) or 1)
    auc = Sweep.of(Estimates.stated(scores, labels)).auc or 0.5
    return max(auc, 1 - auc) >= _NEARLY_ALL


def _on_repeats(data: Data, best: BestFit) -> Iterator[str]:
    some = data.training_cases.x[:-1]
    repeated = [place for place in _moved_by(best.repeated) if np.ptp(some[place])]
    if repeated:
        yield tr(
            "{columns} repeat each other: one can be worked out from the rest. Their weights "
            "cannot be told apart, so they have no intervals. Leave out {last}, and look again.",
            columns=_columns(data, repeated),
            last=_columns(data, repeated[-1:]),
        )
    numbers = [term.category is None for term in terms(data)]
    nearly = np.flatnonzero((best.inflation > _NEARLY_REPEATED) & numbers).tolist()
    if len(nearly := [place for place in nearly if place not in repeated]) > 1:
        yield tr(
            "{columns} nearly repeat each other, so their single weights are very uncertain.",
            columns=_columns(data, nearly),
        )


def _moved_by(directions: Floats) -> list[int]:
    return [int(place) for place in np.flatnonzero((abs(directions[:, :-1]) > 1e-5).any(axis=0))]


def _columns(data: Data, inputs: list[int]) -> str:
    return _names(list(dict.fromkeys(terms(data)[place].column for place in inputs)))


def _names(names: list[str]) -> str:
    shown = [f"“{translation.shown(name)}”" for name in names[:_MOST_NAMED]]
    more = len(names) - len(shown)
    return listed(shown + [tr("{count} more", count=grouped(more))] * bool(more))
