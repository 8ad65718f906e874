"""Platt scaling or isotonic repair: the mapping, and the estimates before and after it."""

from functools import partial

from chancelab.charts.layers import Dots
from chancelab.charts.reliability import BinDots, Intervals, ReliabilityChart
from chancelab.page.base import Page
from chancelab.page.ways_out import TakeOffButton
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.calibration.mapping_chart import MappingChart
from chancelab.tabs.calibration.score_games import DrawnPairs, Squares
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Labelled, Segmented
from chancelab.widgets.numbers import hundredths, steps
from chancelab.widgets.text import Text
from chancelab.widgets.waiting_line import WaitingLine
from chancelab.wording import repair_words
from chancelab_core.classifiers.repaired_model import RepairedModel, why_no_repair
from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.repair import Judged, Offers
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import calibration
from chancelab_core.metrics.recalibration import METHODS, Method
from chancelab_core.support.limits import Limit
from chancelab_core.support.translation import Phrase, tr

_FOLLOWED = Limit(Phrase("The estimate to follow"), 0.01, 0.99)
_FIRST_FOLLOWED = 0.8
_FEW_ROWS = 1_000
_CONFIDENCES = steps(2, 40, 20)


class RepairPage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._offers: BackgroundResult[Offers] = self.slow()
        self._judged: BackgroundResult[tuple[Judged, Judged]] = self.slow()
        self._offered: Offers | None = None
        self._followed = _FIRST_FOLLOWED
        self.method = Segmented(tr("Method"), {key: name() for key, name in METHODS.items()})
        self.method.chosen.connect(self._use)
        self.use = self.button(
            "repair", tr("Use this repair"), lambda: self._use(self.method.value()), "primary"
        )
        self.take_off = self.named("take_off", TakeOffButton(bench))
        self.waiting = WaitingLine(self._offers, tr("Fitting"))
        self.follow = self.entry(_FOLLOWED, self._follow, width=56, step=0.01)
        self.follow.setAccessibleName(_FOLLOWED.what())
        self.scores = [
            self.figure(name, title())
            for name, title in zip(("loss", "brier", "auc"), repair_words.SCORES, strict=True)
        ]
        self.chart = self.named("chart", ReliabilityChart())
        self._intervals = self.chart.add(Intervals())
        self.before = BinDots(self.chart, Dots("muted", "s", hollow=True))
        self.after = BinDots(self.chart, Dots("accent"))
        self.mapping = self.named("mapping", MappingChart())
        self.mapping.dragged.connect(self._drag)
        self.mapping.released.connect(bench.release)
        self.mapping.nudged.connect(lambda across, up: self._nudge(across + up))
        self.working = self.named("working", Text(role="well"))
        self.state = Text(role="well")
        self.curve = Card(
            tr("What each estimate becomes"),
            (self.mapping, 1),
            self.working,
            corner=self.named("follow", Labelled(tr("Follow"), self.follow)),
        )
        self.squares, self.pairs = Squares(self, self.scores[1]), DrawnPairs(self, self.scores[2])
        by_hand = self.slider(Settings.confidence, _CONFIDENCES, 420)
        by_hand.label.setText(tr("How sure"))
        self.lay_out(
            [
                self.for_lessons("confidence", by_hand),
                self.squares.slider,
                self.pairs.buttons,
                self.named("method", Labelled(tr("Method"), self.method)),
                self.use,
                self.take_off,
                self.waiting,
                None,
                self.number(Settings.bins, width=52),
            ],
            self.scores,
            self.curve,
            Card(tr("Do the repaired estimates come true?"), (self.chart, 1), self.state),
            self.squares.card,
            self.pairs.card,
            self.pairs.trail_card,
        )

    def why_idle(self, experiment: Experiment) -> str:
        return why_no_repair(experiment.data)

    def refresh(self, experiment: Experiment) -> None:
        self._show_repair(experiment)
        for name, game in (("squares", self.squares), ("pairs", self.pairs)):
            if name in self.only:
                game.show(experiment)

    def _show_repair(self, experiment: Experiment) -> None:
        data, base, used = experiment.data, experiment.model.unrepaired, repair.in_use(experiment)
        offers = self._offered = self._offers.get(
            (data, base), lambda progress: repair.offers(data, base, progress=progress)
        )
        model = used or (offers.repairs["platt"] if offers else None)
        if "confidence" in self.only:
            model = repair.by_hand(experiment)
        self.waiting.refresh()
        self.method.show_value(model.method if model else "platt")
        locked = rules.locks.get("repair", "") if (rules := self.bench.rules) else ""
        self.method.setEnabled(offers is not None and not locked)
        waiting = "" if offers else self._offers.why_none
        self.use.disable_because(tr("This repair is in use.") if used else locked or waiting)
        self.take_off.disable_because("" if used else tr("No repair is in use."))
        self.follow.show_value(self._followed)
        for chart in (self.chart, self.mapping):
            chart.name_labels(data)
        learnt = (
            calibration.bins(offers.unseen, experiment.settings.bins)
            if offers and self.shows("learnt")
            else []
        )
        self.mapping.show_mappings(model.mappings if model else (), learnt, self._followed)
        self.mapping.offer_handle("confidence" in self.only)
        if not model:
            self.working.setText(waiting)
            self._show_nothing(waiting)
            return
        self.curve.say(repair_words.how_fitted(data, model))
        lines = repair_words.account(model, self._followed)
        self.working.setText("\n".join(lines))
        self.mapping.describe(" ".join(lines))
        work = partial(repair.before_and_after, data, model)
        if judged := self._judged.get((data, model), work, len(data.validation) <= _FEW_ROWS):
            self._show_judged(experiment, model, *judged)
        else:
            self._show_nothing(self._judged.why_none)

    def _show_nothing(self, reason: str) -> None:
        for figure in self.scores:
            figure.show_value("…", reason)
        for dots in (self.before, self.after):
            dots.show([])
        self._intervals.show_bins([])
        self.state.setText(reason)
        self.chart.describe(reason)

    def _show_before(self, experiment: Experiment, before: Judged) -> None:
        """A step that asks for the button to be pressed keeps the result until it is."""
        self._show_nothing(tr("No repair is in use."))
        scores = zip(self.scores, repair_words.SCORES, repair_words.scores(before), strict=True)
        for figure, name, old in scores:
            title = tr("{score}, before and after", score=name)
            figure.show_value(f"{old} → ?", tr("No repair is in use."), title)
        self.before.show(calibration.bins(before.estimates, experiment.settings.bins))
        self.chart.key((self.before.mark, tr("before")))
        self.chart.describe(self.before.sentence)

    def _show_judged(
        self, experiment: Experiment, model: RepairedModel, before: Judged, after: Judged
    ) -> None:
        if "repair" in self.only and not repair.in_use(experiment):
            self._show_before(experiment, before)
            return
        notes = (
            repair_words.verdict(experiment.data, before, after)
            if self.shows("verdict")
            else repair_words.luck(before, after),
            tr("the mean of (p − y)²; lower is better"),
            repair_words.ranking(model),
        )
        values = zip(repair_words.scores(before), repair_words.scores(after), strict=True)
        for figure, name, (old, new), note in zip(
            self.scores, repair_words.SCORES, values, notes, strict=True
        ):
            figure.show_value(f"{old} → {new}", note, tr("{score}, before and after", score=name))
        count = experiment.settings.bins
        self.before.show(calibration.bins(before.estimates, count))
        self.after.show(bins := calibration.bins(after.estimates, count))
        doubts = self.shows("intervals")
        self._intervals.show_bins(bins if doubts else [])
        self.chart.key(
            (self.before.mark, tr("before")),
            (self.after.mark, tr("after")),
            *[self._intervals.entry] * doubts,
        )
        self.chart.describe(tr("After the repair: {sentence}", sentence=self.after.sentence))
        self.state.setText(
            tr(
                "This repair is in use. Calibration, Threshold and the exported rows all give "
                "the repaired estimates."
            )
            if repair.in_use(experiment)
            else tr(
                "This is a preview: the other pages still show the estimates as they were. Using "
                "a repair counts as a look."
            )
        )

    def _use(self, method: Method) -> None:
        if offers := self._offered:
            self.bench.edit(lambda experiment: experiment.with_model(offers.repairs[method]))

    def _drag(self, x: float, y: float) -> None:
        """A repair by hand is bent, by the estimate that is followed. Any other is only read."""
        if "confidence" in self.only:
            bent = repair.confidence_turning(self._followed, y if x >= 0.5 else 1 - y)
            self.bench.preview(Settings.confidence.to(_on_slider(bent)))
        else:
            self._follow(hundredths(x))

    def _nudge(self, by: int) -> None:
        if "confidence" in self.only:
            bent = self.bench.experiment.settings.confidence + by / 20
            self.bench.set(Settings.confidence.to(_on_slider(bent)))
        else:
            self._follow(hundredths(self._followed + by / 100))

    def forget_choices(self) -> None:
        self._followed = _FIRST_FOLLOWED

    def _follow(self, p: float) -> None:
        self._followed = min(max(p, _FOLLOWED.low), _FOLLOWED.high)
        self.update_view()


def _on_slider(confidence: float) -> float:
    return min(_CONFIDENCES, key=lambda stop: abs(stop - confidence))
