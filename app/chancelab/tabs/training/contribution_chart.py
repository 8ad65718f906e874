"""Every row's contribution to each weight, and the mean that becomes the gradient."""

import numpy as np

from chancelab.charts import cases
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Curve, Note
from chancelab.charts.placing import Lanes, drawn
from chancelab.wording import phrases
from chancelab.wording.text_direction import isolated
from chancelab_core.data.dataset import Data
from chancelab_core.models import worked_steps
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.arrays import Flags, Floats, Ints
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import fixed
from chancelab_core.support.translation import tr

_MOST_WEIGHTS = 4
_MOST_ROWS = 200
_PULL = 4
"""The length of a side's bar, if it pulled by 1 for every row."""


@remembered(1)
def _sample(data: Data) -> Ints:
    return drawn(data.training.labels, _MOST_ROWS)


def _middle(weight: int, labels: Flags) -> Floats:
    """The height of each label's lane: rows of both labels often contribute the same."""
    return np.where(labels, 0.13, -0.13) - weight


class ContributionChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Each row’s contribution"))
        self._zero = self.add(Curve("muted", 1, "dashed"))
        self.dots = cases.CaseDots(self, 8)
        self.means = self.add(Curve("ink", 3))
        self.counts = cases.Counts(self, 10)
        self.pulls = [self.add(Areas(colour), beneath=True) for colour in ("accent", "muted")]
        self.teams = [self.add(Note(size=20, bold=True, backed=True)) for _ in self.pulls]

    def show_rows(
        self, data: Data, model: Parameters, step: worked_steps.Update, teams: bool
    ) -> None:
        """With `teams`, it is a tug of war over the first weight: the total pull to either side."""
        names = phrases.weight_names(data)[: 1 if teams else _MOST_WEIGHTS]
        places = _sample(data)
        labels = data.training.labels[places]
        parts = worked_steps.contributions(model, data.training_cases, places)[1][: len(names)]
        lanes = [Lanes.of(part, labels, countable=2) for part in parts]
        heights = np.array([_middle(i, labels) + 0.08 * one.offsets for i, one in enumerate(lanes)])

        def name(at: int) -> str:
            weight, row = divmod(at, len(places))
            case = phrases.case(data, data.training, int(places[row]))
            return tr(
                "{case} contributes {parts} to {names}",
                case=case,
                parts=fixed(parts[weight, row], 4),
                names=isolated(names[weight]),
            )

        self.dots.show(parts.ravel(), heights.ravel(), np.tile(labels, len(names)), name)
        means = step.gradient[: len(names)].tolist()
        self.means.show_segments(
            [(mean, 0.4 - i), (mean, -0.4 - i)] for i, mean in enumerate(means)
        )
        reach = 1.1 * max(1.0, float(np.abs(parts).max()))
        rows = [(-float(i), phrases.short(text, 14)) for i, text in enumerate(names)]
        if teams:  # no contribution is larger than its input, so the axis can stand still
            reach = 1.1 * float(np.abs(data.training_cases.x[: len(names), places]).max())
        self.frame((-reach, reach), (0.5 - len(names), 0.9 if teams else 0.5), None, rows)
        self._show_teams(parts if teams else None)
        self._zero.show_vertical(0, self.spans[1])
        self.counts.show(
            (stack.x, (0.36 if stack.label else -0.36) - i, stack.count)
            for i, one in enumerate(lanes)
            for stack in one.stacks
        )
        sample = cases.sample_note(len(data.training), "any", _MOST_ROWS)
        weights = len(step.gradient)
        some = (
            tr("First {count} of {weights} weights", count=len(names), weights=weights)
            if weights > len(names) and not teams
            else ""
        )
        self.titles(tr("Contribution, for {sample}", sample=sample), some)
        self.key(
            *self.dots.key(phrases.classes(data)), (self.means.mark, tr("their mean: the gradient"))
        )
        self.describe(
            tr(
                "The rows’ contributions to {names} average {means}.",
                names=isolated(names[0]),
                means=fixed(means[0], 5),
            )
        )

    def _show_teams(self, parts: Floats | None) -> None:
        if parts is None:
            for words, bar in zip(self.teams, self.pulls, strict=True):
                words.show()
                bar.show()
            return
        up, down = (float(totals[0]) for totals in worked_steps.pulls(parts))
        scale = _PULL / parts.shape[1]
        self.pulls[0].show((-scale * up, 0.5, 0, 0.68))
        self.pulls[1].show((0, 0.5, scale * down, 0.68))
        left, right = self.teams
        left.show(tr("“Raise it!” {total}", total=fixed(up, 1)), -0.05, 0.7, (1, 1))
        right.show(tr("“Lower it!” {total}", total=fixed(down, 1)), 0.05, 0.7, (0, 1))
