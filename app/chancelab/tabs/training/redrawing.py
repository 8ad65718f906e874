"""Controls that draw other synthetic rows, or more of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from chancelab.page.base import Page
from chancelab.style import theme
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.numbers import Slider
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.limits import SEED, Limit
from chancelab_core.support.translation import tr

_MOST_TO_REFIT = 100_000


def redrawn(page: Page, **changes: Any) -> Callable[[Experiment], Experiment]:
    """New rows reset the model. A step with no button to fit it again keeps to the best fit."""

    def change(experiment: Experiment) -> Experiment:
        after = experiment.with_data(synthetic.redrawn(experiment.data, **changes))
        if changes.keys() == {"validation_rows"} and experiment.model.family != "logistic":
            return after.with_model(experiment.model)  # its training rows are the same
        refit = experiment.is_fitted and not page.shows("fit")
        return after.fitted() if refit and len(after.data.training) <= _MOST_TO_REFIT else after

    return change


def seed_button(page: Page, text: str) -> Button:
    def draw() -> None:
        seed = (page.bench.experiment.data.seed + 1) % (int(SEED.high) + 1)
        page.bench.edit(redrawn(page, seed=seed))

    def stop_at_goal(experiment: Experiment) -> None:
        """One press too many would throw away the lucky draw that a step asked for."""
        now = page.bench.rules.now if page.bench.rules else None
        hunting = now and page.only and now.step.until and "seed" in now.step.point
        found = now and hunting and now.answer.done and now.scene.reached(experiment)
        button.disable_because(
            tr("You found one. Set the step up again to repeat it.") if found else ""
        )

    button = page.button("seed", text, draw)
    page.bind(stop_at_goal)
    return button


class RowsSlider(Labelled):
    """The number of rows, in the sets named. It shows that of the first."""

    def __init__(
        self, page: Page, words: str, limit: Limit, stops: Sequence[int], *sets: str
    ) -> None:
        def resized(rows: int) -> Callable[[Experiment], Experiment]:
            return redrawn(page, **{f"{name}_rows": rows for name in sets})

        most = min(limit.high, stops[-1])
        self.slider, self._set = Slider(words, stops), sets[0]
        self.slider.moved.connect(lambda rows: page.bench.drag(resized(rows)))
        self.slider.released.connect(page.bench.release)
        self.field = page.entry(
            replace(limit, high=most), lambda rows: page.bench.edit(resized(rows)), width=72
        )
        super().__init__(words, self.slider, self.field)
        page.bind(lambda _: self.slider.setFixedWidth(theme.px(420 if page.only else 130)))
        page.named(f"{self._set}_rows", self)

    def show_rows(self, data: Data) -> None:
        count = len(getattr(data, self._set))
        self.slider.show_value(count)
        self.field.show_value(count)
