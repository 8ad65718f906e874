import pytest

from chancelab_core.document.document import Document
from chancelab_core.experiment.counting_examples import Clerks, TableExample
from chancelab_core.experiment.experiment import SETTINGS, Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError


def test_a_count_given_as_a_float_saves_a_file_that_opens(tmp_path):
    experiment = Experiment.start().set(Settings.bins.to(7.0), Clerks.days_a.to(4))
    chancelab_file.save(Document(experiment), tmp_path / "a")
    opened = chancelab_file.load(tmp_path / "a").experiment
    assert (repr(opened.settings.bins), repr(opened.examples.clerks.days_a)) == (
        "7",
        "Fraction(4, 1)",
    )


@pytest.mark.parametrize(("name", "value"), [("bins", 5.5), ("bins", 0), ("threshold", 1.1)])
def test_a_value_outside_its_range_is_refused(name, value):
    with pytest.raises(InputError, match="must be a"):
        Experiment.start().set(SETTINGS[name].to(value))


def test_a_clue_and_the_split_follow_a_renamed_column():
    clues = TableExample(given={"cough": "yes"}, split_column="cough")
    renamed = clues.edited(clues.table.renamed(0, "coughing"))
    assert (renamed.given, renamed.split_column) == ({"coughing": "yes"}, "coughing")
