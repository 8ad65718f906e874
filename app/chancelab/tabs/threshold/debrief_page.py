"""The rule that was tested beside the alternatives, before and after the population changes."""

from functools import partial

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Note
from chancelab.page.base import Page
from chancelab.page.year_card import YearCard
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Card, Figure
from chancelab.widgets.controls import Button
from chancelab.wording import debrief_words, phrases
from chancelab_core.experiment import debrief, sealed_set
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.games import Games
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_MOST_RULES = 5


class RulesChart(Chart):
    """For each rule, a bar of its cost with the arithmetic, and one of its overflow."""

    def __init__(self, name: str, after: bool) -> None:
        super().__init__(name, axes=False)
        self._after = after
        self._own, self._others = self.add(Areas("accent")), self.add(Areas("soft"))
        self._over = self.add(Areas("bad"))
        self._names = [self.add(Note(size=15, bold=not place)) for place in range(_MOST_RULES)]
        self._sums = [self.add(Note("muted", 14)) for _ in range(_MOST_RULES)]

    def show_rules(self, found: debrief.Debrief | None, years: bool) -> None:
        rules = found.rules if found else ()
        boxes: dict[Areas, list[tuple[float, float, float, float]]] = {
            one: [] for one in (self._own, self._others, self._over)
        }
        for note in (*self._names[len(rules) :], *self._sums[len(rules) :]):
            note.show()
        if found:
            self.frame((0, 1), (-len(rules), 0))
            self._show_bars(found, boxes, years)
            over = tr("late work") if years else tr("over capacity")
            self.key((self._others.mark, tr("cost")), (self._over.mark, over))
        for bars, drawn in boxes.items():
            bars.show(*drawn)

    def _show_bars(
        self,
        found: debrief.Debrief,
        boxes: dict[Areas, list[tuple[float, float, float, float]]],
        years: bool,
    ) -> None:
        matrices = [rule.after if self._after else rule.before for rule in found.rules]
        most = max(one.cost(found.costs) for r in found.rules for one in (r.before, r.after)) or 1
        most_over = max(found.overflow(one) for r in found.rules for one in (r.before, r.after))
        told = []
        for place, (rule, matrix) in enumerate(zip(found.rules, matrices, strict=True)):
            name, length = (
                debrief_words.name(found, rule, years),
                0.4 * matrix.cost(found.costs) / most,
            )
            words = (
                debrief_words.price(matrix, found.costs, found.capacity)
                if years
                else f"{debrief_words.cost(found, matrix)} · {debrief_words.workload(found, matrix)}"
            )
            bars = self._others if place else self._own
            boxes[bars].append((0.008, -place - 0.72, 0.008 + length, -place - 0.46))
            if over := found.overflow(matrix):
                late = 0.4 * over / most_over
                boxes[self._over].append((0.008, -place - 0.92, 0.008 + late, -place - 0.77))
            self._names[place].show(name, 0, -place - 0.26, (0, 0.5))
            self._sums[place].show(words, length + 0.015, -place - 0.59, (0, 0.5))
            told.append(f"{name}: {words}.")
        self.describe(" ".join(told))


class DebriefPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._found = self.slow()
        self._costs = [self.figure(name, " ") for name in ("cost_before", "cost_after")]
        self._charts = [
            self.named("before", RulesChart(tr("Each rule’s cost on the sealed rows"), False)),
            self.named("after", RulesChart(tr("Each rule’s cost at the new base rate"), True)),
        ]
        self._cards_of = [Card(" ", (chart, 1)) for chart in self._charts]
        rate = self.number(
            Settings.base_rate, tr("The base rate becomes"), step=0.05, empty=tr("half")
        )
        self._news = self.for_lessons("next_year", Figure(tr("Next year")))
        self.year = self.for_lessons("outcome", YearCard(tr("Next year")))
        self._toss = Button(
            tr("Toss the coin"), lambda: bench.set(Games.tossed.to(True)), "primary"
        )
        toss = self.for_lessons("toss", self._toss)
        self.lay_out([rate, toss], [*self._costs, self._news], *self._cards_of, self.year)
        self._go = Button(tr("Go to Final test"), lambda: bench.page_wanted.emit("final"))
        self.offer_when_idle(self._go)

    def why_idle(self, experiment: Experiment) -> str:
        opening = self.bench.document.opening
        return sealed_set.why_none(experiment.data) or debrief.why_none(experiment, opening)

    def refresh(self, experiment: Experiment) -> None:
        data, settings = experiment.data, experiment.settings
        opening = self.bench.document.opening
        assert opening
        key = (data, opening, settings.capacity, settings.base_rate)
        found = self._found.get(key, partial(debrief.of, *key))
        if found:
            self._show_next_year(found, debrief.next_year_is_calm(data))
        else:
            self._news.show_value("…", self._found.why_none)
        parts = zip((False, True), self._costs, self._charts, self._cards_of, strict=True)
        for after, figure, chart, card in parts:
            chart.show_rules(found, years="years" in self.only)
            if found:
                own = found.rules[0].after if after else found.rules[0].before
                figure.show_value(
                    phrases.amount(own.cost(found.costs)),
                    debrief_words.verdict(found, after),
                    tr("Your cost after the change")
                    if after
                    else tr("Your cost in the final test"),
                )
                card.title.setText(debrief_words.heading(found, after))
                if "years" in self.only:
                    figure.show_value(
                        phrases.amount(own.cost(found.costs)),
                        debrief_words.check(own, found.capacity),
                        tr("Final test: your cost in a calm year")
                        if after
                        else tr("Final test: your cost in a busy year"),
                    )
                    card.title.setText(debrief_words.YEARS[after]())
                card.say(
                    tr(
                        "False alarms and misses, times their costs, for every {count} cases.",
                        count=grouped(own.total),
                    )
                )
            else:
                figure.show_value("…", self._found.why_none)

    def _show_next_year(self, found: debrief.Debrief, calm: bool) -> None:
        tossed = self.bench.experiment.examples.games.tossed or "toss" not in self.only
        self._toss.disable_because(tr("A year comes only once.") * tossed)
        if tossed:
            self._news.show_value(*debrief_words.next_year(found, calm))
        else:
            self._news.show_value(tr("Busy or calm?"), tr("Your rule cannot change now."))
        if "outcome" in self.only:
            own = found.rules[0].after if calm else found.rules[0].before
            self.year.title.setText(debrief_words.YEARS[calm]() if tossed else tr("Next year"))
            if tossed:
                self.year.show_year(own, found.costs, found.capacity)
            else:
                self.year.show_hidden(own.total, found.capacity)
