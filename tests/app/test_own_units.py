"""One model has one set of weights, unless the scaled ones are named as such."""

import re

import numpy as np
import pytest

from chancelab import wording
from chancelab.report import exhibits
from chancelab_core.experiment import Experiment
from known_tables import load, voyage


def figures(text):
    weights, bias = re.search(r"w = \((.*)\), b = ([−\d.]+)", text).groups()
    return [float(one.replace("−", "-")) for one in (*weights.split(", "), bias)]


def test_every_page_gives_the_weights_that_apply_to_the_tables_own_values(lab):
    data = load("rare-and-steep.csv", label="late")
    lab.bench.edit(lambda _: Experiment.start(data))
    lab.train(3).key("Ctrl+M")
    debts, model = data.training.values[:, 0], lab.experiment.model
    weight = model.weights[0] / debts.std()
    assert abs(weight) < 0.005  # two decimals would show nothing of it
    lab.go("decide")
    texts = [wording.strip(lab.experiment), lab.part("unmoved").text()]
    texts.append(exhibits.moment_table(lab.bench.document).rows[0][3])
    lab.go("final")
    for text in (*texts, lab.note("rule")):
        assert figures(text) == pytest.approx([weight, model.bias - weight * debts.mean()], 5e-4)
    page = lab.go("train")
    assert [float(n) for n in re.findall(r"\d[\d.]*", lab.figure("model"))] == list(
        np.abs(figures(texts[0]))
    )
    lab.click(page.view, "Weights")
    assert lab.part("weights").texts()[0][-2:] == ["Scaled weight", "Own units"]
    lab.go("update")
    assert lab.part("averages").texts()[0][0] == "Scaled weight"


def test_a_model_from_another_import_is_named_as_scaled(tmp_path):
    earlier = Experiment.start(voyage(tmp_path, ["age"])).trained(10).model
    now = Experiment.start(voyage(tmp_path, ["class", "age"]))
    assert wording.earlier_parameters(now, earlier).startswith("on scaled inputs")
