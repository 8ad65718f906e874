import pytest

from chancelab_core.data.table import Table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError

BLANK = Table.of_words(["a", "b"], [])


def cells(table):
    return [[column.text(row) for column in table.columns] for row in range(len(table))]


def test_typing_below_the_last_row_adds_one_and_the_first_value_sets_the_kind():
    table = BLANK.with_cell(0, 0, "1,5").with_cell(0, 1, "Yes").with_cell(1, 1, " yes ")
    assert cells(table) == [["1.5", "Yes"], ["", "Yes"]]
    assert [column.levels for column in table.columns] == [(), ("Yes",)]
    with pytest.raises(InputError, match="“a” holds numbers"):
        table.with_cell(1, 0, "7h")


def test_a_mended_slip_leaves_no_category_behind():
    table = (
        Table.of_words(["a"], [["yes"], ["no"], ["yes"]])
        .with_cell(2, 0, "yse")
        .with_cell(2, 0, "?")
    )
    assert table.columns[0].levels == ("yes", "no")
    assert table.without_row(0).columns[0].levels == ("no",)


def test_columns_need_different_names():
    with pytest.raises(InputError, match="name of its own"):
        BLANK.renamed(0, " B ")


def test_the_label_follows_its_column_through_a_renaming():
    experiment = Experiment.start()
    table = experiment.examples.clues.table
    assert experiment.with_table(table.renamed(4, "state")).examples.clues.table_label == "state"
    assert experiment.with_table(table.without_column(4)).examples.clues.table_label == "tiredness"
