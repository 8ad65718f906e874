"""The calibration plot, the counts behind each dot, and the cases behind each count."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from chancelab.charts import cases
from chancelab.charts.chart import UNIT, Point
from chancelab.charts.layers import Areas, Dots
from chancelab.charts.placing import Lanes
from chancelab.charts.reliability import BinDots, Intervals, ReliabilityChart
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.calibration.bin_cases import BinCases, heading
from chancelab.tabs.calibration.bin_games import BinGames
from chancelab.widgets.cards import Card
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Markup, joined, label_glyph, markup, set_role
from chancelab.wording import phrases
from chancelab.wording.bin_table import bin_rows
from chancelab_core.experiment import results, selected_rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import FewCases
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import calibration
from chancelab_core.metrics.calibration import Bin
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Ints
from chancelab_core.support.number_format import counted, grouped, share
from chancelab_core.support.translation import Phrase, tr

_MOST_LISTED = 60
_INVENTED = Phrase("The five cases are invented, and have no rows behind them.")


class BinsPage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.example = self.button(
            "five_cases", tr("Show the five-case example"), self._toggle_example
        )
        self.chart = self.named("chart", ReliabilityChart())
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)
        self._band = self.chart.add(Areas("wash"), beneath=True)
        self._intervals = self.chart.add(Intervals())
        self.members = cases.CaseDots(self.chart, 8)
        self.dots = BinDots(self.chart, Dots("accent"))
        self._ring = self.chart.add(Dots("ink", size=23, hollow=True))
        self.stacks = cases.Counts(self.chart, 11)
        self.chart.pressed.connect(self._press)
        self.chart.nudged.connect(self._nudge)
        self.table = self.named("table", Grid(tr("The counts behind each dot"), choosable=True))
        self.table.chosen.connect(self._choose)
        self.detail = self.named("detail", QTextEdit(readOnly=True, tabChangesFocus=True))
        self.detail.setAccessibleName(tr("The cases in the chosen bin"))
        self.detail.setMinimumHeight(theme.px(90))
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        set_role(self.detail, "well")
        self.chart.offer_rows(self._open)
        self.table.activated.connect(lambda: self._open(None))
        self.rows = self.rows_link(lambda: self._open(None))
        self.cases = self.named("cases", BinCases())
        self.cases.flipped.connect(lambda place: bench.edit(partial(_flipped, place=place)))
        self.counts = Card(
            tr("The counts behind each dot"),
            (self.table, 2),
            (self.cases, 2),
            (self.detail, 1),
            corner=self.rows,
        )
        self._drawn: Ints = np.empty(0, dtype=np.int64)
        self._picked: int | None = None
        self.games = BinGames(self)
        self.lay_out(
            [*self.games.buttons, self.number(Settings.bins, width=52), None, self.example],
            [],
            Card(
                tr("Do the estimates come true?"),
                self.chart,
                note=tr("Choose a dot. The diagonal is equality, not a confidence interval."),
            ),
            self.counts,
            *self.games.cards,
        )

    def refresh(self, experiment: Experiment) -> None:
        example = experiment.examples.few_cases.five_cases
        estimates = results.plotted(experiment)
        bins = calibration.bins(estimates, experiment.settings.bins)
        data, count = experiment.data, grouped(len(estimates))
        if example:
            note = tr("Five invented cases, each given 0.8. Your model is untouched.")
            self.flattery.hide()
        elif data.flatters:
            note = tr("{count} training rows.", count=count)
        else:
            note = tr(
                "{count} validation rows: evidence for choices, not a final claim.", count=count
            )
        self.counts.say(note)
        back = tr("Back to your rows") if data.flatters else tr("Back to the validation rows")
        self.example.setText(back if example else tr("Show the five-case example"))
        self.rows.disable_because(_INVENTED() if example else "")
        self.chart.name_labels(data)
        self._show_dots(experiment, bins)
        self.table.show_rows(*bin_rows(data, experiment.model, bins))
        self.table.cap_height()
        if self._picked is not None and self._picked >= len(bins):
            self._picked = None
        self.table.show_choice(self.chosen)
        self.chart.describe(
            tr(
                "Bin {name} is chosen. {sentence}",
                name=bins[self.chosen].name,
                sentence=self.dots.sentence,
            )
        )
        self._show_chosen(experiment, estimates, bins[self.chosen])

    def _show_dots(self, experiment: Experiment, bins: list[Bin]) -> None:
        named, intervals = self.shows("bin_names"), self.shows("intervals")
        key = [(self.dots.mark, tr("a bin") if named else tr("these cases"))]
        if self.only:
            self.chart.speak_plainly(experiment.data, named)
            key.append((self.chart.diagonal.mark, tr("said = happened")))
        self.dots.show(bins)
        self._intervals.show_bins(bins if intervals else [])
        plainly = (self._intervals.mark, tr("interval: the true chance is likely in here"))
        self.chart.key(*key, *[plainly if self.only else self._intervals.entry] * intervals)

    @property
    def chosen(self) -> int:
        """The bin whose cases are shown: the user's pick, or else the highest that has any."""
        return self.dots.places[-1] if self._picked is None else self._picked

    def _show_chosen(self, experiment: Experiment, estimates: Estimates, one: Bin) -> None:
        data, example = experiment.data, experiment.examples.few_cases.five_cases
        self._band.show(*[(one.low, UNIT[0], one.high, UNIT[1])] * self.shows("bin_names"))
        self._ring.show_one(one.mean_probability, one.observed_fraction)
        places = calibration.members(estimates, one)
        set_out = "cases" in self.only
        self.cases.setVisible(set_out)
        self.counts.title.setText(
            heading(one, example) if set_out else tr("The counts behind each dot")
        )
        if set_out:
            flipping = example and self.shows("flipping")
            face_down = example and "face_down" in self.only
            self.cases.show_cases(estimates.y[places], phrases.classes(data), flipping, face_down)
            places = places[:0]  # they are not drawn on the chart too
        lanes = Lanes.of(estimates.p[places], estimates.y[places], countable=2)
        places, p, y = places[lanes.places], lanes.x, lanes.labels
        self._drawn = places

        def name(at: int) -> str:
            return (
                tr("Case {at}", at=at + 1)
                if example
                else phrases.case(data, data.validation, int(places[at]))
            )

        spread = 0.02 * lanes.offsets
        self.stacks.show(cases.inside_the_edges(lanes))
        self.members.show(
            p,
            y + spread,
            y,
            lambda at: f"{name(at)}: p {phrases.estimate(experiment.model, p[at])}",
        )
        listed = [
            markup(
                "{}&nbsp;{}:&nbsp;{}",
                label_glyph(y[at]),
                *(
                    t.replace(" ", "\xa0")
                    for t in (name(at), phrases.estimate(experiment.model, p[at]))
                ),
            )
            for at in range(min(len(places), _MOST_LISTED))
        ]
        if one.count > len(listed):
            listed.append(markup(tr("and {count} more"), count=grouped(one.count - len(listed))))
        self.detail.setHtml(
            markup("{}<p>{}</p>", _reading(experiment, one), joined(listed, "&nbsp;&nbsp;&nbsp; "))
        )

    def _choose(self, place: int) -> None:
        self._picked = place
        self.update_view()

    def _press(self, x: float, y: float) -> None:
        self._choose(self._bin_at((x, y)))

    def _bin_at(self, point: Point) -> int:
        hit, count = self.dots.at(point), self.bench.experiment.settings.bins
        return min(max(int(point[0] * count), 0), count - 1) if hit is None else hit

    def _open(self, point: Point | None) -> None:
        experiment, case = self.bench.experiment, self.members.at(point)
        if experiment.examples.few_cases.five_cases:
            self.bench.refused.emit(_INVENTED())
        elif case is not None and self.dots.at(point) is None:
            self.show_rows_at_dot(selected_rows.at_validation_dot(experiment, self._drawn[case]))
        else:
            one = results.bins(experiment)[self._bin_at(point) if point else self.chosen]
            self.show_rows(tr("Bin {name}", name=one.name), selected_rows.in_bin(experiment, one))

    def _nudge(self, across: int, up: int) -> None:
        count = self.bench.experiment.settings.bins
        self._choose(min(max(self.chosen + across + up, 0), count - 1))

    def _toggle_example(self) -> None:
        self._picked = None
        self.bench.set(
            FewCases.five_cases.to(not self.bench.experiment.examples.few_cases.five_cases)
        )


