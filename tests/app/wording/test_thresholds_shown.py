"""A threshold that is shown, typed back, gives the cost that is shown beside it."""

import math
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PySide6.QtWidgets import QLineEdit

from chancelab.wording import phrases
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics.decision import Costs
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.saving import json_results
from chancelab_core.support import number_format
from known_tables import load

NUMBER = r"\d[\d.]*(?:e−\d+)?"
CHANCES = st.one_of(
    st.floats(0, 1),
    st.floats(0, 745).map(lambda z: math.exp(-z)),
    st.integers(0, 40).map(lambda steps: 1 - steps * 2.0**-53),
)


def typed(text):
    return float(Settings.threshold.range.parse(text))


@given(st.lists(st.tuples(CHANCES, st.booleans()), min_size=1, max_size=8), st.booleans())
@example([(1e-30, False), (3e-20, True)], False)
@example([(1 - 2.0**-52, False), (1 - 2.0**-53, True)], False)
@example([(0.0, False), (5e-324, True)], False)
@example([(0.3, False), (0.1 + 0.2, True)], True)
def test_every_cheapest_threshold_can_be_typed_back(cases, neighbours):
    if neighbours:
        cases = [*cases, *((math.nextafter(p, 0), False) for p, _ in cases)]
    cheapest = Sweep.of(Estimates.stated(*zip(*cases, strict=True))).cheapest(Costs(1, 3))
    for stretch in cheapest.stretches:
        for text in re.findall(NUMBER, phrases.stretch(stretch)):
            t = typed(text)
            assert sum(3 * (p < t) if y else p >= t for p, y in cases) == cheapest.cost


@given(CHANCES)
def test_a_threshold_in_full_is_the_same_number(threshold):
    assert typed(number_format.in_full(threshold)) == threshold


@pytest.mark.parametrize("rate", [100, 1000])
def test_after_huge_steps_the_cheapest_threshold_still_gives_the_lowest_cost(lab, rate):
    lab.bench.set(Settings.rate.to(rate))
    lab.train().go("sweep")
    lab.click("cheapest")
    shown = [lab.part("threshold").findChild(QLineEdit).text()]
    shown += re.findall(NUMBER, lab.note("lowest").partition("(")[0])
    for text in shown:
        lab.type("threshold", "0.5")
        lab.type("threshold", text)
        assert lab.figure("cost") == lab.figure("lowest")


@pytest.mark.parametrize("text", ["0.9999999999999999", "0.30000000000000004", "2.5e−200", "0.35"])
def test_the_field_and_the_chart_show_the_whole_threshold(lab, text):
    page = lab.go("decide")
    lab.type("threshold", text)
    field = lab.part("threshold").findChild(QLineEdit)
    assert field.text() == text
    assert field.fontMetrics().horizontalAdvance(text) < field.width()
    assert f"At threshold {text}," in page.chart.accessibleDescription()


def test_the_page_says_why_no_threshold_acts_on_none(lab):
    data = load("certain.csv", label="y", probability="p")
    lab.bench.edit(lambda experiment: Experiment.start(data))
    note = lab.go("sweep").costs.note.text()
    assert "No threshold acts on none" in note and "11" in note
    assert json_results.of_document(lab.bench.document)["thresholds"]["always_acted_on"] == 11
