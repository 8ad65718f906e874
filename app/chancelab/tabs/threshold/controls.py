"""The controls and figures that the threshold pages share."""

from PySide6.QtWidgets import QWidget

from chancelab import wording
from chancelab.page import Page
from chancelab.widgets.cards import Figure
from chancelab.widgets.numbers import steps
from chancelab_core import evaluation
from chancelab_core.experiment import Experiment
from chancelab_core.sweep import Cheapest


def threshold(page: Page, length: int = 230) -> QWidget:
    return page.slider("threshold", "Threshold", steps(0, 100), length)


def costs(page: Page) -> list[QWidget]:
    return [
        page.number("cost_fp", "A false alarm costs", width=56),
        page.number("cost_fn", "A miss costs", width=56),
    ]


def cost_figure(page: Page, title: str = "Cost") -> Figure:
    figure = page.figure("cost", title)

    def show(experiment: Experiment) -> None:
        matrix, prices = evaluation.confusion(experiment), experiment.settings.costs
        figure.show_value(wording.amount(matrix.cost(prices)), wording.cost_working(matrix, prices))

    page.bind(show)
    return figure


def where(cheapest: Cheapest) -> str:
    """The thresholds at which the lowest cost is reached."""
    others = len(cheapest.stretches) - 1
    more = f" (and {others:,} more)" if others else ""
    return f"{wording.stretch(cheapest.stretches[-1])}{more}"
