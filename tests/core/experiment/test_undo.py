import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.experiment import undo
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings


def pushed(change, count):
    stack, experiment = undo.UndoStack(), Experiment.start()
    for step in range(count):
        stack.push(experiment)
        experiment = change(experiment, step)
    return stack


def test_undo_goes_back_a_hundred_steps_that_share_their_rows(monkeypatch):
    monkeypatch.setattr(undo, "_MOST_BYTES", 0)
    stack = pushed(lambda experiment, step: experiment.set(Settings.cost_fn.to(step)), 150)
    assert [entry.settings.cost_fn for entry in stack.past] == list(range(49, 149))


def test_old_copies_of_an_edited_table_are_let_go(monkeypatch):
    monkeypatch.setattr(undo, "_MOST_BYTES", 3 * 8 * 8)  # three columns of the eight patients
    stack = pushed(lambda e, _: e.with_table(e.examples.clues.table.with_cell(0, 0, "yes")), 20)
    assert len(stack.past) == 4


def test_the_inputs_of_a_table_of_categories_count_towards_the_cap(monkeypatch):
    def table(*_):
        rows = Rows(np.zeros((1_000, 1)), np.zeros(1_000, bool), np.arange(1_000))
        town = Feature("town", levels=tuple(map(str, range(200))), indicators=(*range(1, 200),))
        return Experiment.start(Data("towns", (town,), rows, rows.take(np.arange(1_000)), rows))

    monkeypatch.setattr(undo, "_MOST_BYTES", 4_000_000)  # 8 kB of rows, but 3.2 MB of inputs
    assert len(pushed(table, 6).past) == 2
