import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import chancelab_resources
from chancelab_core.experiment import results, selected_rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing.samples import load_sample


@pytest.fixture(scope="module")
def experiment():
    start = Experiment.start(load_sample("strikes"))
    return start.set(Settings.threshold.to(0.2), Settings.rate.to(0.5)).trained(200)


def table(experiment, rows):
    """These rows as pandas reads them from the file, by line, with their estimates."""
    frame = pd.read_csv(chancelab_resources.path("samples/strikes.csv"))
    frame = frame.set_axis(frame.index + 2).loc[rows.lines]
    inputs = pd.get_dummies(frame, prefix_sep="=")[experiment.data.input_names].astype(float)
    model = experiment.data.in_own_units(experiment.history.latest)
    p = expit(inputs @ np.array(model.weights) + model.bias).round(12)
    return frame.assign(y=frame.outcome == "damaged", p=p)


def lines(selection):
    return selection.rows.lines[selection.places].tolist()


def test_each_cell_and_bin_holds_its_rows(experiment):
    frame = table(experiment, experiment.data.validation)
    cells = {"tp": "y and p >= 0.2", "fn": "y and p < 0.2", "fp": "~y and p >= 0.2", None: "p > 0"}
    for cell, rule in cells.items():
        assert lines(selected_rows.in_cell(experiment, cell)) == list(frame.query(rule).index)
    second = selected_rows.in_bin(experiment, results.bins(experiment)[1])
    expected = frame.query("0.2 <= p < 0.4")
    assert (lines(second), second.positives) == (list(expected.index), expected.y.sum())


def test_the_pools_share_out_the_validation_rows_and_no_sealed_one(experiment):
    count, data = len(results.pools(results.validation(experiment)).counts), experiment.data
    pooled = [line for at in range(count) for line in lines(selected_rows.in_pool(experiment, at))]
    assert sorted(pooled) == data.validation.lines.tolist()
    assert len(data.sealed) and not set(pooled) & set(data.sealed.lines)


def test_a_dot_stands_for_every_row_on_its_spot(experiment):
    frame = table(experiment, experiment.data.validation)
    same = frame[(frame.p == frame.p.iloc[3]) & (frame.y == frame.y.iloc[3])]
    assert lines(selected_rows.at_validation_dot(experiment, 3)) == list(same.index)
    frame = table(experiment, experiment.data.training)
    shown = [experiment.data.input_names[axis] for axis in experiment.axes]
    spots = pd.get_dummies(frame, prefix_sep="=")[[*shown, "y"]]
    same, dot = (
        frame[(spots == spots.iloc[3]).all(axis=1)],
        selected_rows.at_training_dot(experiment, 3),
    )
    assert lines(dot) == list(same.index)
    assert dot.p[dot.places] == pytest.approx(same.p.to_numpy())


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize(
    ("column", "name"), [(1, "size"), (2, "speed_knots"), (3, "phase"), (4, "y")]
)
def test_sorting_is_by_value_or_name_and_keeps_ties_in_order(experiment, column, name, descending):
    frame = table(experiment, experiment.data.validation)
    expected = frame.sort_values(name, ascending=not descending, kind="stable")
    every = selected_rows.in_cell(experiment, None)
    assert lines(every.sorted_by(column, descending)) == list(expected.index)
