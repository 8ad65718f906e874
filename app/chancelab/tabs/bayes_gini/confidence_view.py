"""How a naive Bayes model does on the validation rows, with every clue once and with one twice."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from chancelab.charts.layers import Dots
from chancelab.charts.reliability import BinDots, ReliabilityChart
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column
from chancelab.wording import clue_tables
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.double_counting import Scores
from chancelab_core.support.translation import tr


class ConfidenceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart = ReliabilityChart()
        self.once = BinDots(self.chart, Dots("accent"))
        self.twice = BinDots(self.chart, Dots("ink", "s", hollow=True))
        self.scores = Grid(tr("The scores of naive Bayes"), row_height=24)
        self.setLayout(column((self.chart, 1), self.scores, spacing=4))

    def show_scores(self, data: Data, scores: Sequence[Scores]) -> None:
        header, rows = clue_tables.score_rows(data, scores)
        self.scores.show_rows(header, rows)
        self.scores.fit_height()
        self.chart.name_labels(data)
        series = (self.once, self.twice)
        for place, dots in enumerate(series):
            dots.show(scores[place].bins if place < len(scores) else ())
        named = [(dots, cells[0]) for dots, cells in zip(series, rows, strict=False)]
        self.chart.key(*((dots.mark, name) for dots, name in named))
        self.chart.describe(" ".join(f"{name}: {dots.sentence}" for dots, name in named))
