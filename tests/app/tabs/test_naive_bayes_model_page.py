from argparse import ArgumentParser

import pytest

from chancelab.cli import naive_bayes_options
from chancelab.report.content.blocks import Table
from chancelab.report.content.naive_bayes_section import blocks
from chancelab_core.classifiers.naive_bayes_model import NaiveBayesModel
from chancelab_core.data.synthetic import synthetic
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError
from known_tables import load, manifest


def use(lab, data):
    lab.bench.edit(lambda experiment: experiment.with_data(data))
    return lab.go("naive")


def test_a_cough_counted_twice_leaves_the_model_alone(lab):
    before, page = lab.experiment, lab.go("naive")
    assert lab.experiment is before
    lab.choose(page.twice, "cough")
    assert "Give cough a value" in page.case.note.text()
    lab.click(page.clues["cough"], "yes")
    assert lab.figure("posterior") == "9/10 = 0.900"
    assert lab.rows("factors")[2] == ["the same again", "× 3/4", "× 1/4", "0.900", "+0.15"]
    assert lab.experiment.model == before.model


def test_one_press_puts_it_in_use_and_one_undo_takes_it_back(lab):
    before, page = lab.experiment, lab.go("naive")
    lab.click("use_model")
    assert (lab.experiment.model.family, page.ranges.text()) == ("naive-bayes", "5")
    assert page.smooth.isChecked() and not page.smooth.isEnabled()
    lab.bench.undo()
    assert lab.experiment == before
    assert page.smooth.isEnabled() and page.table.isVisible()


def test_a_validation_row_is_worked_out_to_the_models_own_estimate(lab):
    page = lab.go("naive")
    lab.click("use_model")
    lab.type("ranges", "3")
    lab.choose(page.twice, "x₂")
    assert (lab.experiment.model.ranges, lab.experiment.model.twice) == (3, 1)
    for p in results.validation(lab.experiment).p[:4]:
        lab.click(page.take)
        assert lab.figure("posterior").endswith(f"{p:.3f}")
    assert page.case.note.text().startswith("Row ")
    once, twice = page.confidence.scores.texts()[1:]
    assert twice[1] == f"{results.validation(lab.experiment).loss:.3f}"
    assert float(twice[3]) > float(once[3])
    lab.type("ranges", "1")
    assert "from 2 to 20" in lab.notice and lab.experiment.model.ranges == 3


def test_a_parked_model_comes_back_as_it_was(lab):
    lab.go("naive")
    lab.click("use_model")
    lab.type("ranges", "8")
    lab.bench.edit(Experiment.fitted)
    lab.settle().click("use_model")
    assert lab.experiment.model.ranges == 8


def test_many_rows_are_counted_in_the_worker(lab):
    page = use(lab, synthetic(training_rows=5000, validation_rows=5000))
    lab.click("use_model")
    assert lab.bench.job
    lab.settle().settle()
    assert sum(lab.experiment.model.sizes) == 5000
    assert len(page.confidence.scores.texts()) == 2


@pytest.mark.parametrize("split", [(0.7, 0.3, 0.0), (1.0, 0.0, 0.0)])
def test_a_table_with_no_sealed_rows_gives_the_model_its_training_rows_alone(lab, tmp_path, split):
    data = load(manifest(tmp_path), label="Survived", features=["Sex", "Fare"], split=split)
    page = use(lab, data)
    lab.click("use_model")
    assert lab.note("prior") == f"{data.training.labels.sum()} of {len(data.training)} rows"
    assert page.flattery.isVisible() == data.flatters


def test_the_spam_filter_is_checked_and_a_mistake_is_worked_out(lab):
    page = lab.go("spam")
    lab.click("spam_check")
    assert page.check.score.text() == "Right on 17 of 20 when unseen, against 20 when seen"
    message, _, p, result = page.check.grid.texts()[1]
    page.check.grid.selectRow(0)
    assert (page.message.text(), result) == (message, "✗ false alarm")
    assert lab.figure("posterior").endswith(p)
    assert lab.figure("prior") == "8/19 = 0.421"
    lab.click("spam_check")
    assert lab.figure("prior") == "2/5 = 0.400"


def run(experiment, *arguments):
    naive_bayes_options.declare(parser := ArgumentParser())
    return naive_bayes_options.use_model(parser.parse_args(arguments), experiment)


def test_the_options_keep_what_they_leave_unsaid():
    assert run(Experiment.start()).model.ranges == 5
    saved = run(Experiment.start(), "--ranges", "3")
    assert run(saved) is saved
    model = run(saved, "--twice", "X2").model
    assert (model.ranges, model.twice) == (3, 1)
    with pytest.raises(InputError, match="from 2 to 20"):
        run(saved, "--ranges", "21")
    with pytest.raises(InputError, match="x1, x2"):
        run(saved, "--twice", "x3")


def test_the_report_lists_every_factor():
    experiment = Experiment.start()
    assert not list(blocks("Own", experiment))
    model, rows = NaiveBayesModel.counted(experiment.data, twice=0), experiment.data.training
    found = blocks("Own", experiment.with_model(model))
    factors, scores = (block for block in found if isinstance(block, Table))
    lowest = rows.labels[rows.values[:, 0] <= -1]
    expected = [f"{lowest.sum() + 1}/{30 + 5}", f"{(~lowest).sum() + 1}/{34 + 5}"]
    assert factors.rows[1] == ["x₁", "≤ −1", *expected]
    assert (len(factors.rows), len(scores.rows)) == (11, 2)
