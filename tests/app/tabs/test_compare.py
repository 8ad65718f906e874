"""Compare, and the one model in use."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from chancelab.main import main
from chancelab.page import catalogue
from chancelab.report.output import report_file
from chancelab.tabs.training.disagreements import Disagreements
from chancelab_core.classifiers import folds
from chancelab_core.classifiers.model import FAMILIES
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.course.lessons import navigation
from chancelab_core.data import edited_rows, synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment import comparison, curves, repair, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.samples import load_sample
from chancelab_core.metrics import difference
from chancelab_core.saving import chancelab_file

PEER = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)


def test_it_opens_full_and_changes_nothing(lab, capsys):
    before, data = lab.experiment, lab.experiment.data
    lab.go("compare")
    base, logistic, *_ = rows = lab.rows("table")
    assert len(rows) == 4 and lab.experiment is before
    y = data.validation.labels
    p = PEER.fit(data.training.values, data.training.labels).predict_proba(data.validation.values)[
        :, 1
    ]
    scores = (metrics.log_loss, metrics.brier_score_loss, metrics.roc_auc_score)
    assert logistic[1:4] == [f"{score(y, p):.3f}" for score in scores]
    assert base[1] == f"{metrics.log_loss(y, np.full(len(y), data.training.labels.mean())):.3f}"
    assert main(["compare"]) == 0
    printed = json.loads(capsys.readouterr().out)["models"]
    assert [(f"{one['loss']:.3f}", f"{one['cost']:g}") for one in printed] == [
        (r[1], r[4]) for r in rows
    ]


def test_the_doubt_in_a_difference_is_that_of_a_paired_test():
    _, first, second, _ = comparison.contenders(Experiment.start())
    y = first.estimates.y
    ours, theirs = (
        -np.log(np.where(y, one.estimates.p, 1 - one.estimates.p)) for one in (first, second)
    )
    gap = difference.between(first.estimates, second.estimates)
    assert gap.mean / gap.standard_error == pytest.approx(stats.ttest_rel(ours, theirs).statistic)


def test_the_verdict_tells_luck_from_a_real_difference(lab):
    page = lab.go("compare")
    page.table.selectRow(1)
    lab.choose(page.against, "Base rate alone")
    assert "by more than luck" in page.verdict.text()
    lab.train().click("pin")
    lab.choose(page.against, "Pin 1: Logistic regression")
    assert "same loss" in page.verdict.text()
    lab.train()
    assert "could be luck" in page.verdict.text()


def test_cross_validation_agrees_with_scikit_learn_and_reads_only_training_rows():
    data = load_sample("tumours")
    found = comparison.contenders(Experiment.start(data), cross_validated=True)
    split = PredefinedSplit(folds.fold_of_each_row(data))
    theirs = cross_val_predict(
        PEER, data.training.values, data.training.labels, cv=split, method="predict_proba"
    )
    assert found[1].estimates.p == pytest.approx(theirs[:, 1], abs=1e-6)
    flipped = {
        name: replace(rows, labels=~rows.labels)
        for name, rows in (("validation", data.validation), ("sealed", data.sealed))
    }
    again = comparison.contenders(Experiment.start(replace(data, **flipped)), cross_validated=True)
    assert [one.estimates.p.tolist() for one in again] == [
        one.estimates.p.tolist() for one in found
    ]


def test_the_widest_disagreement_comes_first(lab):
    page = lab.go("compare")
    page.table.selectRow(1)
    lab.choose(page.against, "Decision tree")
    lab.click("disagree")
    dialog = lab.window.findChild(Disagreements)
    _, first, second, _ = comparison.contenders(lab.experiment)
    widest = np.abs(first.estimates.p - second.estimates.p).argmax()
    assert dialog.rows.texts()[1][0] == str(widest + 1)
    dialog.reject()


def test_choosing_a_model_is_a_look_and_keeps_the_others(lab):
    trained = lab.train().experiment.model
    lab.go("compare").table.selectRow(2)
    lab.click("use")
    switch = lab.window.workspace.model_switch
    assert (switch.currentText(), lab.bench.document.looks) == ("Decision tree", 2)
    assert "updates" in lab.go("train").idle.text()
    lab.click(lab.page, "Use plain logistic regression")
    assert lab.experiment.model == trained
    lab.menu("Undo")
    assert switch.currentText() == "Decision tree"


@pytest.mark.parametrize("family", ["tree", "naive-bayes"])
def test_every_page_the_test_the_report_and_a_saved_file_work_with_any_kind(lab, family, tmp_path):
    lab.bench.edit(lambda experiment: experiment.with_data(load_sample("strikes")))
    lab.choose(lab.window.workspace.model_switch, FAMILIES[family]())
    assert lab.settle().experiment.model.family == family
    idle = {key for key in catalogue.pages() if lab.go(key).idle.text()}
    assert idle == {"debrief", "train", "weights", "samples"}
    lab.menu("Pin this moment")
    lab.bench.note(lambda document: document.with_seal_opened())
    chancelab_file.save(lab.bench.document, tmp_path / "a.chancelab")
    again = chancelab_file.load(tmp_path / "a.chancelab")
    assert results.validation(again.experiment).loss == results.validation(lab.experiment).loss
    assert not again.spent
    report_file.write(again, tmp_path / "a.html")
    assert lab.experiment.model.title in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.usefixtures("released_lessons")
def test_a_lesson_keeps_its_model(lab):
    lab.bench.move(lambda document: navigation.go(document, "project", 0))
    lab.go("compare").table.selectRow(2)
    lab.page.use.click()
    assert (
        lab.experiment.model.family == "logistic" and lab.window.workspace.model_switch.isHidden()
    )


@pytest.mark.parametrize("kind", ["--degree 2", "--model tree", "--model naive-bayes"])
def test_any_kind_can_be_repaired_tested_saved_and_exported(kind, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(options):
        assert main(["run", *options.split()]) == 0
        return json.loads(capsys.readouterr().out)

    first = run(
        f"--scenario groups {kind} --recalibrate platt --open-final-test --save a.chancelab"
    )
    again = run("a.chancelab --export-rows rows.csv")
    assert first == again and not again["final_test"]["spent"]
    rows = pd.read_csv("rows.csv").query("set == 'validation'")
    assert metrics.log_loss(rows["label"], rows["probability"]) == pytest.approx(
        first["validation"]["loss"]
    )
    assert first["unrepaired"]["auc"] == pytest.approx(first["validation"]["auc"])
    assert run("a.chancelab --model logistic --recalibrate none --degree 1 --fit")["final_test"][
        "spent"
    ]


def test_an_infinite_loss_in_the_final_test_survives_saving(tmp_path):
    start = Experiment.start()
    tree = replace(TreeModel.grown(start.data, depth=8), smooth=False)
    chancelab_file.save(Document(start.with_model(tree)).with_seal_opened(), tmp_path / "a")
    assert chancelab_file.load(tmp_path / "a").opening.result.loss == np.inf


def repaired_tree():
    start = Experiment.start()
    return repair.put_on(start.with_model(TreeModel.grown(start.data, depth=2)), "platt")


def test_edited_rows_can_be_cross_validated_and_repaired():
    experiment = repaired_tree()
    edited = curves.with_rows(experiment, edited_rows.added(experiment.data, {0: 2, 1: 2}, True))
    assert repair.in_use(edited)
    assert len(comparison.contenders(edited, cross_validated=True)[2].estimates) == 65


def test_another_draw_keeps_the_recipes_of_the_models_not_in_use():
    experiment = repaired_tree().fitted()
    after = curves.with_rows(experiment, synthetic.redrawn(experiment.data, training_rows=80))
    tree = after.model_of("tree").unrepaired
    assert (tree.grown_to, tree.nodes[0].rows, after.is_fitted) == (2, 80, True)


def test_losing_a_repair_is_said_but_switching_or_taking_it_off_is_not(lab):
    lab.bench.edit(lambda _: repaired_tree())
    for harmless in (Experiment.fitted, repair.taken_off):
        lab.bench.edit(harmless)
        assert not lab.notice
        lab.bench.undo()
    lab.bench.edit(lambda e: e.with_model(TreeModel.grown(e.data, depth=3)))
    assert "The repair is off" in lab.notice
