"""The way out for a page that is idle only because a repair is in use."""

from collections.abc import Callable

from chancelab.state.workbench import Workbench
from chancelab.widgets.controls import Button
from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.translation import tr


class TakeOffButton(Button):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(tr("Take the repair off"), lambda: bench.edit(repair.taken_off))
        self.hint = tr("Back to the model’s own estimates.")

    def offer(self, experiment: Experiment, why_idle: Callable[[Experiment], str]) -> None:
        repaired = repair.in_use(experiment) is not None
        self.setVisible(repaired and not why_idle(repair.taken_off(experiment)))
