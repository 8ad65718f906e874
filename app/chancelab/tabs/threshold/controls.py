"""The controls and figures that the threshold pages share."""

from PySide6.QtWidgets import QWidget

from chancelab.page.base import Page
from chancelab.style import theme
from chancelab.widgets.cards import Figure
from chancelab.widgets.controls import Labelled
from chancelab.widgets.numbers import Number, NumberField, Slider, steps
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.metrics.threshold_sweep import Cheapest
from chancelab_core.support.number_format import counted, grouped, in_full
from chancelab_core.support.translation import tr

_NARROWEST = 62


class ThresholdField(NumberField):
    """Shows every digit: near 0 or 1, the sixteenth can decide which cases are acted on."""

    def __init__(self) -> None:
        super().__init__(Settings.threshold.range, _NARROWEST, step=0.01)

    def show_value(self, value: Number) -> None:
        super().show_value(value)
        if value is None or self.isModified():
            return
        if (text := in_full(float(value))) != self.text():
            self.setText(text)
        needed = self.fontMetrics().horizontalAdvance(text) + theme.px(22)
        self.setFixedWidth(max(theme.px(_NARROWEST), needed))


def threshold(page: Page, length: int = 230) -> QWidget:
    bench, slider, field = (
        page.bench,
        Slider(Settings.threshold.label, steps(0, 100), length),
        ThresholdField(),
    )
    slider.moved.connect(lambda value: bench.preview(Settings.threshold.to(value)))
    slider.released.connect(bench.release)
    field.entered.connect(lambda value: bench.set(Settings.threshold.to(value)))
    field.refused.connect(bench.refused)
    page.bind(lambda experiment: slider.show_value(experiment.settings.threshold))
    page.bind(lambda experiment: field.show_value(experiment.settings.threshold))
    return page.named(Settings.threshold.name, Labelled(Settings.threshold.label, slider, field))


def costs(page: Page) -> list[QWidget]:
    return [
        page.number(Settings.cost_fp, width=56),
        page.number(Settings.cost_fn, width=56),
    ]


def cost_figure(page: Page, title: str = "") -> Figure:
    figure = page.figure("cost", title or tr("Cost"))

    def show(experiment: Experiment) -> None:
        matrix, prices = results.confusion(experiment), experiment.settings.costs
        show_cost(page, figure, matrix, prices)

    page.bind(show)
    return figure


def show_cost(page: Page, figure: Figure, matrix: Confusion, prices: Costs) -> None:
    """A lesson's large figure has room to say what is counted."""
    working = phrases.cost_working(matrix, prices)
    if page.only:
        working = tr(
            "{false_alarms} × {alarm} + {misses} × {miss}",
            false_alarms=counted("{count} false alarm", "{count} false alarms", matrix.fp),
            misses=counted("{count} miss", "{count} misses", matrix.fn),
            alarm=phrases.amount(prices.false_alarm),
            miss=phrases.amount(prices.miss),
        )
    figure.show_value(phrases.amount(matrix.cost(prices)), working)


def where(cheapest: Cheapest) -> str:
    """The thresholds at which the lowest cost is reached."""
    others = len(cheapest.stretches) - 1
    last = phrases.stretch(cheapest.stretches[-1])
    return (
        tr("{stretch} (and {count} more)", stretch=last, count=grouped(others)) if others else last
    )