def _flipped(experiment: Experiment, place: int) -> Experiment:
    few = experiment.examples.few_cases
    labels = tuple(label != (at == place) for at, label in enumerate(few.labels))
    return experiment.with_group(replace(few, labels=labels))


def _reading(experiment: Experiment, one: Bin) -> Markup:
    if not one.interval:
        return markup(
            tr("No case has an estimate in {name}, so this bin has no fraction and no dot."),
            name=one.name,
        )
    counts = counted(
        "<b>{count} case</b> had a mean estimate of <b>{estimate}</b>, and {positives} had "
        "{outcome}, a fraction of {positives} / {count} = <b>{fraction}</b>.",
        "<b>{count} cases</b> had a mean estimate of <b>{estimate}</b>, and {positives} had "
        "{outcome}, a fraction of {positives} / {count} = <b>{fraction}</b>.",
        one.count,
        estimate=markup("{}", phrases.estimate(experiment.model, one.mean_probability, 2)),
        positives=grouped(one.positives),
        outcome=markup("{}", phrases.outcomes(experiment.data)[1]),
        fraction=markup("{}", share(one.observed_fraction, 2)),
    )
    sentences = [
        Markup(counts),
        markup(
            tr("The rate behind them could be anywhere from {between} (95% Wilson interval)."),
            between=phrases.between(*one.interval),
        ),
    ]
    if one.count < 10:
        sentences.append(markup(tr("So few cases cannot settle whether the estimates are wrong.")))
    return joined(sentences, " ")
