"""A population that shrinks as facts are learnt."""

from functools import partial

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Dots
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.tabs.probability.pictograms import pictogram
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Choice, Labelled, Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Markup, Text
from chancelab_core.counting.conditioning import Population, animals
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import Animals
from chancelab_core.support.number_format import UNDEFINED, counted, exact, share

_READINGS = Markup(
    "<b>“Will it snow today?”</b> has no good answer until you know the place and the season. "
    "Every chance rests on what is known.<br><br>"
    "<b>P(rain today | Amazon rain forest) = 0.8</b> reads: given that we are in the Amazon rain "
    "forest, the chance of rain today is 80%. It says nothing about anywhere else."
)


class InformationPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        kinds = animals().kinds
        asked = self.choice(Animals.animal, Choice("Animal", {k: f"{k}?" for k in kinds}))
        self.facts = {
            fact: Segmented(fact, {None: "unknown", True: "yes", False: "no"})
            for fact in animals().facts
        }
        for fact, control in self.facts.items():
            control.chosen.connect(partial(self._learn, fact))
        self.before = self.figure("before", "Knowing nothing")
        self.left = self.figure("left", "Animals that still fit")
        self.after = self.figure("after", "Knowing the facts")
        self.chart = self.named("chart", Chart("The animals", axes=False))
        self._homes = self.chart.add(Areas("wash"))
        self._crowds = {
            (kind, state): Dots(colour, pictogram(kind), 36, outline=colour)
            for kind in kinds
            for state, colour in (("asked", "accent"), ("other", "muted"), ("out", "line"))
        }
        for dots in self._crowds.values():
            self.chart.add(dots)
        self.steps = self.named("steps", Grid("The chance as each fact is learnt"))
        self.lay_out(
            [
                asked,
                *(
                    self.named(f.replace(" ", "_"), Labelled(f.capitalize(), c))
                    for f, c in self.facts.items()
                ),
            ],
            [self.before, self.left, self.after],
            (Card("One of these animals is picked at random", self.chart), 6),
            (Card("Fact by fact", (self.steps, 1), Text(_READINGS, "well")), 5),
        )

    def refresh(self, experiment: Experiment) -> None:
        example = experiment.examples.animals
        kind, known, population = example.animal, example.facts, example.population
        self._place(population)
        for fact, control in self.facts.items():
            control.show_value(known.get(fact))
        words = [
            fact if holds else f"not a {fact}" if " " in fact else f"no {fact}"
            for fact, holds in known.items()
        ]
        everyone, left, hits = (
            population.count({}),
            population.count(known),
            population.count(known, kind),
        )
        now = example.chance
        self.before.show_value(
            share(population.chance(kind, {}), 2),
            f"{population.count({}, kind)} / {everyone}",
            f"P({kind})",
        )
        self.left.show_value(f"{left} of {everyone}", f"{everyone - left} are ruled out")
        self.after.show_value(
            share(now, 2),
            f"{hits} / {left}" if left else "No animal fits: these facts are impossible together.",
            f"P({kind} | {', '.join(words) or 'nothing yet'})",
        )
        rows = []
        for count in range(len(known) + 1):
            so_far = dict(list(known.items())[:count])
            fit, asked = population.count(so_far), population.count(so_far, kind)
            name = ("and " if count > 1 else "") + words[count - 1] if count else "nothing"
            rows.append(
                [
                    name,
                    str(fit),
                    str(asked),
                    exact(population.chance(kind, so_far)) if fit else UNDEFINED,
                ]
            )
        self.steps.show_rows(["Known", "Animals", f"Of them, {kind}", "Chance"], rows)
        for (crowd, state), dots in self._crowds.items():
            members = [
                (x, y, f"{crowd}: {', '.join(group.facts) or 'none of the facts'}")
                for group, x, y in self._places
                if group.kind == crowd
                and state
                == (("asked" if crowd == kind else "other") if group.fits(known) else "out")
            ]
            sizes = [22 if state == "out" else 36] * len(members)
            names = [name for _, _, name in members]
            dots.show([m[0] for m in members], [m[1] for m in members], names.__getitem__, sizes)
        self.chart.key(
            (self._homes.mark, "house pets. Birds have wings; dogs, cats and rabbits have fur.")
        )
        self.chart.describe(
            f"{counted(left, 'animal')} of {everyone} fit what is known; {hits} are {kind}."
        )

    def _place(self, population: Population) -> None:
        """A row for each kind. An assignment brings its own numbers of animals."""
        kinds = population.kinds
        self._places = [
            (group, place, -row)
            for row, kind in enumerate(kinds)
            for place, group in enumerate(
                g for g in population.groups if g.kind == kind for _ in range(g.count)
            )
        ]
        self.chart.frame((-0.6, max(x for _, x, _ in self._places) + 0.6), (0.4 - len(kinds), 0.6))
        pets = [(x, y) for group, x, y in self._places if "house pet" in group.facts]
        self._homes.show(*((x - 0.47, y - 0.42, x + 0.47, y + 0.42) for x, y in pets))

    def _learn(self, fact: str, holds: bool | None) -> None:
        known = {**self.bench.experiment.examples.animals.facts, fact: holds}
        self.bench.set(
            Animals.facts.to({name: value for name, value in known.items() if value is not None})
        )
