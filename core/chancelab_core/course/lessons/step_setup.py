"""A state names some things about an experiment: its rows, its settings, its updates."""

from dataclasses import replace
from functools import cache
from typing import Any

from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import scenario
from chancelab_core.experiment.experiment import Experiment, Settings
from chancelab_core.experiment.worked_examples import Practice
from chancelab_core.models import training
from chancelab_core.support import codec
from chancelab_core.support.cache import remembered
from chancelab_core.support.limits import LIMITS

State = dict[str, Any]

ROWS = ("scenario", "training_rows", "validation_rows")
_NOT_FOR_LESSONS = ("table", "table_label", "messages", "use_rows", "across", "up", "shifted")


@cache
def kinds() -> dict[str, Any]:
    """Everything that a state may name, with its type."""
    own = {"updates": int, "scenario": str, "training_rows": int, "validation_rows": int}
    named = own | codec.field_types(Settings) | codec.field_types(Practice)
    return {name: kind for name, kind in named.items() if name not in _NOT_FOR_LESSONS}


def read(name: str, data: Any) -> Any:
    """One entry of a state as a lesson file gives it, checked."""
    if name not in kinds():
        raise codec.Misfit(f"this cannot be set. Choose from: {', '.join(kinds())}.")
    value = codec.decode(kinds()[name], data)
    if name == "scenario":
        scenario(value)
    elif name in LIMITS:
        LIMITS[name].check(value)
    return value


def applied(experiment: Experiment, state: State) -> Experiment:
    """In the order a learner would go: other rows, then the settings, then the updates."""
    if not state:
        return experiment
    if rows := {name: state[name] for name in ROWS if name in state}:
        experiment = experiment.with_data(_drawn(experiment.data, *map(rows.get, ROWS)))
    experiment = experiment.set(**{n: v for n, v in state.items() if n not in (*ROWS, "updates")})
    updates = state.get("updates", experiment.history.updates)
    if updates == experiment.history.updates:
        return experiment
    if updates < experiment.history.updates or not experiment.history.updates:
        return replace(
            experiment, history=_trained(experiment.data, experiment.get("rate"), updates)
        )
    return experiment.trained(updates - experiment.history.updates)


def holds(experiment: Experiment, state: State) -> bool:
    return all(
        _present(experiment, name) == (scenario(value) if name == "scenario" else value)
        for name, value in state.items()
    )


def _present(experiment: Experiment, name: str) -> Any:
    data = experiment.data
    own = {
        "updates": experiment.history.updates,
        "scenario": data.truth,
        "training_rows": len(data.training),
        "validation_rows": len(data.validation),
    }
    return own[name] if name in own else experiment.get(name)


def _drawn(data: Data, name: str | None, training_rows: int | None, others: int | None) -> Data:
    """A table has no truth to draw from, but its seed still makes the new rows a student's own."""
    truth = scenario(name) if name else None
    return synthetic.redrawn(data, truth, data.seed, training_rows, others)


@remembered(4)
def _trained(data: Data, rate: float, updates: int) -> training.History:
    start = training.History.start(len(data.input_names))
    return training.train(start, data.training_cases, rate, updates)
