from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from chancelab_core.classifiers.curved_model import Shape
from chancelab_core.data import edited_rows, synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment import curves
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing import held
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file, spare_copy
from chancelab_core.session import Session


def edited(data):
    number = next(at for at, one in enumerate(data.features) if not one.levels)
    moved = edited_rows.moved(edited_rows.relabelled(data, 0), 1, {number: 1.25})
    return edited_rows.added(moved, {number: 2.5}, True)


def edit(experiment):
    return curves.with_rows(experiment, edited(experiment.data))


def test_the_model_learns_from_the_edited_rows_and_no_other_set_changes():
    start = curves.with_shape(Experiment.start(), Shape(1, 0.01))
    x, y = start.data.training.values.copy(), start.data.training.labels.copy()
    y[0], x[1, 0] = not y[0], 1.25
    theirs = LogisticRegression(C=1 / 0.65, tol=1e-10).fit([*x, [2.5, 0]], [*y, True])
    after = edit(start)
    assert after.model.parameters.weights == pytest.approx(theirs.coef_[0], abs=1e-5)
    assert after.data.validation is start.data.validation
    assert after.data.sealed is start.data.sealed
    assert edited_rows.places(after.data).tolist() == [0, 1, 64]
    assert "by hand" in after.data.all_notes[-1]


def test_an_edit_taken_back_leaves_unedited_rows():
    data = synthetic.synthetic()
    assert edited_rows.relabelled(edited_rows.relabelled(data, 3), 3) is data


def test_where_every_row_trains_the_edited_rows_are_the_ones_judged():
    data = synthetic.synthetic()
    assert edited(replace(data, validation=data.training)).flatters


@pytest.mark.parametrize("data", [synthetic.synthetic(), load_sample("tumours")])
def test_editing_neither_reseals_nor_unspends_the_final_test(data, tmp_path):
    session = Session(Document(Experiment.start(data).fitted()))
    session.note(Document.with_seal_opened)
    result = session.document.opening.result
    session.edit(edit)
    chancelab_file.save(session.document, path := tmp_path / "a.chancelab")
    reopened = chancelab_file.load(path)
    assert len(edited_rows.places(reopened.experiment.data)) == 3
    assert (reopened.opening.result, reopened.spent) == (result, True)
    session.edit(lambda one: curves.with_rows(one, data))
    assert (session.document.opening.result, session.document.spent) == (result, True)


def test_an_added_row_never_passes_for_a_sealed_one_or_joins_another_split():
    data = load_sample("tumours")
    session = Session(Document(Experiment.start(data)))
    session.edit(edit)
    changed = session.experiment.data
    assert not session.document.sealed_rows_shown
    assert not np.isin(changed.training.lines, data.sealed.lines).any()
    assert np.array_equal(held.pool(changed).labels, held.pool(data).labels)


def test_another_draw_has_the_size_that_was_asked_for():
    other = synthetic.redrawn(edited(synthetic.synthetic()), seed=5)
    assert (len(other.training), other.unedited) == (64, None)


def test_the_spare_copy_keeps_the_table_but_not_its_edited_rows(tmp_path):
    data = load_sample("tumours")
    recipes = {data: spare_copy.recipe_for_sample("tumours", data)}
    document = Document(edit(Experiment.start(data)))
    assert spare_copy.leaves_out(document, recipes)
    spare_copy.save(document, recipes, path := tmp_path / "spare")
    back = spare_copy.load(path)[0].experiment.data
    assert (back.fingerprint, back.unedited) == (data.fingerprint, None)
