"""Choosing columns in the dialog, at import and afterwards, and with the commands' options."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab.importer.dialog import ImportDialog
from chancelab.main import main
from chancelab.page import catalogue
from chancelab_core.saving import chancelab_file
from driver import type_into
from known_tables import TABLES, manifest


@pytest.fixture
def through(lab, monkeypatch):
    """Opens a table, or else File > Columns. `use` acts on the dialog, which is then accepted."""

    def go(path=None, use=lambda dialog: None):
        def execute(dialog):
            dialog.show()
            use(dialog)
            while dialog._work.busy:
                QTest.qWait(5)
            dialog.hide()
            assert dialog.accept_button.isEnabled(), dialog.outcome.text()
            return True

        monkeypatch.setattr(ImportDialog, "exec", execute)
        lab.window.files.open(path) if path else lab.menu("Columns…")
        return lab.settle().experiment.data

    return go


@pytest.fixture
def command(capsys):
    def call(*arguments):
        status = main([str(TABLES / one) if one.endswith(".csv") else one for one in arguments])
        out, notes = capsys.readouterr()
        return json.loads(out) if status == 0 else None, notes

    return call


def select(dialog, name):
    dialog.columns.setCurrentItem(dialog.columns.items[name])


def accept_offer(words):
    def use(dialog):
        next(one for one in dialog.offers.buttons if one.text() == words).click()

    return use


@pytest.mark.parametrize("name", ["all-rows.csv", "counts.csv"])
def test_every_page_works_when_all_rows_train(through, lab, name):
    through(TABLES / name, lambda dialog: dialog.sharing.all_rows.click())
    assert [key for key in catalogue.pages() if lab.go(key).idle.text()] == ["final", "debrief"]


def test_one_click_trains_on_all_rows(through):
    data = through(TABLES / "all-rows.csv", lambda dialog: dialog.sharing.all_rows.click())
    assert data.flatters and len(data.training) == 20
    assert len(through(use=lambda dialog: dialog.sharing.all_rows.click()).training) == 10


@pytest.mark.parametrize(
    ("name", "use", "rows"),
    [
        ("one-gappy-column.csv", accept_offer("Leave out “lab_mark”"), 50),
        ("one-gappy-column.csv", lambda dialog: dialog.fill.click(), 50),
        ("region-na.csv", accept_offer("Keep “NA” as a category"), 45),
        ("missing-code.csv", accept_offer("Take 999 as missing"), 45),
        ("missing-code.csv", lambda dialog: type_into(dialog.reading.missing, "999"), 45),
        ("all-rows.csv", lambda dialog: type_into(dialog.reading.first_line, "4"), 18),
    ],
)
def test_a_remedy_takes_one_action(through, name, use, rows):
    assert through(TABLES / name, use).row_count == rows


def test_a_graded_label_is_anything_but_zero_until_values_are_ticked(through):
    def use(dialog):
        assert dialog.question.positive.currentText() == "anything but 0"
        select(dialog, "damage")
        dialog.own.items["1"].setCheckState(0, Qt.CheckState.Unchecked)

    assert through(TABLES / "graded-label.csv").classes == ("0", "not 0")
    assert through(use=use).classes[1] == "2 or 3"


def test_messages_open_in_the_spam_filter(through, lab):
    assert through(TABLES / "messages.csv").truth
    assert "30 messages" in lab.page.known.note.text()


def test_naive_bayes_offers_all_of_a_small_table(through, lab):
    through(TABLES / "small-bayes-table.csv")
    lab.go("naive")
    assert len(lab.rows("table")) == 12
    lab.choose(lab.part("use_rows").focusProxy(), "The training rows")
    assert len(lab.rows("table")) == 6


def test_columns_change_without_importing_again_and_no_sealed_row_is_shown(through, lab, tmp_path):
    def without_fare(dialog):
        dialog.columns.items["Fare"].setCheckState(0, Qt.CheckState.Unchecked)

    def use(dialog):
        model = dialog.rows.grid.model()
        lines = {int(model.index(row, 0).data()) for row in range(model.rowCount())}
        assert lines == set(range(2, 893)) - set(first.sealed.lines.tolist())
        dialog.columns.items["Fare"].setCheckState(0, Qt.CheckState.Checked)
        select(dialog, "Pclass")
        lab.choose(dialog.own.kind, "categories")
        lab.choose(dialog.own.reference, dialog.own.reference.itemText(2))

    first = through(manifest(tmp_path), without_fare)
    data = through(use=use)
    assert {"Pclass=2", "Pclass=3", "Fare"} <= set(data.input_names)
    assert data.reference(0) == "1"
    assert not lab.bench.document.sealed_rows_shown


def test_choices_that_would_spend_the_final_test_say_so_first(through, tmp_path):
    def use(dialog):
        dialog.fill.click()
        assert "spends the final test" in dialog.caution.text()

    through(manifest(tmp_path))
    assert through(use=use).row_count == 891


def test_a_saved_file_offers_the_columns_that_it_holds(through, lab, tmp_path):
    def use(dialog):
        assert list(dialog.columns.items) == ["Deck", "Price", "Port", "Arrived"]
        dialog.columns.items["Port"].setCheckState(0, Qt.CheckState.Unchecked)

    first = through(TABLES / "booking-codes.csv")
    chancelab_file.save(lab.bench.document, tmp_path / "a.chancelab")
    lab.bench.open(chancelab_file.load(tmp_path / "a.chancelab"), None)
    data = through(use=use)
    assert (data.input_names, data.sample) == (["Deck", "Price"], first.sample)


def test_a_sample_offers_its_other_columns_and_keeps_its_credit(through, lab):
    def use(dialog):
        unused = next(name for name in dialog.columns.items if "flipper" in name)
        dialog.columns.items[unused].setCheckState(0, Qt.CheckState.Checked)

    lab.samples()
    lab.menu("Penguins: female or male?")
    first, data = lab.experiment.data, through(use=use)
    assert (len(data.features), data.name, data.credit) == (3, first.name, first.credit)


def test_a_column_of_counts_can_be_taken_as_a_number_instead(through, lab):
    def use(dialog):
        select(dialog, "Freq")
        lab.choose(dialog.own.kind, "a number")

    assert through(TABLES / "counts.csv").row_count == 1048
    assert through(use=use).row_count == 20


def test_run_takes_every_choice(command):
    def run(name, label, *more):
        return command("run", "--data", name, "--label", label, "--split", "100", *more)[0]

    coded = run("coded-category.csv", "joined", "--categories", "campus", "--reference", "campus=2")
    assert coded["model"]["features"] == ["campus=1", "campus=3", "campus=4"]
    assert run("graded-label.csv", "damage", *("--positive", "2", "--positive", "3"))
    for rows, *arguments in (
        (45, "missing-code.csv", "passed", "--missing", "999"),
        (50, "missing-code.csv", "passed", "--missing", "999", "--fill-missing"),
        (45, "region-na.csv", "renewed", "--missing", ""),
        (18, "all-rows.csv", "cracked", "--first-line", "4"),
        (1048, "counts.csv", "result", "--counts", "freq"),
    ):
        assert run(*arguments)["training"]["rows"] == rows


def test_bayes_and_split_take_counts_categories_and_features(command):
    result, notes = command("bayes", "counts.csv", "--label", "result", "--given", "group=drug")
    assert "459/524" in json.dumps(result) and "taken as counts" in notes
    coded = ("coded-category.csv", "--label", "joined", "--categories", "campus")
    assert "5/6" in json.dumps(command("bayes", *coded, "--given", "campus=3")[0])
    result, _ = command("split", "booking-codes.csv", "--label", "Arrived", "--features", "Deck")
    assert result["left_out"] == ["TripNo", "Booking", "Price", "Port"]
