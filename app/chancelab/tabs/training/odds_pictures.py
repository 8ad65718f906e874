"""A weight's meaning drawn large, for lessons: crowds of cases, their odds, and intervals."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chancelab.charts.cases import CaseDots
from chancelab.charts.chart import Chart
from chancelab.charts.interval_chart import MOST_BARS, IntervalChart
from chancelab.charts.layers import Note
from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.style.motion import Glide
from chancelab.tabs.training import ratio_bars
from chancelab.widgets.cards import Card
from chancelab.widgets.layout import row
from chancelab.widgets.text import Text
from chancelab.wording import odds_table, phrases
from chancelab_core.classifiers.coefficients import Coefficient, strongest_inputs
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.models.logistic import sigmoid
from chancelab_core.support.arrays import Floats
from chancelab_core.support.number_format import chance, grouped, plain
from chancelab_core.support.translation import tr

VALUES = (-2, -1, 0, 1, 2, 3)
"""Of the first input, as the model sees it: one for each crowd. The last is an extra."""
_OF_CROWDS = {"crowds", "odds", "times"}
_WIDE, _CASES = 5, 100


class OddsPictures(Card):
    def __init__(self, page: Page) -> None:
        self._page = page
        self.crowds = page.named("crowds", Crowds())
        self.odds = page.named("odds", UnderCrowds(tr("The odds"), len(VALUES), "heading"))
        self.times = page.named("times", UnderCrowds("", len(VALUES) - 1, "word"))
        self.intervals = page.named("intervals", IntervalChart(tr("Odds ratios and intervals")))
        super().__init__("", (self.crowds, 1), self.odds, self.times, (self.intervals, 1))
        page.only_with(self, *_OF_CROWDS, "intervals")

    def refresh(self, experiment: Experiment, found: list[Coefficient]) -> None:
        data, only = experiment.data, set(self._page.only)
        crowded = bool(only & _OF_CROWDS)
        if crowded:
            self.title.setText(self.crowds.accessibleName())
            model = experiment.history.latest
            weight, bias = model.weights[0], model.bias
            if "hand_weight" in only:
                weight, bias = experiment.examples.update.step_w1, 0
            count = len(VALUES) - ("sixth_crowd" not in only)
            known = count - ("sixth_crowd" in only and is_covered(self._page, "times"))
            z = (weight * np.array(VALUES[:known]) + bias).clip(-20, 20)
            odds = np.exp(z).tolist()
            self.crowds.show_chances(data, sigmoid(z), count)
            written = [plain(one, 2) for one in odds] + ["?"] * (count - known)
            self.odds.say([tr("odds {odds}", odds=one) for one in written])
            self.times.say([f"× {plain(b / a, 2)}  →" for a, b in pairwise(odds)])
        if "intervals" in only:
            rows = grouped(len(data.training))
            self.title.setText(tr("What {count} rows say about each input", count=rows))
            _show_intervals(self.intervals, data, found)


class Crowds(Chart):
    """A hundred cases at each value of the first input, with the labels that the model expects."""

    def __init__(self) -> None:
        super().__init__(tr("What the model expects of 100 cases"), axes=False)
        self.dots = CaseDots(self, 21)
        self._names = [self.add(Note(size=16, bold=True)) for _ in VALUES]
        self._chances = [self.add(Note(size=16)) for _ in VALUES]
        self._glide = Glide(self, self._draw)
        self._unknown = self.add(Note("accent", 60, bold=True))

    def show_chances(self, data: Data, p: Floats, count: int) -> None:
        """A crowd beyond those with a chance is named, but not yet drawn."""
        self.frame((-0.5, count - 0.5), (-2.6, _CASES / _WIDE + 1.8))
        self._unknown.show("?" * (count > len(p)), count - 1, _CASES / _WIDE / 2)
        for note in (*self._names, *self._chances):
            note.show()
        centre, scale = (float(each[0]) for each in data.scaling)
        name, said = phrases.named(phrases.input_names(data)[0], 12), []
        for place, value in enumerate(VALUES[:count]):
            estimate = chance(p[place], 2) if place < len(p) else "?"
            words = f"{name} = {plain(centre + scale * value, 3)}", f"p = {estimate}"
            self._names[place].show(words[0], place, _CASES / _WIDE + 0.6)
            self._chances[place].show(words[1], place, -1.6)
            said.append("{}: {}.".format(*words))
        self.key(*self.dots.key(phrases.classes(data)))
        self.describe(" ".join(said))
        self._glide.to(p)

    def _draw(self, p: Floats) -> None:
        crowd, case = np.divmod(np.arange(len(p) * _CASES), _CASES)
        up, across = np.divmod(case, _WIDE)
        labels = case < np.rint(_CASES * p)[crowd]
        self.dots.show(crowd + 0.115 * (across - _WIDE // 2), up, labels, lambda _: "")


class UnderCrowds(QWidget):
    """Words under each crowd or, with one fewer, between each two."""

    def __init__(self, name: str, count: int, role: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.texts = [Text(role=role) for _ in range(count)]
        layout = row(*((text, 2) for text in self.texts), spacing=16 * (count < len(VALUES)))
        for text in self.texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if count < len(VALUES):
            layout.insertStretch(0, 1)
            layout.addStretch(1)
        self.setLayout(layout)

    def say(self, words: Sequence[str]) -> None:
        for place, text in enumerate(self.texts):
            text.setText(words[place] if place < len(words) else "")
            text.setVisible(place < len(words))


def _show_intervals(chart: IntervalChart, data: Data, found: list[Coefficient]) -> None:
    """The odds ratios of the first two inputs, which a lesson can name, and of the strongest."""
    doubts = []
    places = dict.fromkeys([*range(len(found) - 1)[:2], *strongest_inputs(data, found)])
    for place in list(places)[:MOST_BARS]:
        one = found[place]
        plainly = one.term and one.term.category is None and odds_table.step_of(one) == 1
        name = phrases.named(phrases.input_name(one.name)) if plainly else odds_table.name(one)
        doubts.append(ratio_bars.bar(name, one))
    ratio_bars.show(chart, doubts)
