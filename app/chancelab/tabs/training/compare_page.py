"""Every kind of model on the same rows, and whether their differences could be luck."""

from dataclasses import replace
from functools import partial
from itertools import compress

from chancelab.page.base import Page
from chancelab.page.week_button import WeekButton
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.training.compare_chart import CompareChart, GapChart, ModelMap
from chancelab.tabs.training.disagreements import Disagreements
from chancelab.tabs.training.redrawing import RowsSlider
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Box, Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Choice, Labelled, Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Text
from chancelab.widgets.waiting_line import WaitingLine
from chancelab.wording import compare_words, phrases
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.experiment import comparison, new_weeks
from chancelab_core.experiment.comparison import Contender
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.limits import VALIDATION_ROWS
from chancelab_core.support.number_format import fixed, grouped, in_full, share
from chancelab_core.support.translation import tr

_SIZES = (25, 50, 100, 200, 400, 800, 1_600, 3_200)
_QUICK = 6_000  # values in the training rows, up to which the models are made on the spot


class ComparePage(Page):
    shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._found: list[Contender] = []
        self._keys: list[str | None] = [None, None]
        """Of the two models that the user has set against each other."""
        self._scene: object = None
        """What a lesson's step was showing when they were chosen."""
        self._pair: tuple[Contender, Contender] | None = None
        self._crossed: bool | None = None
        """Whether the user has asked for cross-validation, if they have said."""
        self._work: BackgroundResult[list[Contender]] = self.slow()
        pin = self.button(
            "pin", tr("Pin the present model"), lambda: bench.edit(Experiment.with_pin)
        )
        self._unpin = self.button(
            "unpin", tr("Unpin"), lambda: bench.edit(lambda e: replace(e, kept=e.kept[:-1]))
        )
        self.judge = Segmented(tr("Judged by"), {})
        self.judge.chosen.connect(self._choose_judge)
        self._judge = self.named("judge", Labelled(tr("Judged by"), self.judge))
        self.verdict, self.working = Text(role="heading"), Text(role="muted")
        headline = self.named(
            "verdict", Box(self.verdict, self.working, least_width=300, spacing=4)
        )
        self.table = self.named("table", Grid(tr("The models"), choosable=True))
        self.table.chosen.connect(lambda row: self._choose(0, self._found[row].key))
        self.against = Choice(tr("Against"), widest=220)
        self.against.chosen.connect(partial(self._choose, 1))
        self.use = self.button("use", tr("Use this model"), self._use, "primary")
        self.disagree = self.button("disagree", tr("Where they disagree…"), self._open, "link")
        self.detail, self.waiting = Text(role="muted"), WaitingLine(self._work, tr("Fitting"))
        actions = Bar(self.use, Labelled(tr("Against"), self.against), self.disagree)
        self.card = Card(
            tr("Models"),
            (self.table, 100),
            self.detail,
            actions,
            None,
            corner=self.waiting,
        )
        self.chart = self.named("chart", CompareChart())
        self.view = Segmented(tr("Show"), {False: tr("Calibration"), True: tr("ROC")}, "segment")
        self.view.show_value(False)
        self.view.chosen.connect(self.update_view)
        curves = Card(tr("Their curves"), self.chart, corner=self.view)
        self.sizes = RowsSlider(self, tr("Validation rows"), VALIDATION_ROWS, _SIZES, "validation")
        self.gaps = self.named("gaps", GapChart())
        gaps = self.only_with(Card(tr("How far is each behind the best?"), (self.gaps, 1)), "gaps")
        self.map = self.named("map", ModelMap())
        maps = self.only_with(Card(tr("What this model believes"), (self.map, 1)), "map")
        retest = self.for_lessons("retest", WeekButton(self, tr("Another test"), "primary"))
        controls = [self.for_lessons("validation_rows", self.sizes), retest, pin, self._unpin]
        self.lay_out(
            [*controls, None, self._judge],
            [headline],
            (self.card, 6),
            (curves, 5),
            (gaps, 6),
            (maps, 6),
        )

    def why_idle(self, experiment: Experiment) -> str:
        if experiment.data.predictions:
            return comparison.NO_ROWS()
        return ""

    def _is_crossed(self, experiment: Experiment) -> bool:
        data = experiment.data
        small = len(data.training) <= comparison.MOST_TO_CROSS_VALIDATE
        chosen = self._crossed is not None and self.shows("judge")
        return small and bool(self._crossed if chosen else data.flatters)

    def refresh(self, experiment: Experiment) -> None:
        data, crossed = experiment.data, self._is_crossed(experiment)
        self._unpin.disable_because("" if experiment.kept else tr("No model is pinned."))
        rows = tr("Training rows") if data.flatters else tr("Validation rows")
        self.judge.offer({False: rows, True: tr("Cross-validation")})
        self.judge.show_value(crossed)
        self._judge.setVisible(len(data.training) <= comparison.MOST_TO_CROSS_VALIDATE)
        self.flattery.setVisible(data.flatters and not crossed)
        key = (data, experiment.model, experiment.parked, experiment.kept, crossed)
        quick = data.training.values.size <= _QUICK and not crossed
        if "shortlist" in self.only:
            found = self._work.get((data,), partial(comparison.shortlist, data), quick)
        else:
            found = self._work.get(key, partial(comparison.contenders, experiment, crossed), quick)
        self._found, wins = found or [], None
        if found and "retest" in self.only:
            self._found, wins = new_weeks.retested(data, found, experiment.examples.games.weeks)
        scene = (self.only, data) if self.only else None
        if scene != self._scene:
            self._scene, self._keys = scene, [None, None]
        chosen = next((one for one in self._found[1:] if one.model == experiment.model), None)
        by_eye = "by_eye" in self.only
        self.waiting.refresh()
        self._pair = self._chosen_pair() if self._found else None
        self.disagree.setEnabled(bool(self._pair))
        self.chart.setVisible(bool(self._pair))
        self._show_table(experiment, wins, hidden=by_eye and not chosen)
        self._cards.setStretchFactor(self.card, 6 if self.shows("auc") else 4)
        self.sizes.show_rows(data)
        if "gaps" in self.only and self._found:
            self.gaps.show_models(self._found, with_luck=self.shows("luck"))
        if self._pair is None:
            self.verdict.setText(self._work.why_none)
            self.use.disable_because(self._work.why_none)
            for text in (self.working, self.detail):
                text.setText("")
            return
        first, second = self._pair
        if "map" in self.only and first.model:
            self.map.show_model(experiment, first.model)
        matters = any(map(self.shows, ("chart", "map", "use", "verdict")))
        self.table.show_choice(self._found.index(first) if matters else None)
        self.against.offer({one.key: one.name for one in self._found if one is not first})
        self.against.show_value(second.key)
        self.detail.setText(with_names_isolated(f"{first.name}: {first.detail}."))
        if first.model is None:
            self.use.disable_because(tr("This one is here only for comparison."))
        else:
            self.use.disable_because(tr("It is in use.") if first.model == experiment.model else "")
        rest = [one for one in self._found if one not in self._pair]
        pair, rest = (self._pair, rest) if self.shows("rivals") else ((first,), [])
        self.chart.show_models(experiment, pair, rest, self.view.value() and not self.only)
        verdict, working = (
            compare_words.placing(self._found, chosen)
            if by_eye
            else compare_words.verdict(first, second)
        )
        self.verdict.setText(verdict)
        self.working.setText(working)
        count, threshold = grouped(len(first.estimates)), in_full(experiment.settings.threshold)
        if crossed:
            note = tr(
                "Each of the {count} training rows is judged by a model fitted to the other four "
                "fifths. Costs are at threshold {threshold}.",
                count=count,
                threshold=threshold,
            )
        else:
            note = tr(
                "All on the same {count} rows. Costs are at threshold {threshold}.",
                count=count,
                threshold=threshold,
            )
        self.card.say(note)

    def _chosen_pair(self) -> tuple[Contender, Contender]:
        """Until the user chooses, the lowest loss against the next."""
        ranked = sorted(self._found, key=lambda one: one.estimates.loss or 0)
        usual = self._found[0] if "shortlist" in self.only else ranked[0]
        first = next((one for one in ranked if one.key == self._keys[0]), usual)
        ranked.remove(first)
        return first, next((one for one in ranked if one.key == self._keys[1]), ranked[0])

    def _show_table(self, experiment: Experiment, wins: list[int] | None, hidden: bool) -> None:
        figures = [
            (
                one.estimates.loss or 0,
                one.estimates.brier or 0,
                -(one.sweep.auc or 0),
                one.cost(experiment),
            )
            for one in self._found
        ]
        best = [min(column) for column in zip(*figures, strict=True)]
        rows = []
        for one, values in zip(self._found, figures, strict=True):
            name = (
                tr("{name} (in use)", name=one.name)
                if one.model == experiment.model and self.shows("use")
                else one.name
            )
            texts = (
                phrases.loss(values[0]),
                fixed(values[1]),
                share(one.sweep.auc),
                phrases.amount(values[3]),
            )
            cells = (cell(t, strong=v == b) for t, v, b in zip(texts, values, best, strict=True))
            rows.append([cell(name, left=True), *([cell("?")] * len(texts) if hidden else cells)])
        header = [tr("Model"), tr("Loss"), tr("Brier"), tr("AUC"), tr("Cost")]
        kept = [True, *map(self.shows, ("loss", "brier", "auc", "cost"))]
        if wins:
            header, kept = [*header, tr("Wins")], [*kept, True]
            rows = [[*one, cell(str(n), strong=True)] for one, n in zip(rows, wins, strict=True)]
        self.table.show_rows([*compress(header, kept)], [[*compress(one, kept)] for one in rows])
        whole = tr("A high AUC is good. For the rest, low is good")
        self.card.title.setText(whole if self.shows("auc") else tr("Models"))
        self.table.cap_height()

    def _choose(self, side: int, key: str) -> None:
        self._keys[side] = key
        self.update_view()

    def _choose_judge(self, crossed: bool) -> None:
        self._crossed = crossed
        self.update_view()

    def _use(self) -> None:
        if self._pair and (model := self._pair[0].model):
            self._keys[0] = self._pair[0].key
            self.bench.edit(lambda experiment: experiment.with_model(model))

    def _open(self) -> None:
        experiment = self.bench.experiment
        data = experiment.data
        if self._pair and self.may_show_rows():
            rows = data.training if self._is_crossed(experiment) else data.validation
            Disagreements(self, data, rows, self._pair).show()
