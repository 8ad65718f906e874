"""Each group's share of the mistakes, under one threshold or one for each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from chancelab.charts.placing import MOST_DRAWN
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.tabs.threshold import controls
from chancelab.tabs.threshold.group_charts import GroupCalibrationChart, GroupCasesChart
from chancelab.tabs.threshold.rate_bars import RateBars
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Choice, Labelled, Segmented
from chancelab.widgets.grid import Grid
from chancelab.wording import group_table, phrases
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import TWO_GROUPS, scenario
from chancelab_core.experiment import groups
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics.groups import Outcome, together, widest_gap
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_BAR_COLOURS = {"miss_rate": "one", "false_alarm_rate": "zero", "precision": "accent"}
_QUICK = 20_000  # rows, up to which they are sorted into groups on the spot
_SCENARIO_ROWS = 400  # enough for the two groups' intervals to part


class GroupsPage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._split = self.slow()
        self._groups: Sequence[groups.Group] = ()
        self.way = Choice(Settings.group_by.label, widest=140)
        self.way.chosen.connect(lambda way: bench.edit(partial(groups.grouped_by, way=way)))
        self.apart = Segmented(
            Settings.group_thresholds.label, {False: tr("One for all"), True: tr("One for each")}
        )
        self.apart.chosen.connect(self._choose_apart)
        self.threshold = controls.threshold(self, 130)
        self.gaps = {rate: self.figure(rate, title()) for rate, title in group_table.GAPS.items()}
        self.cost = self.figure("cost", tr("Cost in all"))
        self.chart = self.named("chart", GroupCasesChart())
        self.chart.moved.connect(self._move)
        self.chart.released.connect(bench.release)
        self.calibration = self.named("calibration", GroupCalibrationChart())
        self.view = Segmented(tr("The chart shows"), {False: tr("Cases"), True: tr("Calibration")})
        self.view.show_value(False)
        self.view.chosen.connect(lambda _: self.update_view())
        self.table = self.named("table", Grid(tr("Each group’s figures"), row_height=21))
        self.table.edited.connect(lambda _, column, text: self._type(column - 1, text))
        self.scenario = self.button("scenario", tr("Draw two groups"), self._draw, "link")
        self.picture = Card(
            tr("Group by group"), self.chart, self.calibration, corner=self.named("view", self.view)
        )
        self.bars = {
            f"{rate}_bars": self.named(f"{rate}_bars", RateBars(rate, colour))
            for rate, colour in _BAR_COLOURS.items()
        }
        self.figures = Card(
            tr("Who bears the mistakes"),
            (self.table, 1),
            *((one, 1) for one in self.bars.values()),
            corner=self.scenario,
        )
        self.lay_out(
            [
                self.named(Settings.group_by.name, Labelled(Settings.group_by.label, self.way)),
                self.named(Settings.group_thresholds.name, self.apart),
                self.threshold,
                None,
                *controls.costs(self),
            ],
            [*self.gaps.values(), self.cost],
            (self.picture, 4),
            (self.figures, 5),
        )

    def why_idle(self, experiment: Experiment) -> str:
        data, model, way = experiment.data, experiment.model, groups.way_in_use(experiment)
        if way is None:
            self._groups = ()
            return tr(
                "These rows have no column that makes groups.\nImport the table again, and choose "
                "one under “Compare groups by”."
            )
        found = self._split.get(
            (data, model, way),
            lambda progress: groups.split(data, model, way, progress=progress),
            quick=len(data.validation) <= _QUICK,
        )
        self._groups = found or ()
        return "" if found else self._split.why_none

    def refresh(self, experiment: Experiment) -> None:
        data, settings, way = experiment.data, experiment.settings, groups.way_in_use(experiment)
        assert way is not None
        ways, apart = groups.ways(data), bool(settings.group_thresholds)
        self.way.offer({one: phrases.input_name(name) for one, name in ways.items()})
        self.way.show_value(way)
        self.apart.show_value(apart)
        self.threshold.setVisible(not apart)
        self.scenario.setVisible(bool(data.truth) and not data.group)
        outcomes = groups.outcomes(self._groups, settings)
        if "offices" in self.only:
            outcomes = [replace(one, name=tr("office {name}", name=one.name)) for one in outcomes]
        else:
            outcomes = group_table.titled(ways[way], outcomes)
        for rate, figure in self.gaps.items():
            figure.show_value(*group_table.gap_words(widest_gap(outcomes, rate)))
        controls.show_cost(self, self.cost, together(outcomes), settings.costs)
        for name, bars in self.bars.items():
            bars.setVisible(name in self.only)
            if name in self.only:
                bars.show_groups(outcomes)
        self._cards.setStretchFactor(self.picture, 4 if self.shows("table") else 9)
        self._show_chart(experiment, outcomes)
        self._show_table(settings, outcomes)

    def _show_chart(self, experiment: Experiment, outcomes: Sequence[Outcome]) -> None:
        settings, calibration = experiment.settings, self.view.value()
        self.chart.setVisible(not calibration)
        self.calibration.setVisible(calibration)
        if calibration:
            names = [one.name for one in outcomes]
            self.calibration.show_groups(experiment.data, self._groups, names, settings.bins)
            self.picture.say(tr("No threshold can move these dots."))
            return
        self.chart.enlarge(bool(self.only))
        self.chart.show_groups(experiment, self._groups, outcomes)
        self.chart.show_tallies("miss_counts" in self.only, "false_alarm_counts" in self.only)
        note = (
            tr("Drag each line. Other pages keep one threshold for all.")
            if settings.group_thresholds
            else tr("Drag the line through the cases.")
        )
        if len(experiment.data.validation) > MOST_DRAWN:
            note += " " + tr("A sample of each group is drawn.")
        self.picture.say(note)

    def _show_table(self, settings: Settings, outcomes: Sequence[Outcome]) -> None:
        (title, *thresholds), *rest = group_table.group_rows(outcomes, settings.costs)
        rows = [[cell(title, left=True), *(cell(text, editable=True) for text in thresholds)]]
        for place, (name, *texts) in enumerate(rest, 1):
            faint = place in group_table.INTERVAL_ROWS
            rows.append(
                [cell(name, left=True, faint=faint), *(cell(text, faint=faint) for text in texts)]
            )
        self.table.show_rows(["", *(phrases.named(one.name) for one in outcomes)], rows)

    def _choose_apart(self, apart: bool) -> None:
        each = groups.thresholds(self.bench.experiment.settings, len(self._groups)) if apart else ()
        self.bench.edit(partial(groups.with_thresholds, each=each))

    def _move(self, place: int, threshold: float) -> None:
        settings = self.bench.experiment.settings
        if settings.group_thresholds:
            each = list(groups.thresholds(settings, len(self._groups)))
            each[place] = threshold
            self.bench.drag(partial(groups.with_thresholds, each=each))
        else:
            self.bench.preview(Settings.threshold.to(threshold))

    def _type(self, place: int, text: str) -> None:
        try:
            self._move(place, Settings.threshold.range.number(text))
        except InputError as error:
            self.bench.refuse(str(error))
        self.bench.release()

    def _draw(self) -> None:
        seed = self.bench.experiment.data.seed
        data = synthetic.synthetic(scenario(TWO_GROUPS), seed, _SCENARIO_ROWS, _SCENARIO_ROWS)
        self.bench.edit(lambda experiment: experiment.with_data(data).fitted())
