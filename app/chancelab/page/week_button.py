"""A lesson's button for trying something again on a new week of cases."""

from chancelab.page.base import Page
from chancelab.widgets.controls import Button
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.games import MAX_WEEKS, Games
from chancelab_core.support.translation import tr


class WeekButton(Button):
    def __init__(self, page: Page, text: str, role: str = "") -> None:
        bench = page.bench
        super().__init__(
            text, lambda: bench.set(Games.weeks.to(bench.experiment.get(Games.weeks) + 1)), role
        )
        page.bind(self._show)

    def _show(self, experiment: Experiment) -> None:
        last = experiment.get(Games.weeks) == MAX_WEEKS
        self.disable_because(tr("That is a whole year.") if last else "")
