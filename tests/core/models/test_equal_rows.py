import numpy as np
import pytest

from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import logistic
from chancelab_core.models.logistic import Cases, Parameters
from known_tables import load


@pytest.mark.parametrize("inputs", [1, 3, 4, 9, 40])
def test_a_logit_is_the_plain_sum_bit_for_bit_wherever_its_row_stands(inputs):
    random = np.random.default_rng(inputs)
    for count in (1, 7, 37, 70_003):
        row, weights = random.normal(size=(2, inputs)).tolist()
        by_hand = 0.0
        for weight, value in zip(weights, row, strict=True):
            by_hand += weight * value
        model, cases = Parameters(tuple(weights), 0.3), Cases.of([row] * count, [0] * count)
        assert set(logistic.logit(model, cases).tolist()) == {by_hand + 0.3}
        assert len(set(Estimates.of_parameters(model, cases).p.tolist())) == 1


def test_the_cheapest_rule_does_not_part_equal_rows():
    experiment = Experiment.start(load("equal-rows.csv", label="passed")).trained(100)
    rows = [tuple(row) for row in experiment.data.validation.values.tolist()]
    assert len(set(zip(rows, results.validation(experiment).p, strict=True))) == len(set(rows))
    assert results.cheapest(experiment).cost == 15
