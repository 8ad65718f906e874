"""The frozen model and threshold meet a population that has changed."""

from chancelab.charts.layers import Dots
from chancelab.charts.reliability import BinDots, ReliabilityChart
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Choice
from chancelab.widgets.grid import Grid
from chancelab.widgets.numbers import Slider, steps
from chancelab.widgets.text import Text
from chancelab.wording import phrases, repair_words
from chancelab_core.experiment import repair, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import calibration, population_shift
from chancelab_core.support.number_format import fixed, grouped, in_full
from chancelab_core.support.translation import tr


class PopulationPage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._rate = self.slider(Settings.base_rate, steps(1, 99), 150, empty=tr("as is"))
        self.input = Choice(tr("The input to shift"), widest=150)
        self._input = self.choice(Settings.shifted, self.input)
        self._shift = self.slider(Settings.shift, steps(-20, 20, 10), 150, width=52)
        self._back = self.button(
            "unchanged",
            tr("Put it back"),
            lambda: bench.set(Settings.base_rate.to(None), Settings.shift.to(0.0)),
        )
        self.gap = self.figure("gap", tr("Expected, and real"))
        self.workload = self.figure("workload", tr("Acted on, per 100 cases"))
        self.cost = self.figure("cost", tr("Cost, per 100 cases"))
        self.chart = self.named("chart", ReliabilityChart())
        self._before = BinDots(self.chart, Dots("muted", "s", hollow=True))
        self._now = BinDots(self.chart, Dots("accent"))
        self._cured = BinDots(self.chart, Dots("ink", "d"))
        self.correct = self.switch(Settings.corrected)
        self.working = self.named("working", Text(role="well"))
        self.table = self.named("table", Grid(tr("Before and after the change")))
        self.method = Text(role="well")
        self.lay_out(
            [self._rate, self._input, self._shift, None, self._back],
            [self.gap, self.workload, self.cost],
            Card(tr("Do the old estimates still come true?"), (self.chart, 1), self.method),
            Card(tr("Of every 100 cases"), (self.table, 1), self.working, corner=self.correct),
        )

    def refresh(self, experiment: Experiment) -> None:
        data, settings = experiment.data, experiment.settings
        self.input.offer(dict(enumerate(phrases.input_names(data))))
        self.input.show_value(settings.shifted)
        changed = bool(settings.shift) or settings.base_rate is not None
        self._back.disable_because("" if changed else tr("Nothing has been changed."))
        populations = (
            results.unchanged_population(experiment),
            results.changed_population(experiment),
        )
        before, now = (
            population_shift.PerHundred.of(one, settings.threshold, settings.costs)
            for one in populations
        )
        if settings.base_rate is None and (slider := self._rate.findChild(Slider)):
            slider.show_value(now.positives / 100)
        outcome = phrases.outcomes(data)[1]
        self.chart.name_labels(data)
        self.gap.show_value(
            tr(
                "{expected}%, really {positives}%",
                expected=fixed(now.expected, 0),
                positives=fixed(now.positives, 0),
            ),
            tr(
                "before: {expected}%, really {positives}%",
                expected=fixed(before.expected, 0),
                positives=fixed(before.positives, 0),
            ),
            tr("With {one}: expected, and real", one=outcome),
        )
        workload = tr("before: {value}", value=fixed(before.acted, 2))
        if settings.capacity is not None:
            room = population_shift.per_hundred(settings.capacity, len(data.validation))
            workload += "; " + tr("capacity {value}", value=fixed(room, 1))
        self.workload.show_value(fixed(now.acted, 2), workload)
        self.cost.show_value(fixed(now.cost, 2), tr("before: {cost}", cost=fixed(before.cost, 2)))
        for dots, population in zip((self._before, self._now), populations, strict=True):
            dots.show(calibration.bins(population, settings.bins))
        key = [(self._before.mark, tr("before")), (self._now.mark, tr("after the change"))]
        said = [tr("After the change: {sentence}", sentence=self._now.sentence)]
        columns = {tr("Before"): before, tr("After"): now}
        cured = repair.corrected_population(experiment) if settings.corrected else None
        self._cured.show(calibration.bins(cured, settings.bins) if cured else [])
        if cured:
            key.append((self._cured.mark, tr("corrected")))
            said.append(tr("Corrected: {sentence}", sentence=self._cured.sentence))
            columns[tr("Corrected")] = population_shift.PerHundred.of(
                cured, settings.threshold, settings.costs
            )
        self.chart.key(*key)
        self.chart.describe(" ".join(said))
        self.working.setVisible(settings.corrected)
        self.working.setText(_working(experiment) if settings.corrected else "")
        names = {
            "positives": tr("Have {one}", one=outcome),
            "expected": tr("The model expects"),
            "acted": tr("Acted on at {threshold}", threshold=in_full(settings.threshold)),
            "false_alarms": tr("False alarms"),
            "misses": tr("Misses"),
            "cost": tr(
                "Cost, at {cost_fp} and {cost_fn}",
                cost_fp=phrases.amount(settings.cost_fp),
                cost_fn=phrases.amount(settings.cost_fn),
            ),
        }
        rows = [
            [cell(words, left=True), *(fixed(getattr(one, n), 2) for one in columns.values())]
            for n, words in names.items()
        ]
        self.table.show_rows(["", *columns], rows)
        if settings.base_rate is not None and now.positives in (0, 100):
            self.method.setText(
                tr("These cases all have one label, so the base rate cannot be changed.")
            )
        elif data.truth:
            self.method.setText(
                tr(
                    "{cases} fresh cases from the truth. To reach a new base rate, some are "
                    "counted more often than others.",
                    cases=grouped(population_shift.CASES),
                )
            )
        else:
            self.method.setText(
                tr(
                    "No truth is known here, so {count} of the table’s rows stand in, "
                    "some counted more often than others.",
                    count=grouped(len(data.validation)),
                )
            )


def _working(experiment: Experiment) -> str:
    if experiment.settings.base_rate is None:
        return tr("Set a new base rate, and Bayes’ rule will correct the estimates for it.")
    correction = repair.correction(experiment)
    if not correction:
        return tr("The model knows only one label, so it has no prior odds to correct.")
    lines = [repair_words.correction_working(experiment.data, correction)]
    if experiment.settings.shift:
        lines.append(tr("This assumes that only the base rate has changed, but an input has too."))
    return "\n".join(lines)
