"""What a screen reader is told of a page when it changes."""

from PySide6.QtWidgets import QWidget

from chancelab.charts.canvas import Canvas
from chancelab.widgets.cards import Figure
from chancelab.widgets.narrator import Lines, Narrator, on_show
from chancelab.widgets.text import words_of


def narrate(page: QWidget) -> None:
    Narrator(page, _results, from_the_top=False)


def _results(page: QWidget) -> Lines:
    """The large figures, and the first chart's sentence. The rest is there to be asked for."""
    parts = list(on_show(page))
    figures = (one for one in parts if isinstance(one, Figure))
    charts = [one for one in parts if isinstance(one, Canvas) and one.isEnabled()]
    lines: Lines = {(one, 0): f"{words_of(one.title)}: {one.value.text()}" for one in figures}
    return lines | {(chart, 0): chart.accessibleDescription() for chart in charts[:1]}
