"""A state names some things about an experiment: its rows, its settings, its updates."""

from functools import cache
from typing import Any

from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import scenario
from chancelab_core.data.table import fold
from chancelab_core.document.assignment import Basis
from chancelab_core.document.lesson import State
from chancelab_core.experiment.experiment import SETTINGS, Experiment, named_changes
from chancelab_core.models import training
from chancelab_core.support import codec
from chancelab_core.support.cache import remembered
from chancelab_core.support.limits import TRAINING_ROWS, UPDATES, VALIDATION_ROWS
from chancelab_core.support.translation import tr

ROWS = ("scenario", "training_rows", "validation_rows")
_COUNTS = {"updates": UPDATES, "training_rows": TRAINING_ROWS, "validation_rows": VALIDATION_ROWS}
_NOT_FOR_LESSONS = (
    "table",
    "table_label",
    "messages",
    "use_rows",
    "training_only",
    "across",
    "up",
    "shifted",
)


@cache
def kinds() -> dict[str, Any]:
    """Everything that a state may name, with its type."""
    own = {"updates": int, "scenario": str, "training_rows": int, "validation_rows": int}
    named = own | {name: codec.field_types(one.group)[name] for name, one in SETTINGS.items()}
    return {name: kind for name, kind in named.items() if name not in _NOT_FOR_LESSONS}


def read(name: str, data: Any) -> Any:
    """One entry of a state as a lesson file gives it, checked."""
    if name not in kinds():
        raise codec.Misfit(
            tr("this cannot be set. Choose from: {items}.", items=", ".join(kinds()))
        )
    value = codec.decode(kinds()[name], data)
    if name in _COUNTS:
        _COUNTS[name].check(value)
    return SETTINGS[name].checked(value) if name in SETTINGS else value


def apply(state: State, experiment: Experiment, basis: Basis) -> Experiment:
    """In the order a learner would go: other rows, then the settings, then the updates."""
    values = {name: read(name, data) for name, data in state.items()}
    if not values:
        return experiment
    if values.keys() & ROWS:
        experiment = experiment.with_data(_drawn(experiment.data, values, basis))
    experiment = experiment.set(*named_changes({n: v for n, v in values.items() if n in SETTINGS}))
    done = experiment.model.updates
    updates = values.get("updates", done)
    if updates == done:
        return experiment
    if updates < done or not done:
        return experiment.with_history(_trained(experiment.data, experiment.settings.rate, updates))
    return experiment.trained(updates - done)


def holds(state: State, experiment: Experiment) -> bool:
    data = experiment.data
    present = {
        "updates": experiment.model.updates,
        "scenario": data.truth and data.truth.key,
        "training_rows": len(data.training),
        "validation_rows": len(data.validation),
    }
    return all(
        (present[name] if name in present else experiment.get(SETTINGS[name]))
        == (fold(wanted) if name == "scenario" else read(name, wanted))
        for name, wanted in state.items()
    )


def _drawn(data: Data, values: dict[str, Any], basis: Basis) -> Data:
    """A table has no truth to draw from, but its seed still makes the new rows a student's own."""
    truth = scenario(values["scenario"], basis.scenarios) if "scenario" in values else None
    rows = values.get("training_rows"), values.get("validation_rows")
    return synthetic.redrawn(data if data.truth else basis.rows(data.seed), truth, None, *rows)


@remembered(4)
def _trained(data: Data, rate: float, updates: int) -> training.History:
    start = training.History.start(len(data.input_names))
    return training.train(start, data.training_cases, rate, updates)
