from dataclasses import replace

import pytest
from scipy.special import expit
from sklearn import metrics

from chancelab_core.data.synthetic import redrawn
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment, named_changes
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file, json_results
from chancelab_core.saving.csv_export import write_rows


def trained():
    start = Document(Experiment.start())
    return start.committed(start.experiment.trained(100))


def test_training_and_setting_a_threshold_are_looks_and_other_changes_are_not():
    document = trained()
    for change, looks in (({"threshold": 0.3}, 2), ({"bins": 9}, 2), ({"threshold": 0.3}, 2)):
        document = document.committed(document.experiment.set(*named_changes(change)))
        assert document.looks == looks
    assert document.committed(document.experiment.reset()).looks == 2


def test_the_opened_seal_holds_the_result_on_the_sealed_rows():
    document = trained().with_seal_opened()
    rows, model, result = (
        document.experiment.data.sealed,
        document.experiment.history.latest,
        document.opening.result,
    )
    p = expit(rows.values @ model.weights + model.bias)
    assert result.loss == pytest.approx(metrics.log_loss(rows.labels, p))
    assert result.auc == pytest.approx(metrics.roc_auc_score(rows.labels, p))
    assert result.confusion.fp == ((p >= 0.5) & ~rows.labels).sum()
    assert (document.opening.looks, document.opening.spent) == (1, False)


@pytest.mark.parametrize(
    "change",
    [
        lambda e: e.trained(1),
        lambda e: e.set(Settings.threshold.to(0.4)),
        Experiment.reset,
        lambda e: e.with_data(redrawn(e.data, training_rows=80, validation_rows=70)),
    ],
)
def test_a_later_change_spends_the_result_for_good(change, tmp_path):
    opened = trained().with_seal_opened()
    undone = opened.committed(change(opened.experiment)).with_experiment(opened.experiment)
    chancelab_file.save(undone, tmp_path / "a.chancelab")
    again = chancelab_file.load(tmp_path / "a.chancelab").with_seal_opened()
    assert again.opening == replace(opened.opening, spent=True)


def test_another_sample_has_its_own_seal_and_coming_back_does_not_reseal():
    opened = trained().with_seal_opened()
    other = opened.committed(opened.experiment.with_data(redrawn(opened.experiment.data, seed=5)))
    assert (other.opening, other.looks) == (None, 0)
    assert other.committed(Experiment.start()).opening.spent


def test_sealed_rows_play_no_part_before_the_seal_is_opened(tmp_path):
    experiment = (
        trained()
        .experiment.set(Settings.capacity.to(9), Settings.shift.to(1.0), Settings.base_rate.to(0.2))
        .with_pin()
    )
    sealed = experiment.data.sealed
    swapped = replace(
        experiment.data, sealed=replace(sealed, values=-sealed.values, labels=~sealed.labels)
    )
    outputs = []
    for one in (experiment, replace(experiment, data=swapped)):
        write_rows(one, tmp_path / "rows.csv")
        outputs.append(
            (json_results.of_document(Document(one), True), (tmp_path / "rows.csv").read_text())
        )
    assert outputs[0] == outputs[1]
    assert "final_test" not in outputs[0][0]
