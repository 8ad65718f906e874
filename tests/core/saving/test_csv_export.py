import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import confusion_matrix

from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_text
from chancelab_core.importing.prepare import prepare
from chancelab_core.saving import csv_export


def written(write, experiment, tmp_path):
    write(experiment, tmp_path / "out.csv")
    return pd.read_csv(tmp_path / "out.csv")


def test_exported_rows_reproduce_their_probabilities(tmp_path):
    experiment = Experiment.start().trained(50)
    rows = written(csv_export.write_rows, experiment, tmp_path)
    assert list(rows) == ["set", "x1", "x2", "label", "probability"]
    assert rows["set"].value_counts().to_dict() == {"training": 64, "validation": 64}
    assert np.allclose(rows[["x1", "x2"]][:64], experiment.data.training.values, 0, 1e-15)
    z = (
        rows[["x1", "x2"]].to_numpy() @ experiment.history.latest.weights
        + experiment.history.latest.bias
    )
    assert rows.probability.tolist() == pytest.approx(expit(z), abs=1e-15)


def test_text_that_looks_like_a_formula_stays_text_and_numbers_stay_numbers(tmp_path):
    lines = [f"{['=1+1', '@home', '-año'][i % 3]},{-i * 1.5 % 7 - 9},{i % 2}" for i in range(30)]
    source = read_text("\n".join(["+kind,label,y", *lines]))
    experiment = Experiment.start(prepare(source, plan.guess(source, label="y")))
    rows = written(csv_export.write_rows, experiment, tmp_path)
    assert list(rows) == ["set", "'+kind", "label (feature)", "label", "probability"]
    assert set(rows["'+kind"]) == {"'=1+1", "'@home", "'-año"}
    assert rows["label (feature)"].max() < 0


def test_exported_bins_keep_empty_ones(tmp_path):
    bins = written(csv_export.write_bins, Experiment.start(), tmp_path)
    assert bins["count"].tolist() == [0, 0, 64, 0, 0]
    assert bins.observed_fraction.isna().tolist() == [True, True, False, True, True]


def test_each_exported_threshold_gives_its_counts(tmp_path):
    experiment = Experiment.start().trained(50)
    estimates, table = (
        results.validation(experiment),
        written(csv_export.write_thresholds, experiment, tmp_path),
    )
    assert len(table) == 65
    for row in table.itertuples():
        tn, fp, fn, tp = confusion_matrix(estimates.y, estimates.p >= row.threshold).ravel()
        assert (row.tn, row.fp, row.fn, row.tp, row.cost) == (tn, fp, fn, tp, fp + 3 * fn)
