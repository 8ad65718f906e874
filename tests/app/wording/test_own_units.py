"""One model has one set of weights, unless the scaled ones are named as such."""

import re

import numpy as np
import pytest

from chancelab.report.content import exhibits
from chancelab.wording import phrases
from chancelab_core.experiment.experiment import Experiment
from known_tables import load, voyage


def figures(text):
    weights, bias = re.search(r"w = \((.*)\), b = ([−\d.]+)", text).groups()
    return [float(one.replace("−", "-")) for one in (*weights.split(", "), bias)]


def test_every_page_gives_the_weights_that_apply_to_the_tables_own_values(lab):
    data = load("rare-and-steep.csv", label="late")
    lab.bench.edit(lambda _: Experiment.start(data))
    lab.train(3).key("Ctrl+M")
    debts, model = data.training.values[:, 0], lab.experiment.history.latest
    weight = model.weights[0] / debts.std()
    assert abs(weight) < 0.005  # two decimals would show nothing of it
    lab.go("decide")
    texts = [phrases.model_summary(lab.experiment), lab.part("unmoved").text()]
    texts.append(exhibits.moment_table(lab.bench.document).rows[0][3])
    for text in texts:
        assert figures(text) == pytest.approx([weight, model.bias - weight * debts.mean()], 5e-4)
    page = lab.go("train")
    assert [float(n) for n in re.findall(r"\d[\d.]*", lab.figure("model"))] == list(
        np.abs(figures(texts[0]))
    )
    lab.click(page.view, "Weights")
    assert lab.part("weights").texts()[0][1:3] == ["Own units", "Scaled weight"]
    lab.go("update")
    assert lab.part("averages").texts()[0][0] == "Scaled weight"


def test_a_model_from_another_import_is_named_as_scaled(tmp_path):
    earlier = Experiment.start(voyage(tmp_path, ["age"])).trained(10).model
    now = Experiment.start(voyage(tmp_path, ["class", "age"]))
    assert phrases.earlier_model(now, earlier).startswith("on scaled inputs")


def test_the_final_test_gives_the_same_weights_as_the_header(lab, tmp_path):
    lab.bench.edit(lambda _: Experiment.start(voyage(tmp_path, ["age"])))
    lab.train().go("final")
    ages, model = lab.experiment.data.training.values[:, 0], lab.experiment.history.latest
    weight = model.weights[0] / ages.std()
    for text in (lab.note("rule"), phrases.model_summary(lab.experiment)):
        assert figures(text) == pytest.approx([weight, model.bias - weight * ages.mean()], 5e-4)


@pytest.mark.parametrize("name", ["settled-too-soon.csv", "rare-and-steep.csv"])
def test_weights_that_have_not_arrived_at_the_limit_are_not_shown_in_silence(lab, name):
    lab.bench.edit(
        lambda _: Experiment.start(load(name, seed=1 if "rare" in name else 0)).trained(1000)
    )
    page = lab.go("train")
    for view in ("Weights", "Loss"):
        lab.click(page.view, view)
        assert "stopped short of the best fit" in lab.settle().page.record.note.text()
