"""Figures of the bins, of a surer copy of the model, and of the Brier score and the AUC."""

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import calibration, isotonic, luck_bands
from chancelab_core.metrics.calibration import Bin
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.pairs import Pairs
from chancelab_core.support.cache import remembered

_bands = remembered(1)(luck_bands.bands)


def plotted_bins(experiment: Experiment) -> list[Bin]:
    return calibration.bins(results.plotted(experiment), experiment.settings.bins)


def _fullest(experiment: Experiment) -> Bin:
    return max(plotted_bins(experiment), key=lambda one: one.count)


def _top_bin(experiment: Experiment) -> Bin:
    return [one for one in results.bins(experiment) if one.count][-1]


def _copy(experiment: Experiment) -> Estimates:
    """The validation estimates, with every z multiplied by the set confidence."""
    return results.sharpened(results.validation(experiment), experiment.settings.confidence)


def _farthest_dot(experiment: Experiment) -> Value:
    copy = _copy(experiment)
    return max(one.gap for one in calibration.bins(copy, experiment.settings.bins))


def _dots_outside(experiment: Experiment) -> int:
    copy, settings = _copy(experiment), experiment.settings
    bands = _bands(copy, settings.bins, settings.chance_seed)
    pairs = zip(calibration.bins(copy, settings.bins), bands, strict=True)
    return sum(not band.holds(one.observed_fraction or 0) for one, band in pairs if band)


def _brier_part(meaning: str, name: str) -> Quantity:
    def of(experiment: Experiment) -> Value:
        estimates = results.validation(experiment)
        return getattr(isotonic.brier_parts(estimates, results.pools(estimates)), name, None)

    return Quantity(meaning, of, chance=True)


QUANTITIES = {
    "first_bin_count": Quantity("cases in the lowest bin", lambda e: plotted_bins(e)[0].count),
    "second_bin_count": Quantity(
        "cases in the next bin", lambda e: sum(one.count for one in plotted_bins(e)[1:2])
    ),
    "bin_low": Quantity("where the fullest bin starts", lambda e: _fullest(e).low),
    "bin_high": Quantity("where it ends", lambda e: _fullest(e).high),
    "bin_count": Quantity("its cases", lambda e: _fullest(e).count),
    "bin_positives": Quantity("those with label 1", lambda e: _fullest(e).positives),
    "bin_mean": Quantity("its mean estimate", lambda e: _fullest(e).mean_probability, chance=True),
    "bin_fraction": Quantity(
        "its share of label 1", lambda e: _fullest(e).observed_fraction, chance=True
    ),
    "top_bin_count": Quantity("cases in the highest bin that has any", lambda e: _top_bin(e).count),
    "top_bin_positives": Quantity("those with label 1", lambda e: _top_bin(e).positives),
    "top_bin_mean": Quantity(
        "its mean estimate, to two decimals",
        lambda e: round(_top_bin(e).mean_probability or 0, 2),
        chance=True,
    ),
    "copy_loss": Quantity("the loss at the set confidence", lambda e: _copy(e).loss),
    "farthest_dot": Quantity(
        "the widest gap from a bin’s dot to the diagonal, at the set confidence",
        _farthest_dot,
        chance=True,
    ),
    "dots_outside": Quantity("the dots outside the band of luck", _dots_outside),
    "brier": Quantity("the Brier score", lambda e: results.validation(e).brier, chance=True),
    "miscalibration": _brier_part("the Brier score’s miscalibration", "miscalibration"),
    "discrimination": _brier_part("the Brier score’s discrimination", "discrimination"),
    "uncertainty": _brier_part("the Brier score’s uncertainty", "uncertainty"),
    "auc": Quantity("the AUC", lambda e: results.all_thresholds(e).auc, chance=True),
    "pairs_in_order": Quantity(
        "of the `pairs` drawn, one case of each label, the share in the right order",
        lambda e: Pairs.drawn(results.validation(e), e.examples.bag.pairs, e.data.seed).share,
        chance=True,
    ),
}
