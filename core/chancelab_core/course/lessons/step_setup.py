"""A state names some things about an experiment: its rows, its settings, its updates."""

from functools import cache
from typing import Any

from chancelab_core.course.lessons import model_setup
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import Scenario, scenario
from chancelab_core.data.table import fold
from chancelab_core.document.assignment import Basis
from chancelab_core.document.lesson import State
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import SETTINGS, Experiment, named_changes
from chancelab_core.experiment.probability_examples import Calculator
from chancelab_core.experiment.settings import Settings
from chancelab_core.models import training
from chancelab_core.support import codec
from chancelab_core.support.cache import remembered
from chancelab_core.support.limits import SEED, TRAINING_ROWS, UPDATES, VALIDATION_ROWS
from chancelab_core.support.translation import Word, tr

ROWS = ("scenario", "seed", "training_rows", "validation_rows")
_COUNTS = {
    "updates": UPDATES,
    "seed": SEED,
    "training_rows": TRAINING_ROWS,
    "validation_rows": VALIDATION_ROWS,
}
_LIMITS = _COUNTS | model_setup.LIMITS
_STORY = {"input_names": tuple[str, str], "label_names": tuple[str, str]}
_FIT_TABLE = "fit_table"
"""On a table, the best fit takes the place of `updates`, which were chosen for synthetic rows."""
_TABLE_ALARMS = "table_alarms"
"""On a table, the threshold acts on so many cases for each with label 1, however rare that is."""
_NOT_FOR_LESSONS = (
    "table",
    "table_label",
    "messages",
    "training_only",
    "across",
    "up",
    "shifted",
)


@cache
def kinds() -> dict[str, Any]:
    """Everything that a state may name, with its type."""
    own = {"scenario": str, **dict.fromkeys(_COUNTS, int), **_STORY, **model_setup.KINDS}
    own |= {_FIT_TABLE: bool, _TABLE_ALARMS: float}
    named = own | {name: codec.field_types(one.group)[name] for name, one in SETTINGS.items()}
    return {name: kind for name, kind in named.items() if name not in _NOT_FOR_LESSONS}


def read(name: str, data: Any) -> Any:
    """One entry of a state as a lesson file gives it, checked."""
    if name not in kinds():
        raise codec.Misfit(
            tr("this cannot be set. Choose from: {items}.", items=", ".join(kinds()))
        )
    value = codec.decode(kinds()[name], data)
    if name == Calculator.names.name:
        value = tuple(one if one in Calculator().names else Word(one) for one in value)
    if name in _LIMITS:
        _LIMITS[name].check(value)
    if name in _STORY and not (all(map(str.strip, value)) and value[0] != value[1]):
        raise codec.Misfit(tr("give two different names."))
    return SETTINGS[name].checked(value) if name in SETTINGS else value


def apply(state: State, experiment: Experiment, basis: Basis) -> Experiment:
    """In the order a learner would go: other rows, then the settings, then the model."""
    values = {name: read(name, data) for name, data in state.items()}
    if not values:
        return experiment
    data = _drawn(experiment.data, values, basis) if values.keys() & ROWS else experiment.data
    experiment = experiment.with_data(_told(data, values))
    experiment = experiment.set(*named_changes({n: v for n, v in values.items() if n in SETTINGS}))
    if values.get(_FIT_TABLE) and data.is_table:
        values |= {"fit": True, "updates": None}
    experiment = model_setup.apply(values, _updated(experiment, values.get("updates")))
    if sets_by_rows(values, data):
        wanted = values[_TABLE_ALARMS] * results.validation(experiment).positives
        threshold = results.all_thresholds(experiment).threshold_acting_on(wanted)
        return experiment.set(Settings.threshold.to(threshold))
    return experiment


def sets_by_rows(state: State, data: Data) -> bool:
    """Whether a setting is worked out from the rows, so that it differs from student to student."""
    return _TABLE_ALARMS in state and data.is_table


def _updated(experiment: Experiment, updates: int | None) -> Experiment:
    done = experiment.model.updates
    if updates is None or updates == done:
        return experiment
    if updates < done or not done:
        return experiment.with_history(_trained(experiment.data, experiment.settings.rate, updates))
    return experiment.trained(updates - done)


def _told(data: Data, values: dict[str, Any]) -> Data:
    if not values.keys() & _STORY:
        return data
    inputs = values.get("input_names", data.input_names)
    zero, one = values.get("label_names", data.classes)
    return synthetic.named(data, tuple(inputs), (zero, one))


def holds(state: State, experiment: Experiment) -> bool:
    data = experiment.data
    present = {
        "updates": experiment.model.updates,
        "scenario": data.truth and data.truth.key,
        "seed": data.seed,
        "training_rows": len(data.training),
        "validation_rows": len(data.validation),
    }
    if state.keys() & model_setup.KINDS:
        present |= model_setup.present(experiment)
    return all(
        (present[name] if name in present else experiment.get(SETTINGS[name]))
        == (fold(wanted) if name == "scenario" else read(name, wanted))
        for name, wanted in state.items()
        if name not in (*_STORY, _FIT_TABLE, _TABLE_ALARMS)
    )


def _drawn(data: Data, values: dict[str, Any], basis: Basis) -> Data:
    """A table has no truth to draw from, but its seed still makes the new rows a student's own."""
    truth = scenario(values["scenario"], basis.scenarios) if "scenario" in values else None
    rows = values.get("training_rows"), values.get("validation_rows")
    source = data if data.truth else basis.rows(data.seed)
    return _redrawn(source, truth, values.get("seed"), *rows) or source


@remembered(4)
def _redrawn(data: Data, truth: Scenario | None, *numbers: int | None) -> Data | None:
    """None for the same rows, since what is remembered must not hold on to them."""
    drawn = synthetic.redrawn(data, truth, *numbers)
    return None if drawn is data else drawn


@remembered(4)
def _trained(data: Data, rate: float, updates: int) -> training.History:
    start = training.History.start(len(data.input_names))
    return training.train(start, data.training_cases, rate, updates)
