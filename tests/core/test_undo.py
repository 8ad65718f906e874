from chancelab_core import undo
from chancelab_core.experiment import Experiment


def pushed(change, count):
    stack, experiment = undo.UndoStack(), Experiment.start()
    for step in range(count):
        stack.push(experiment)
        experiment = change(experiment, step)
    return stack


def test_undo_goes_back_a_hundred_steps_that_share_their_rows(monkeypatch):
    monkeypatch.setattr(undo, "_MOST_BYTES", 0)
    stack = pushed(lambda experiment, step: experiment.set(cost_fn=step), 150)
    assert [entry.settings.cost_fn for entry in stack.past] == list(range(49, 149))


def test_old_copies_of_an_edited_table_are_let_go(monkeypatch):
    monkeypatch.setattr(undo, "_MOST_BYTES", 3 * 8 * 8)  # three columns of the eight patients
    stack = pushed(lambda e, _: e.with_table(e.practice.table.with_cell(0, 0, "yes")), 20)
    assert len(stack.past) == 4
