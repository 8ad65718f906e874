import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from chancelab.importer.dialog import ImportDialog
from chancelab.importer.notes import notes_text
from chancelab.page import catalogue
from chancelab_core.experiment import results
from chancelab_core.experiment.settings import Settings
from data_files import DATA
from driver import type_into

EXAM = DATA / "exam"


@pytest.fixture
def bring(lab, monkeypatch):
    """Opens a table. `use` acts on the dialog, and Import is pressed if it can be."""

    def open_table(path, use=lambda dialog: None):
        def execute(dialog):
            dialog.show()
            use(dialog)
            dialog.hide()
            return dialog.accept_button.isEnabled()

        monkeypatch.setattr(ImportDialog, "exec", execute)
        lab.window.files.open(path) if path else lab.menu("Paste a table…")
        return lab.settle()

    return open_table


def number(text):
    return float(text.replace("−", "-"))


def test_a_workbook_gives_its_calibration_plot_in_four_actions_and_every_page_works(bring, lab):
    bring(EXAM / "same-workbook.xlsx")
    lab.train().key("Ctrl+3")
    assert sum(int(row[1]) for row in lab.settle().rows("table")) == 20
    idle = {key: lab.go(key).idle.text() for key in catalogue.pages()}
    assert [key for key, reason in idle.items() if reason] == ["final", "debrief"]
    assert "under 200 rows" in idle["final"]
    assert list(lab.go("naive").clues) == ["hours", "sleep", "séance"]


def test_the_dialog_shows_its_guesses_and_follows_each_choice(bring, lab):
    def use(dialog):
        assert (dialog.question.label.currentText(), dialog.question.positive.value()) == (
            "passed",
            "yes",
        )
        assert "4 rows" in dialog.outcome.text()
        dialog.columns.items["sleep"].setCheckState(0, Qt.CheckState.Unchecked)
        lab.choose(dialog.question.positive, dialog.question.positive.itemText(0))
        dialog.sharing.split.insert("75/25")

    data = bring(EXAM / "missing-cells.csv", use).experiment.data
    assert ([f.name for f in data.features], data.classes[1]) == (["hours", "séance"], "no")
    assert len(data.training) == pytest.approx(3 * len(data.validation), abs=3)
    assert "Lines left out: 5" in notes_text(data)


def test_a_wrong_cell_is_named_and_the_experiment_is_untouched(bring, lab):
    said, before = [], lab.train().bench.document

    def use(dialog):
        dialog.columns.items["hours"].setCheckState(0, Qt.CheckState.Checked)
        said.append(dialog.outcome.text())

    bring(EXAM / "refuse-text-in-numbers.csv", use)
    assert all(word in said[0] for word in ("8", "hours", "7.5h"))
    assert lab.bench.document is before


def test_another_encoding_can_be_named(bring, tmp_path):
    path = tmp_path / "pl.csv"
    path.write_text(
        "słońce,y\n" + "".join(f"{i * 7 % 11}.5,{i % 2}\n" for i in range(20)), "cp1250"
    )
    lab = bring(path, lambda dialog: type_into(dialog.reading.encoding, "cp1250"))
    assert lab.experiment.data.input_names == ["słońce"]


def test_the_weights_on_screen_reproduce_every_probability_both_ways(bring, lab):
    page = bring(EXAM / "clean.csv").go("train")
    lab.click(page.view, "Weights")
    *inputs, bias = lab.rows("weights")
    data = lab.experiment.data
    values = data.validation.values.copy()
    values[:, 2] = values[:, 2] == data.features[2].indicators[0]
    own, scaled, means, spreads = (
        np.array([number(row[i] or d) for row in inputs]) for i, d in enumerate("0001", 1)
    )
    for z in (
        (values - means) / spreads @ scaled + number(bias[2]),
        values @ own + number(bias[1]),
    ):
        assert 1 / (1 + np.exp(-z)) == pytest.approx(results.validation(lab.experiment).p, abs=1e-5)
    commonest = np.bincount(data.training.values[:, 2].astype(int))
    assert any(
        f"séance = {data.features[2].levels[i]}." in page.beliefs.note.text()
        for i in np.flatnonzero(commonest == commonest.max())
    )
    lab.choose(page.axes[Settings.across], "sleep")
    assert lab.experiment.axes == (1, 0)


