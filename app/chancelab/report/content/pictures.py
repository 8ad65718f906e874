"""The report's charts. They are the pages' own, drawn out of sight on the window's thread."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import Qt

from chancelab.charts import cases, exporting
from chancelab.charts.axes import round_ticks
from chancelab.charts.cases_chart import CasesChart
from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.cost_chart import CostChart
from chancelab.charts.layers import Areas, Dots
from chancelab.charts.loss_chart import LossChart
from chancelab.charts.reliability import BinDots, Intervals, ReliabilityChart
from chancelab.charts.surface import SurfaceChart
from chancelab.report.content.blocks import Picture
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.calibration import Bin
from chancelab_core.metrics.threshold_sweep import Cheapest
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import tr

_WIDTH, _HEIGHT = 400, 320


@dataclass(frozen=True)
class Plotted:
    """The slow figures behind the charts, which another thread can work out."""

    experiment: Experiment
    curves: results.LossCurves | None
    bins: list[Bin]
    cheapest: Cheapest | None

    @classmethod
    def of(cls, experiment: Experiment, progress: Progress) -> "Plotted":
        data = experiment.data
        cheapest = results.cheapest(experiment, experiment.settings.capacity)
        curves = (
            None
            if experiment.model.why_no_updates
            else results.loss_curves(data, experiment.history, progress)
        )
        return cls(experiment, curves, results.bins(experiment), cheapest)


def pictures(subjects: list[Plotted]) -> Iterator[tuple[tuple[int, str], Picture]]:
    """Each chart by subject and name. Between two of them the theme is the window's own again."""
    for place, plotted in enumerate(subjects):
        for name, make in _CHARTS.items():
            if plotted.curves or name not in ("surface", "loss"):
                with theme.on_paper():
                    picture = _picture(*make(plotted))
                yield (place, name), picture


def _picture(chart: Chart, caption: str) -> Picture:
    chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    chart.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    chart.resize(_WIDTH, _HEIGHT)
    chart.show()
    picture = Picture(
        exporting.own_svg(chart), _WIDTH, _HEIGHT, caption, chart.accessibleDescription()
    )
    chart.hide()
    chart.deleteLater()
    return picture


def _surface(plotted: Plotted) -> tuple[Chart, str]:
    experiment, chart = plotted.experiment, SurfaceChart()
    data = experiment.data
    chart.show_model(
        data, experiment.history.latest, experiment.settings.threshold, experiment.axes
    )
    caption = tr(
        "What the model believes: {sample_note}.",
        sample_note=cases.sample_note(len(data.training), "training"),
    )
    caption = f"{caption} {chart.fanned_note}".strip()
    if len(data.input_names) > 2:
        caption += " " + tr("Other inputs are held at their mean or their reference category.")
    return chart, f"{caption} {chart.why_no_line}".strip()


def _loss(plotted: Plotted) -> tuple[Chart, str]:
    experiment, chart = plotted.experiment, LossChart()
    chart.show_curves(experiment.data, plotted.curves)
    chart.reach(experiment.history.updates)
    if not experiment.history.updates:
        return chart, tr("The model is untrained, so there is no curve yet.")
    caption = (
        tr("The loss after each update.")
        if experiment.data.flatters
        else tr("The loss after each update. The validation curve does not steer training.")
    )
    if not experiment.history.room and plotted.curves and plotted.curves.trend != "settled":
        caption += " " + tr("Training reached its limit short of the best fit.")
    return chart, caption


def _calibration(plotted: Plotted) -> tuple[Chart, str]:
    chart, fifths = ReliabilityChart(), round_ticks(UNIT, 6)
    chart.name_labels(plotted.experiment.data)
    chart.frame(UNIT, UNIT, fifths, fifths)
    intervals, dots = chart.add(Intervals()), BinDots(chart, Dots("accent"))
    intervals.show_bins(plotted.bins)
    dots.show(plotted.bins)
    chart.key((dots.mark, tr("a bin")), intervals.entry)
    chart.describe(dots.sentence)
    return chart, tr("The diagonal marks equality. It is not a confidence interval.")


def _cases(plotted: Plotted) -> tuple[Chart, str]:
    chart = CasesChart(Workbench())  # nobody can drag this line, so any workbench will do
    chart.show_cases(plotted.experiment)
    drawn = cases.judged_note(plotted.experiment.data)
    return chart, tr("{drawn}. The threshold moves the line, never the cases.", drawn=drawn)


def _cost(plotted: Plotted) -> tuple[Chart, str]:
    chart = CostChart(Workbench())
    chart.show_costs(plotted.experiment, plotted.cheapest)
    capacity, (bottom, top) = plotted.experiment.settings.capacity, chart.spans[1]
    edge = results.all_thresholds(plotted.experiment).overflows_up_to(capacity)
    entries = [(chart.steps.mark, tr("cost")), (chart.line.mark, tr("threshold"))]
    if edge is None:
        chart.key(*entries, (chart.best_dot.mark, tr("cheapest")))
        return chart, chart.accessibleDescription()
    chart.add(Areas("bad_wash"), beneath=True).show((UNIT[0], bottom, edge, top))
    chart.key(*entries, (chart.best_dot.mark, tr("cheapest that fits")))
    caption = tr(
        "The shaded thresholds go over the capacity of {limit}.", limit=grouped(capacity or 0)
    )
    if plotted.cheapest:
        lowest = phrases.amount(plotted.cheapest.cost)
        caption += " " + tr("The lowest cost that fits is {cost}.", cost=lowest)
    chart.describe(caption)
    return chart, caption


_CHARTS: dict[str, Callable[[Plotted], tuple[Chart, str]]] = {
    "surface": _surface,
    "loss": _loss,
    "calibration": _calibration,
    "cases": _cases,
    "cost": _cost,
}
