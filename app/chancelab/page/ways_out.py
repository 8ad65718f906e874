"""The ways out for a page that is idle only because of the model in use."""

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


class UpdatesButton(Button):
    """Back to the logistic model that was parked, or to one that updates can train."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(tr("Use plain logistic regression"), lambda: bench.edit(_with_logistic))

    def offer(self, experiment: Experiment, why_idle: Callable[[Experiment], str]) -> None:
        other = experiment.model.unrepaired.why_no_updates and not experiment.data.predictions
        self.setVisible(bool(other) and not why_idle(_with_logistic(experiment)))


def _with_logistic(experiment: Experiment) -> Experiment:
    parked = experiment.model_of("logistic")
    if parked and not parked.unrepaired.why_no_updates:
        return experiment.with_model(parked.unrepaired)
    return experiment.reset()
