"""The window says when a table's sealed rows have been on show."""

from dataclasses import replace

import pytest

import chancelab_resources
from chancelab.importer.flow import bring_table
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_file
from chancelab_core.importing.prepare import prepare, resplit

TUMOURS = chancelab_resources.path("samples/tumours.csv")


@pytest.fixture
def data(lab):
    source = read_file(TUMOURS)
    data = prepare(source, plan.guess(source))
    lab.bench.edit(lambda experiment: experiment.with_data(data))
    lab.go("final")
    assert lab.figure("state") == "Sealed"
    return data


def test_undo_does_not_unsee_another_split(lab, data):
    lab.bench.edit(lambda experiment: experiment.with_data(resplit(data, 5)))
    lab.key("Ctrl+Z")
    assert (lab.experiment.data, lab.figure("state")) == (data, "Spent")
    assert "on show" in lab.page.story.text()


def test_the_same_split_again_is_still_sealed(lab, data):
    lab.bench.edit(lambda experiment: experiment.with_data(replace(data)))
    assert lab.figure("state") == "Sealed"


def test_opening_the_whole_table_for_naive_bayes_shows_its_sealed_rows(lab, data, script):
    script.files = [TUMOURS]
    bring_table(lab.page, lab.bench, pasted=False)
    assert lab.figure("state") == "Spent"
