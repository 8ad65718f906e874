"""Every number that a page shows large can be a key, and a question opens on that very number."""

import re
from fractions import Fraction

import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from chancelab.page import catalogue
from chancelab.widgets.cards import Figure
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.course.classroom import own_questions
from chancelab_core.course.lessons import page_figures, placeholders
from chancelab_core.data.synthetic import synthetic
from chancelab_core.experiment import curves, repair, results
from chancelab_core.experiment.experiment import Experiment, named_changes
from chancelab_core.importing.samples import load_sample

_NUMBER = re.compile(r"(-?\d[\d,]*(?:\.(\d+))?(?:/\d[\d,]*)?)(%?)")
_OF_THE_SEALED_ROWS = {("final", "looks"), ("final", "state")}
_SETTINGS = {"threshold": 0.35, "cost_fn": 4, "capacity": 20, "confidence": 1.5, "shift": 0.5}
_EXAMPLES = {"pairs": 50, "loss_label": 0, "facts": {"wings": False}, "revealed": True}


def _start(data=None):
    days = {"draws_days": 120, "draws_revealed": True}
    return Experiment.start(data).set(*named_changes(_SETTINGS | _EXAMPLES | days))


def _tree():
    start = _start().trained(30)
    return repair.put_on(start.with_model(TreeModel.grown(start.data, 2)), "isotonic")


EXPERIMENTS = {
    "updates": lambda: _start().trained(150),
    "curved": lambda: curves.with_shape(_start(), curves.Shape(3, 0.01)),
    "repaired tree": _tree,
    "table": lambda: _start(load_sample("tumours")).fitted(),
}


def _agrees(text, value):
    for number, decimals, percent in _NUMBER.findall(re.sub(r"−\s?", "-", text)):
        shown, half = Fraction(number.replace(",", "")), 0 if "/" in number else 0.5
        for scale in (1, 100) if percent else (1,):
            if abs(shown - value * scale) <= half * 10 ** -len(decimals) + 1e-12:
                return True
    return False


@pytest.mark.parametrize("made", EXPERIMENTS)
def test_each_figure_of_each_page_is_offered_with_the_value_on_show(lab, made):
    lab.window.bench.edit(lambda _: EXPERIMENTS[made]())
    wrong, checked = [], 0
    for key in catalogue.pages():
        lab.go(key)
        lab.settle()
        if lab.page.why_idle(lab.experiment):
            continue
        draft = own_questions.begin(lab.experiment, key, (), 1)
        offered = {one.name: one.value for one in draft.offers}
        for name, part in lab.page.parts.items():
            text = part.value.text() if isinstance(part, Figure) else ""
            if not _NUMBER.search(text) or (key, name) in _OF_THE_SEALED_ROWS:
                continue
            if name == "model" and made == "table" and key != "curves":
                continue  # it counts the weights, or writes the line in other units
            first = page_figures.SHOWN.get(key, {}).get(name, "none").split()[0]
            checked += 1
            if first not in offered or not _agrees(text, offered[first]):
                wrong.append((key, name, text, offered.get(first)))
    assert wrong == []
    assert checked > 55


def test_the_map_names_only_real_parts_and_quantities():
    for key, parts in page_figures.SHOWN.items():
        assert {*parts} <= {*catalogue.pages()[key].figures}, key
        assert all(placeholders.quantity(name) for one in parts.values() for name in one.split())


def test_scores_and_weights_agree_with_scikit_learn():
    experiment = Experiment.start().fitted()
    rows, judged = experiment.data.training, experiment.data.validation
    model = LogisticRegression(C=1e12, tol=1e-10).fit(rows.values, rows.labels)
    p, y = model.predict_proba(judged.values)[:, 1], judged.labels
    expected = {
        "w2": model.coef_[0][1],
        "weight_2": model.coef_[0][1],
        "own_bias": model.intercept_[0],
        "auc": metrics.roc_auc_score(y, p),
        "logistic_auc": metrics.roc_auc_score(y, p),
        "brier": metrics.brier_score_loss(y, p),
        "f1": metrics.f1_score(y, p >= 0.5),
        "specificity": metrics.recall_score(y, p >= 0.5, pos_label=False),
        "bin_1_count": (p < 0.2).sum(),
        "bin_5_fraction": y[p >= 0.8].mean(),
    }
    found = {name: placeholders.quantity(name).of(experiment) for name in expected}
    assert found == pytest.approx(expected, abs=1e-4)


def test_a_tables_weights_in_own_units_give_its_probabilities():
    experiment = Experiment.start(load_sample("tumours")).trained(50)
    value = lambda name: placeholders.quantity(name).of(experiment)  # noqa: E731
    row, p = experiment.data.validation.values[0], results.validation(experiment).p[0]
    z = value("own_bias") + sum(value(f"weight_{n}") * x for n, x in enumerate(row, 1))
    assert 1 / (1 + 2.718281828459045**-z) == pytest.approx(p)


def test_a_figure_whose_note_gives_a_key_away_is_known_to_show_it(lab):
    """On so many rows, two different quantities hardly ever read alike."""
    data = synthetic(seed=5, training_rows=3_001, validation_rows=4_003)
    lab.window.bench.edit(
        lambda _: _start(data).trained(150).set(*named_changes({"capacity": 911}))
    )
    unknown = []
    for key in catalogue.pages():
        lab.go(key)
        if lab.page.why_idle(lab.experiment):
            continue
        offers = own_questions.begin(lab.experiment, key, (), 1).offers
        counts = [one for one in offers if isinstance(one.value, int) and one.value > 100]
        for name, part in lab.page.parts.items():
            if isinstance(part, Figure) and part.isVisible():
                told = {found[0] for found in _NUMBER.findall(part.accessibleDescription())}
                unknown += [
                    (key, name, one.name)
                    for one in counts
                    if f"{one.value:,}" in told
                    and name not in page_figures.parts_showing(key, one.name)
                ]
    assert unknown == []
