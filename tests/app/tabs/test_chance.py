import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab.charts import exporting
from chancelab.style import motion, theme
from chancelab_core.experiment.daily_draws import DailyDraws
from chancelab_core.importing.samples import load_sample
from driver import words


def triangles(grid):
    """Counted from the pixels at the middle of the tiles."""
    image, pitch = exporting.image(grid), (min(grid.width(), grid.height()) - 4) / 10
    xs = [grid.width() / 2 + (n - 4.5) * pitch for n in range(10)]
    ys = [2 + (n + 0.5) * pitch for n in range(10)]
    colours = [image.pixelColor(int(2 * x), int(2 * y)).name() for x in xs for y in ys]
    assert set(colours) <= {theme.LIGHT.one, theme.LIGHT.zero}
    return colours.count(theme.LIGHT.one)


def test_the_lab_opens_here_and_the_count_is_that_of_the_triangles(lab):
    assert (lab.window.workspace.key, lab.bench.unsaved) == ("draws", False)
    for day in (2, 3, 4):
        lab.click("another_day")
        count = triangles(lab.part("grid"))
        assert lab.page.count.text() == str(count)
        assert words(lab.page.ones) == f"▲ urgent on day {day}"
        assert words(lab.page.zeros) == f"● and {100 - count} routine"


def test_the_exact_chance_comes_with_its_working_after_100_days(lab):
    assert lab.figure("exactly") == "?"
    lab.click("hundred_days")
    assert lab.figure("exactly") == "9.9%"
    assert lab.note("exactly").startswith("5.360 × 10<sup>20</sup> ways × 0.8<sup>80</sup> × 0.2")
    lab.type("draws_chance", "100%")
    assert (lab.figure("hits"), lab.figure("exactly")) == ("101 of 101", "100.0%")
    lab.click("start_again")
    assert lab.figure("hits") == "1 of 1"


def test_the_line_is_dragged_as_one_step_of_undo_and_moved_by_keys(lab):
    lab.drag("plot", (80, 3), (75, 3), (63, 3))
    assert lab.experiment.examples.draws.draws_chance == 0.63
    QTest.keyClick(lab.part("plot"), Qt.Key.Key_Right)
    assert "expected: 64" in lab.part("plot").accessibleDescription()
    lab.key("Ctrl+Z")
    lab.key("Ctrl+Z")
    assert not lab.bench.unsaved


@pytest.mark.parametrize("chance", [0, 0.03, 0.5, 1])
@pytest.mark.parametrize("number", [1, 300, 10_000])
def test_every_dot_is_inside_the_plot(lab, chance, number):
    lab.bench.set(DailyDraws.draws_chance.to(chance), DailyDraws.draws_days.to(number))
    plot = lab.settle().part("plot")
    for count, days in enumerate(plot.days.tally):
        top = plot.position(count, days / plot.days_per_dot).toPoint()
        assert not days or plot.rect().contains(top)
    assert lab.part("another_day").isEnabled() == (number < 10_000)


def test_a_hidden_chance_is_told_only_when_it_is_revealed(lab):
    lab.click("game")
    assert lab.part("draws_guess").isVisible() and not lab.part("draws_chance").isVisible()
    lab.bench.set(DailyDraws.draws_hidden.to(0.37))
    lab.type("draws_guess", "0.4")
    assert lab.part("story").text().endswith("hidden")
    assert (lab.figure("hidden"), lab.part("plot").truth) == ("?", None)
    lab.click("reveal")
    assert (lab.figure("hidden"), lab.note("hidden")) == ("0.37", "Your guess is 0.03 away.")
    lab.click("game")
    assert lab.part("story").text().endswith("80%")


def test_a_step_that_does_not_name_the_line_has_none_to_drag(lab):
    lab.page.only = ("plot",)
    lab.page.update_view()
    lab.drag("plot", (80, 3), (70, 3))
    assert (lab.part("plot").line, lab.bench.unsaved) == (None, False)


def test_a_table_lends_its_outcome(lab):
    data = load_sample("penguins")
    lab.bench.edit(lambda experiment: experiment.with_data(data))
    assert data.classes[1] in lab.part("story").text()
    assert data.classes[0] in words(lab.page.zeros)


def test_the_tiles_turn_over_and_end_on_the_new_day(lab, monkeypatch):
    monkeypatch.setattr(motion, "is_allowed", lambda: True)
    monkeypatch.setattr(motion, "MILLISECONDS", 50)
    before = int(lab.page.count.text())
    lab.bench.set(DailyDraws.draws_chance.to(0), DailyDraws.draws_days.to(2))
    assert triangles(lab.part("grid")) == before
    lab.qtbot.waitUntil(lambda: lab.part("grid")._turn.value == 1)
    assert triangles(lab.part("grid")) == 0


def test_the_plot_is_saved_as_shapes_and_words(lab):
    picture = exporting.svg(lab.part("plot"))
    assert b"urgent requests in a day" in picture and b"<image" not in picture


def test_the_window_opens_without_pyqtgraph_and_loads_it_when_idle(lab):
    program = """
import sys
from chancelab.charts.preloading import preload
from chancelab.shell import application
qt = application.headless()
window = application.new_window()
window.grab()
assert "pyqtgraph" not in sys.modules
preload(window)
while "chancelab.charts.chart" not in sys.modules:
    qt.processEvents()
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=30)