def test_a_column_far_from_zero_shows_digits_enough_to_check_by_hand(bring, lab, tmp_path):
    rows = (f"{20_000_000 + i * 7 % 31 / 4},{int(i * 7 % 31 + i % 9 > 19)}\n" for i in range(60))
    (tmp_path / "a.csv").write_text("reading,y\n" + "".join(rows))
    page = bring(tmp_path / "a.csv").go("train")
    lab.click(page.view, "Weights")
    weight, bias = (number(row[1]) for row in lab.rows("weights"))
    z = lab.experiment.data.validation.values[:, 0] * weight + bias
    assert 1 / (1 + np.exp(-z)) == pytest.approx(results.validation(lab.experiment).p, abs=1e-4)


def test_pasted_predictions_feed_calibration_and_training_says_why_it_is_idle(bring, lab):
    QApplication.clipboard().setText("rain\tchance\nyes\t73%\nno\t100%\nno\t10%\nyes\t90%\n")
    bring(None)
    assert [row[1] for row in lab.rows("table")] == ["1", "0", "0", "1", "2"]
    lab.go("decide")
    assert (lab.figure("loss"), lab.figure("precision")) == ("infinite", "0.667")
    assert "another model" in lab.go("train").idle.text()
    assert lab.train().experiment.model.updates == 0


def test_a_sample_with_one_feature_draws_the_sigmoid_and_undo_brings_the_old_data_back(lab):
    lab.samples()
    lab.menu("Penguins: Adélie or not?")
    assert "flipper" in lab.notice
    curve = lab.go("train").surface.line
    assert curve.y[0] > 0.95 > 0.05 > curve.y[-1]
    lab.bench.undo()
    assert lab.experiment.data.truth


def test_names_that_look_like_markup_stay_text(bring, lab, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(
        "age<30,=y\n" + "".join(f"{i * 7 % 11}.5,{['<b>Al', '=1+1'][i % 2]}\n" for i in range(20))
    )
    chart = bring(path).go("train").surface
    drawn = " ".join(
        item.toPlainText() for item in chart.view.scene().items() if hasattr(item, "toHtml")
    )
    assert "age<30" in drawn
    assert "<b>Al" in drawn
    lab.go("naive").table.copy()
    assert QApplication.clipboard().text().startswith("age<30\t'=y\n")


def test_a_dropped_table_shows_the_textbooks_model_in_three_actions(bring, lab):
    bring(DATA / "tables" / "all-rows.csv", lambda dialog: dialog.sharing.all_rows.click())
    assert lab.window.workspace.key == "weights"
    assert [row[-1] for row in lab.rows("table")] == ["−0.1791", "9.5763"]
    lab.menu("Undo")
    assert lab.experiment.data.truth


def test_a_column_that_gives_the_answer_away_can_be_left_out_at_once(bring, lab):
    def use(dialog):
        assert "gives the answer away" in dialog.caution.text()
        dialog.leave_out.click()
        assert dialog.caution.isHidden()

    bring(DATA / "tables" / "separated.csv", use)
    assert lab.experiment.data.input_names == ["hours"]


def test_a_few_launches_with_counts_of_damage_open_as_anything_but_0(bring, lab, tmp_path):
    counts = [5, 1, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]
    rows = "".join(f"{53 + 7 * i % 29},{count}\n" for i, count in enumerate(counts))
    (tmp_path / "a.csv").write_text(f"temperature,damaged\n{rows}")
    bring(tmp_path / "a.csv", lambda dialog: dialog.sharing.all_rows.click())
    assert lab.experiment.data.training.labels.sum() == 7
