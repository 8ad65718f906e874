"""What the pages and the report say of a repair, with its arithmetic."""

from bisect import bisect_right

from chancelab.wording import phrases
from chancelab_core.classifiers.folds import FOLDS
from chancelab_core.classifiers.repaired_model import RepairedModel
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.repair import Judged
from chancelab_core.metrics import difference, recalibration
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.population_shift import Correction, corrected
from chancelab_core.metrics.recalibration import Isotonic, Mapping, Platt
from chancelab_core.models.logistic import log_odds
from chancelab_core.support.number_format import (
    chance,
    equals,
    fixed,
    grouped,
    plain,
    share,
    signed_sum,
)
from chancelab_core.support.translation import Phrase, tr

SCORES = (Phrase("Loss"), Phrase("Brier score"), Phrase("AUC"))
HALVES = (Phrase("for one half"), Phrase("for the other"))
_EXAMPLE = 0.8


def scores(judged: Judged) -> tuple[str, str, str]:
    return phrases.loss(judged.loss), fixed(judged.brier), share(judged.auc)


def how_fitted(data: Data, model: RepairedModel) -> str:
    if len(model.mappings) > 1:
        return tr(
            "The {count} rows are halved. Each half gets a curve fitted to the other.",
            count=grouped(len(data.validation)),
        )
    return tr(
        "It is fitted to the {count} training rows, each estimated by a model trained without it "
        "({folds} folds).",
        count=grouped(len(data.training)),
        folds=FOLDS,
    )


def verdict(data: Data, before: Judged, after: Judged) -> str:
    """What became of the loss."""
    if data.flatters:
        return tr("The first looks too good, so it may rise.")
    if phrases.loss(before.loss) == phrases.loss(after.loss):
        return tr("The repair makes no difference here.")
    gap = difference.between(before.estimates, after.estimates)
    if gap and gap.could_be_luck:
        return tr("So small a change could be luck.")
    if (after.loss or 0) < (before.loss or 0):
        return tr("The repair helps on these rows.")
    return tr("The repair does not help on these rows.")


def luck(before: Judged, after: Judged) -> str:
    """What a learner needs to reach the verdict alone."""
    gap = difference.between(before.estimates, after.estimates)
    return (
        tr("Luck alone could change it by {margin}.", margin=phrases.loss(gap.margin))
        if gap
        else " "
    )


def ranking(model: RepairedModel) -> str:
    """Why the AUC has moved, or has not."""
    mapping, *others = model.mappings
    if others:
        return tr("The halves’ curves differ, so ranks can move.")
    if isinstance(mapping, Isotonic):
        return tr("The order stays, but each pool becomes a tie.")
    if mapping.slope > 0:
        return tr("A rising curve keeps the order of the cases.")
    if mapping.slope < 0:
        return tr("A falling curve reverses the order of the cases.")
    return tr("A level line gives every case the same estimate.")


def working(mapping: Mapping, p: float) -> str:
    """What becomes of one estimate, which is neither 0 nor 1."""
    (after,) = recalibration.mapped(mapping, [p]).tolist()
    if isinstance(mapping, Isotonic):
        return _pooled(mapping, p, after)
    product = f"{plain(mapping.slope, 4)} × ln({plain(p)} / {plain(1 - p)})"
    return tr(
        "sigmoid({line}) = sigmoid({z}) {after}",
        line=signed_sum([product, fixed(mapping.intercept)]),
        z=fixed(mapping.slope * log_odds(p) + mapping.intercept),
        after=equals(chance(after)),
    )


def account(model: RepairedModel, p: float) -> list[str]:
    """What each mapping makes of one estimate, a line at a time."""
    lines = [working(one, p) for one in model.mappings]
    if model.method == "platt":
        lines.insert(0, tr("{p} becomes the sigmoid of slope × its logit + intercept:", p=plain(p)))
    if any(isinstance(one, Platt) and one.softened for one in model.mappings):
        lines.append(
            tr(
                "The labels did not overlap, so a case of each was imagined at both ends to keep "
                "the slope finite."
            )
        )
    return lines


def _pooled(mapping: Isotonic, p: float, after: float) -> str:
    pools = mapping.pools
    place = max(0, bisect_right(pools, p, key=lambda pool: pool.low) - 1)
    one = pools[place]
    if p > one.high and place + 1 < len(pools):
        following = pools[place + 1]
        return tr(
            "{p} lies between two pools, on the line from ({high}, {lower}) to ({low}, {upper}), "
            "which gives {after}.",
            p=plain(p),
            high=fixed(one.high, 4),
            lower=chance(mapping.level(one)),
            low=fixed(following.low, 4),
            upper=chance(mapping.level(following)),
            after=chance(after),
        )
    if one.positives in (0, one.count):
        return tr(
            "{p} goes with a pool of one label. Nothing is certain, so it gets as near as the "
            "{count} rows that fitted the curve allow: {top} / ({count} + 2) {after}.",
            p=plain(p),
            top=f"({grouped(mapping.count)} + 1)" if one.positives else 1,
            count=grouped(mapping.count),
            after=equals(chance(after)),
        )
    return tr(
        "{p} goes with the pool from {low} to {high}: {positives} / {count} {after}.",
        p=plain(p),
        low=share(one.low),
        high=share(one.high),
        positives=grouped(one.positives),
        count=grouped(one.count),
        after=equals(chance(after)),
    )


def correction_working(data: Data, found: Correction) -> str:
    """Bayes' rule for a new base rate, and what it makes of one estimate."""
    if data.predictions:
        old = tr("The imported estimates expect a base rate of {old}.", old=plain(found.old, 4))
    else:
        old = tr(
            "The model learnt a base rate of {positives} / {count} = {old}.",
            positives=grouped(int(data.training.labels.sum())),
            count=grouped(len(data.training)),
            old=plain(found.old, 4),
        )
    odds = _EXAMPLE / (1 - _EXAMPLE)
    rule = tr(
        "Multiply all odds by ({new} / {not_new}) ÷ ({old} / {not_old}) = {factor}.\n"
        "An estimate of {p} has odds of {odds}, and {odds} × {factor} = {new_odds}.\n"
        "So it becomes {new_odds} / (1 + {new_odds}) {after}.",
        new=plain(found.new),
        not_new=plain(1 - found.new),
        old=plain(found.old, 4),
        not_old=plain(1 - found.old, 4),
        factor=plain(found.factor, 4),
        p=plain(_EXAMPLE),
        odds=plain(odds),
        new_odds=plain(odds * found.factor, 4),
        after=equals(chance(corrected(Estimates.stated([_EXAMPLE], [True]), found).p[0])),
    )
    return f"{old}\n{rule}"
