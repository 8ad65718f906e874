import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

from chancelab_core.experiment.probability_examples import FewCases
from chancelab_core.metrics import calibration, isotonic, luck_bands
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.support.progress import Cancelled
from strategies import scored_cases

NOTHING = Estimates.stated([], [])


def counts(p, bins):
    return [one.count for one in calibration.bins(Estimates.stated(p, [0] * len(p)), bins)]


def test_five_cases_with_three_positives_plot_at_three_fifths():
    one = calibration.bins(FewCases().estimates, 5)[4]
    assert (one.count, one.positives, one.observed_fraction) == (5, 3, 0.6)
    assert one.mean_probability == pytest.approx(0.8)
    assert one.interval == pytest.approx((0.2307, 0.8824), abs=5e-5)


def test_an_empty_bin_keeps_its_row_and_has_no_fraction():
    bins = calibration.bins(Estimates.stated([0.9, 0.8, 0.2], [1, 1, 0]), 3)
    assert [one.count for one in bins] == [1, 0, 2]
    assert (bins[1].observed_fraction, bins[1].mean_probability, bins[1].interval) == (None,) * 3


def test_a_value_on_an_edge_belongs_to_the_upper_bin():
    assert np.flatnonzero(counts([0, 0.3, 0.5, 0.6, 0.7, 1], 10)).tolist() == [0, 3, 5, 6, 7, 9]
    for bins in range(1, 101):
        assert counts([i / bins for i in range(bins)], bins) == [1] * bins


@given(scored_cases(0), st.integers(1, 30))
def test_every_case_is_in_exactly_one_bin(cases, count):
    estimates = Estimates.stated(*cases)
    bins = calibration.bins(estimates, count)
    members = [calibration.members(estimates, one).tolist() for one in bins]
    assert sorted(place for some in members for place in some) == list(range(len(cases[0])))
    assert [(b.count, b.positives) for b in bins] == [
        (len(m), sum(cases[1][i] for i in m)) for m in members
    ]


def test_bins_agree_with_scikit_learn_away_from_the_edges():
    random = np.random.default_rng(0)
    p = random.random(500)
    y = random.random(500) < p
    fractions, means = calibration_curve(y, p, n_bins=7)
    bins = calibration.bins(Estimates.stated(p, y), 7)
    assert [one.observed_fraction for one in bins] == pytest.approx(fractions)
    assert [one.mean_probability for one in bins] == pytest.approx(means)


@given(st.integers(0, 300), st.integers(0, 300))
def test_wilson_agrees_with_scipy(positives, negatives):
    found = calibration.wilson(positives, positives + negatives)
    if positives + negatives:
        wanted = stats.binomtest(positives, positives + negatives).proportion_ci(method="wilson")
        assert found == pytest.approx(tuple(wanted), abs=1e-12)
    else:
        assert found is None


@given(scored_cases())
def test_the_isotonic_curve_and_brier_parts_agree_with_scikit_learn(cases):
    p, y = np.round(cases[0], 9), np.array(cases[1], dtype=float)  # it merges values within 1e-15
    estimates = Estimates.stated(p, y)
    pools = isotonic.pools(estimates)
    fitted = IsotonicRegression().fit_transform(p, y)
    assert np.repeat(pools.fractions, pools.counts) == pytest.approx(np.sort(fitted))
    assert (pools.high[:-1] < pools.low[1:]).all()
    parts = isotonic.brier_parts(estimates, pools)
    score, pooled, blind = (
        brier_score_loss(y, q, pos_label=1) for q in (p, fitted, 0 * p + y.mean())
    )
    assert (
        parts.brier,
        parts.miscalibration,
        parts.discrimination,
        parts.uncertainty,
    ) == pytest.approx((score, score - pooled, blind - pooled, blind), abs=1e-12)


def test_no_cases_have_no_scores():
    assert (NOTHING.loss, NOTHING.brier) == (None, None)
    assert isotonic.brier_parts(NOTHING, isotonic.pools(NOTHING)) is None
    assert luck_bands.bands(NOTHING, 3) == [None] * 3


def test_a_band_of_equal_probabilities_is_the_binomial_one():
    (band,) = luck_bands.bands(Estimates.stated([0.3] * 400, [0] * 400), 1)
    assert (400 * band.low, 400 * band.high) == pytest.approx(
        stats.binom.interval(0.95, 400, 0.3), abs=2
    )


@pytest.mark.parametrize(("rows", "most"), [(64, 0.995), (3000, 0.965)])
def test_the_bands_hold_a_calibrated_models_dots_95_times_in_100(rows, most):
    random = np.random.default_rng(rows)
    p = random.random(rows)
    bands = luck_bands.bands(Estimates.stated(p, np.zeros(rows)), 5, seed=3)
    inside = [
        band.holds(one.observed_fraction)
        for _ in range(1000)
        for band, one in zip(
            bands, calibration.bins(Estimates.stated(p, random.random(rows) < p), 5), strict=True
        )
    ]
    assert 0.94 <= np.mean(inside) <= most


def test_an_overconfident_copy_leaves_its_bands_and_keeps_its_ranking():
    random = np.random.default_rng(1)
    z = random.normal(size=2000)
    y = random.random(2000) < expit(z)
    for original in (Estimates.of_logits(z, y), Estimates.stated(expit(z), y)):
        copy = original.sharpened(3)
        assert copy.p == pytest.approx(expit(3 * z))
        assert Sweep.of(copy).auc == pytest.approx(roc_auc_score(y, z))
        assert not luck_bands.bands(copy, 5)[4].holds(
            calibration.bins(copy, 5)[4].observed_fraction
        )


def test_the_luck_of_stray_dots_is_a_binomial_tail():
    assert luck_bands.luck_of_so_many(3, 20) == pytest.approx(stats.binom.sf(2, 20, 0.05))


def test_resampling_is_seeded_and_can_be_cancelled():
    estimates = Estimates.stated(np.linspace(0, 1, 300), np.zeros(300))
    assert (
        luck_bands.bands(estimates, 4, 1)
        == luck_bands.bands(estimates, 4, 1)
        != luck_bands.bands(estimates, 4, 2)
    )

    def stop(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        luck_bands.bands(estimates, 4, 1, stop)
