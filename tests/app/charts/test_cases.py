"""No chart hides one label behind the other, or loses a rare one."""

import re
from collections import Counter

import numpy as np
import pytest
from PySide6.QtGui import QImage

from chancelab.charts import exporting, placing
from chancelab.style import theme
from chancelab_core.experiment.experiment import Experiment
from known_tables import load, voyage


def use(lab, data):
    lab.bench.edit(lambda _: Experiment.start(data))
    return lab.train()


def inks(image):
    """How many pixels have the colour of label 0, and of label 1."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return [int((pixels == theme.colour(name).rgb()).sum()) for name in ("zero", "one")]


@pytest.mark.parametrize(
    "features", [["sex", "class"], ["sex", "age"], ["age", "class"], ["sex"], ["class"], ["age"]]
)
def test_each_label_has_about_its_share_of_the_ink_on_screen_and_on_paper(lab, tmp_path, features):
    chart = use(lab, voyage(tmp_path, features)).go("train").surface
    labels = lab.experiment.data.training.labels
    assert len(labels) == 431
    for image in (chart.grab().toImage(), exporting.image(chart)):
        zeros, ones = inks(image)
        # A triangle has less ink than a circle, so the shares agree only roughly.
        assert ones / (zeros + ones) == pytest.approx(labels.mean(), abs=0.14)
    assert len(set(zip(chart.dots.x, chart.dots.y, strict=True))) == 431


def test_hovering_over_a_spread_mark_gives_its_true_values(lab, tmp_path):
    chart = use(lab, voyage(tmp_path, ["sex", "class"])).go("train").surface
    lines = ["", *(tmp_path / "voyage.csv").read_text().splitlines()]
    for x, y in zip(chart.dots.x, chart.dots.y, strict=True):
        name = chart.name_at(x, y)
        sex, deck, _, lived = lines[int(re.match(r"Line (\d+)", name)[1])].split(",")
        assert f": survived = {lived}, p" in name
        assert name.endswith(f"sex=female = {int(sex == 'female')}, class = {deck}")
        assert (round(x), round(y)) == (sex == "female", int(deck))


def test_a_stack_of_equal_estimates_stays_at_its_p_and_says_how_many_it_holds(lab, tmp_path):
    rows = use(lab, voyage(tmp_path, ["sex"])).experiment.data.validation
    wanted = sorted(Counter(zip(rows.values[:, 0], rows.labels, strict=True)).values())
    chart = lab.go("decide").chart
    assert len({*chart.dots.ones.x, *chart.dots.zeros.x}) == 2
    for counts in (chart.counts, lab.go("isotonic").stacks):
        assert sorted(count for _, _, count in counts.shown) == wanted
    assert all(f"×{count}".encode() in exporting.svg(chart) for count in wanted)
    in_bin = [count for _, _, count in lab.go("bins").stacks.shown]
    assert len(in_bin) == 2 and set(in_bin) <= set(wanted)


def test_a_split_on_whole_numbers_counts_each_class_at_each_value(lab, tmp_path):
    rows = use(lab, voyage(tmp_path, ["class"])).experiment.data.training
    wanted = Counter(zip(rows.values[:, 0], rows.labels, strict=True))
    shown = lab.go("splits").chart.counts.shown
    assert {(x, y > -1): count for x, y, count in shown} == wanted


def test_the_labels_contribute_in_lanes_of_their_own(lab, tmp_path):
    dots = use(lab, voyage(tmp_path, ["sex", "class"])).go("update").chart.dots
    assert np.abs(dots.ones.y[:, None] - dots.zeros.y).min() > 0.1


@pytest.mark.parametrize("rare", [[1], [3, 50_001], list(range(1, 100_000, 2))])
def test_a_sample_keeps_a_rare_label_and_one_that_falls_between_its_strides(rare):
    labels = np.isin(np.arange(100_000), rare)
    places = placing.drawn(labels)
    assert len(set(places)) == 1_000
    assert labels[places].sum() == min(len(rare), 500)


def test_every_chart_of_a_large_table_draws_its_rare_label(lab, tmp_path):
    lines = [f"{i * 37 % 1009},{i * 11 % 503},{int(i % 2500 == 7)}\n" for i in range(25_000)]
    (path := tmp_path / "rare.csv").write_text("a,b,y\n" + "".join(lines))
    use(lab, load(path, label="y"))
    assert lab.go("train").surface.dots.kinds.sum() == 5
    assert len(lab.go("decide").dots.ones.x) == 2
    assert len(lab.go("update").chart.dots.ones.x)
    assert inks(lab.go("splits").chart.grab().toImage())[1]
