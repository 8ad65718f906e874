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
from chancelab_core.experiment.probability_examples import Animals
from chancelab_core.support.number_format import counted, exact, share
from chancelab_core.support.translation import Phrase, tr, tr_in

_READINGS = Phrase(
    "<b>“Will it snow today?”</b> has no good answer until you know the place and the season. "
    "Every chance rests on what is known.<br><br>"
    "<b>P(rain today | Amazon rain forest) = 0.8</b> reads: given that we are in the Amazon rain "
    "forest, the chance of rain today is 80%. It says nothing about anywhere else."
)
_FACTS = {  # the name of its control, and how it reads when it holds and when it does not
    "house pet": (Phrase("House pet"), Phrase("house pet"), Phrase("not a house pet")),
    "wings": (Phrase("Wings"), Phrase("wings"), Phrase("no wings")),
    "fur": (Phrase("Fur"), Phrase("fur"), Phrase("no fur")),
}
_KINDS = {
    "dog": Phrase("dog"),
    "cat": Phrase("cat"),
    "bird": Phrase("bird"),
    "rabbit": Phrase("rabbit"),
    "fish": Phrase("fish"),
}


def _fact(fact: str, holds: bool = True) -> str:
    return _FACTS[fact][1 if holds else 2]()


class InformationPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        kinds = animals().kinds
        asked = self.choice(
            Animals.animal, Choice(tr("Animal"), {k: f"{_KINDS[k]}?" for k in kinds})
        )
        self.facts = {
            fact: Segmented(_fact(fact), {None: tr("unknown"), True: tr("yes"), False: tr("no")})
            for fact in animals().facts
        }
        for fact, control in self.facts.items():
            control.chosen.connect(partial(self._learn, fact))
        self.before = self.figure("before", tr("Knowing nothing"))
        self.left = self.figure("left", tr("Animals that still fit"))
        self.after = self.figure("after", tr("Knowing the facts"))
        self.chart = self.named("chart", Chart(tr("The animals"), axes=False))
        self._homes = self.chart.add(Areas("wash"))
        self._crowds = {
            (kind, state): Dots(colour, pictogram(kind), 36, outline=colour)
            for kind in kinds
            for state, colour in (("asked", "accent"), ("other", "muted"), ("out", "line"))
        }
        for dots in self._crowds.values():
            self.chart.add(dots)
        self.steps = self.named("steps", Grid(tr("The chance as each fact is learnt")))
        self.lay_out(
            [
                asked,
                *(
                    self.named(f.replace(" ", "_"), Labelled(_FACTS[f][0](), c))
                    for f, c in self.facts.items()
                ),
            ],
            [self.before, self.left, self.after],
            (Card(tr("One of these animals is picked at random"), self.chart), 6),
            (Card(tr("Fact by fact"), (self.steps, 1), Text(Markup(_READINGS()), "well")), 5),
        )

    def refresh(self, experiment: Experiment) -> None:
        example = experiment.examples.animals
        kind, known, population = example.animal, example.facts, example.population
        self._place(population)
        for fact, control in self.facts.items():
            control.show_value(known.get(fact))
        words = [_fact(fact, holds) for fact, holds in known.items()]
        animal = _KINDS[kind]()
        everyone, left, hits = (
            population.count({}),
            population.count(known),
            population.count(known, kind),
        )
        now = example.chance
        self.before.show_value(
            share(population.chance(kind, {}), 2),
            f"{population.count({}, kind)} / {everyone}",
            f"P({animal})",
        )
        self.left.show_value(
            tr("{left} of {everyone}", left=left, everyone=everyone),
            tr("{everyone} are ruled out", everyone=everyone - left),
        )
        self.after.show_value(
            share(now, 2),
            f"{hits} / {left}"
            if left
            else tr("No animal fits: these facts are impossible together."),
            tr("P({kind} | {items})", kind=animal, items=", ".join(words) or tr("nothing yet")),
        )
        rows = []
        for count in range(len(known) + 1):
            so_far = dict(list(known.items())[:count])
            fit, asked = population.count(so_far), population.count(so_far, kind)
            name = words[count - 1] if count else tr("nothing")
            name = tr("and {fact}", fact=name) if count > 1 else name
            rows.append(
                [
                    name,
                    str(fit),
                    str(asked),
                    exact(population.chance(kind, so_far)) if fit else tr("undefined"),
                ]
            )
        self.steps.show_rows(
            [
                tr("Known"),
                tr("Animals"),
                tr("Of them, {kind}", kind=animal),
                tr_in("a probability", "Chance"),
            ],
            rows,
        )
        for (crowd, state), dots in self._crowds.items():
            members = [
                (
                    x,
                    y,
                    tr(
                        "{crowd}: {items}",
                        crowd=_KINDS[crowd],
                        items=", ".join(map(_fact, group.facts)) or tr("none of the facts"),
                    ),
                )
                for group, x, y in self._places
                if group.kind == crowd
                and state
                == (("asked" if crowd == kind else "other") if group.fits(known) else "out")
            ]
            sizes = [22 if state == "out" else 36] * len(members)
            names = [name for _, _, name in members]
            dots.show([m[0] for m in members], [m[1] for m in members], names.__getitem__, sizes)
        self.chart.key(
            (self._homes.mark, tr("house pets. Birds have wings; dogs, cats and rabbits have fur."))
        )
        self.chart.describe(
            counted(
                "{count} animal of {everyone} fits what is known; {hits} are {kind}.",
                "{count} animals of {everyone} fit what is known; {hits} are {kind}.",
                left,
                everyone=everyone,
                hits=hits,
                kind=animal,
            )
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
