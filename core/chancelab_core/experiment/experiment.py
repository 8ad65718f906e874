"""The one frozen value that all five tabs show. Every change makes a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any, TypeVar

import numpy as np

from chancelab_core.classifiers import coefficients
from chancelab_core.classifiers.kinds import AnyModel, check_reads, first_model
from chancelab_core.classifiers.logistic_model import LogisticModel, best_fit_to
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.data.table import Table
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.hand_line import HandLine
from chancelab_core.experiment.probability_examples import Calculator, FewCases
from chancelab_core.experiment.settings import Settings
from chancelab_core.experiment.worked_examples import WorkedExamples
from chancelab_core.models import training
from chancelab_core.models.logistic import Parameters
from chancelab_core.models.training import History
from chancelab_core.support import codec, limits
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.setting import Change, Setting, settings_of
from chancelab_core.support.translation import tr

_T = TypeVar("_T")
_EXAMPLES = {kind: name for name, kind in codec.field_types(WorkedExamples).items()}

SETTINGS = {one.name: one for group in (Settings, *_EXAMPLES) for one in settings_of(group)}
"""Every setting, by the name that files give it."""
MOST_KEPT = 4


def named_changes(values: Mapping[str, Any]) -> list[Change]:
    return [SETTINGS[name].to(value) for name, value in values.items()]


@dataclass(frozen=True)
class Pinned:
    """A model set aside for comparison."""

    model: AnyModel
    origin: str
    data: Data | None = None
    """The same cases with the columns that the model reads, if those in use have changed."""

    def moved(self, old: Data, new: Data) -> "Pinned | None":
        """As it stands beside other data, if it can still be judged on the same validation rows."""
        own = self.data or old
        if _have_same_columns(own, new):
            return replace(self, data=None)
        same = own.is_table and own.sample == new.sample and own.classes == new.classes
        same = same and np.array_equal(own.validation.lines, new.validation.lines)
        return replace(self, data=own) if same else None


def _have_same_columns(one: Data, other: Data) -> bool:
    return all(getattr(one, n) == getattr(other, n) for n in ("features", "label", "predictions"))


@dataclass(frozen=True)
class Experiment:
    data: Data
    model: AnyModel
    settings: Settings = field(default_factory=Settings)
    examples: WorkedExamples = field(default_factory=WorkedExamples)
    kept: tuple[Pinned, ...] = ()
    """The models pinned for comparison, the latest last."""
    parked: tuple[AnyModel, ...] = ()
    """The learner's models of the families that are not in use."""

    def __post_init__(self) -> None:
        inputs, settings = len(self.data.input_names), self.settings
        for model in (self.model, *self.parked):
            check_reads(model, self.data)
        for pinned in self.kept:
            check_reads(pinned.model, pinned.data or self.data)
        chosen = (settings.across, settings.shifted, settings.up if inputs > 1 else 0)
        if not all(0 <= place < inputs for place in chosen) or settings.across == settings.up:
            raise InputError(
                tr("A chart must show different inputs, among those that the data has.")
            )

    @classmethod
    def start(cls, data: Data | None = None) -> "Experiment":
        data = data or synthetic.synthetic()
        examples = WorkedExamples(clues=TableExample(use_rows=data.is_table))
        return cls(data, first_model(data), examples=examples)

    @property
    def history(self) -> History:
        """Of the updates. For a model that has none, this says why by raising `InputError`."""
        if isinstance(self.model, LogisticModel):
            return self.model.history
        raise InputError(self.model.why_no_updates)

    @property
    def pinned(self) -> Pinned | None:
        """The latest."""
        return self.kept[-1] if self.kept else None

    def model_of(self, family: str) -> AnyModel | None:
        """The learner's own, in use or parked, if they have made one."""
        return next((one for one in (self.model, *self.parked) if one.family == family), None)

    @property
    def axes(self) -> tuple[int, ...]:
        """The one or two inputs that the training chart shows."""
        return (self.settings.across, self.settings.up)[: len(self.data.input_names)]

    @property
    def arrays(self) -> dict[int, int]:
        """The bytes in each large array, by identity: experiments share what has not changed."""
        sets, examples = (self.data.training, self.data.validation, self.data.sealed), self.examples
        columns = (*examples.clues.table.columns, *examples.spam.messages.columns)
        held = [*(rows.values for rows in sets), *(column.values for column in columns)]
        return {id(array): array.nbytes for array in held}

    def get(self, setting: Setting[_T]) -> _T:
        value: _T = getattr(self._group(setting.group), setting.name)
        return value

    def set(self, *changes: Change) -> "Experiment":
        """Other settings or worked figures. The rows and the model stay the very same."""
        values: dict[type, dict[str, Any]] = {}
        for change in changes:
            values.setdefault(change.setting.group, {})[change.setting.name] = change.value
        groups = (replace(self._group(group), **named) for group, named in values.items())
        return reduce(Experiment.with_group, groups, self)

    def with_group(self, group: Any) -> "Experiment":
        """With other settings, or another value for one whole worked example."""
        if isinstance(group, Settings):
            return replace(self, settings=group)
        return replace(self, examples=replace(self.examples, **{_EXAMPLES[type(group)]: group}))

    def _group(self, kind: type) -> Any:
        return self.settings if kind is Settings else getattr(self.examples, _EXAMPLES[kind])

    def with_data(self, data: Data) -> "Experiment":
        """New data resets the model. A pinned model stays if it can read the new rows."""
        if data is self.data:
            return self
        model = first_model(data)
        examples = self.set(FewCases.five_cases.to(False)).examples
        kept = tuple(filter(None, (one.moved(self.data, data) for one in self.kept)))
        same = _have_same_columns(data, self.data) and data.group == self.data.group
        way = self.settings.group_by if same else None
        settings = replace(self.settings, group_by=way, group_thresholds=())
        if _have_same_columns(data, self.data):
            return Experiment(data, model, settings, examples, kept)
        return Experiment(
            data,
            model,
            replace(settings, across=0, up=1, shifted=0, shift=0.0, base_rate=None),
            replace(examples, clues=examples.clues.using_rows(data.is_table), hand=HandLine()),
            kept,
        )

    def with_model(self, model: AnyModel) -> "Experiment":
        """It goes into use, and one of another family is parked.

        A calculator that holds a table's model goes on holding it.
        """
        if model == self.model:
            return self
        parked = tuple(one for one in (*self.parked, self.model) if one.family != model.family)
        changed, calculator = replace(self, model=model, parked=parked), self.examples.calculator
        held = Parameters(calculator.weights, calculator.bias)
        if self.data.is_table and held == self._own_units() and (new := changed._own_units()):
            return changed.with_group(replace(calculator, weights=new.weights, bias=new.bias))
        return changed

    def _own_units(self) -> Parameters | None:
        return None if self.model.why_no_updates else self.data.in_own_units(self.history.latest)

    def with_history(self, history: History) -> "Experiment":
        return self.with_model(LogisticModel(history))

    def reset(self) -> "Experiment":
        """Back to the first model, with the data, threshold and costs as they are."""
        return self.with_model(first_model(self.data))

    @property
    def is_fitted(self) -> bool:
        return isinstance(self.model, LogisticModel) and self.model.fitted

    def fitted(self, progress: Progress = unwatched) -> "Experiment":
        """With the best fit as its model."""
        if self.data.predictions:
            raise InputError(self.model.why_no_updates)
        return self.with_model(LogisticModel.best(self.data, progress))

    def showing_strongest_inputs(self) -> "Experiment":
        """With the two inputs that matter most on the training chart, a number across if one is."""
        if len(self.data.input_names) <= 2:
            return self
        best = best_fit_to(self.data)
        found = coefficients.coefficients(self.data, best.parameters, best)
        strongest = coefficients.strongest_inputs(self.data, found)
        # A rare category would leave its half of the chart almost empty.
        pair = sorted(strongest, key=partial(coefficients.is_rare, self.data))[:2]
        across, up = sorted(
            pair, key=lambda at: coefficients.terms(self.data)[at].category is not None
        )
        return self.set(Settings.across.to(across), Settings.up.to(up))

    def trained(self, updates: int, progress: Progress = unwatched) -> "Experiment":
        """After so many more updates, all of which must fit within the limit.

        Updates never start from the best fit, but from zero.
        """
        limits.UPDATES.check(updates)
        if not updates:
            return self
        if self.is_fitted:
            return self.reset().trained(updates, progress)
        if updates > self.history.room:
            raise InputError(
                tr(
                    "The model has {updates} updates and the limit is {max_updates}, so at most "
                    "{room} more can be made.",
                    updates=grouped(self.history.updates),
                    max_updates=grouped(limits.MAX_UPDATES),
                    room=grouped(self.history.room),
                )
            )
        cases, rate = self.data.training_cases, self.settings.rate
        return self.with_history(training.train(self.history, cases, rate, updates, progress))

    def with_calculator_on(self, rows: Rows, place: int) -> "Experiment":
        """The calculator loaded with the accepted model and one row, in the table's own units."""
        model = self.data.in_own_units(self.history.latest)
        pairs = zip(self.data.features, rows.values[place : place + 1].T, strict=True)
        inputs = [
            line
            for feature, value in pairs
            for line in (feature.inputs(value) if feature.levels else [value])
        ]
        values = tuple(float(line[0]) for line in inputs)
        return self.with_group(
            Calculator(tuple(self.data.input_names), model.weights, values, model.bias)
        )

    def with_table(self, table: Table, label: str | None = None) -> "Experiment":
        """Another table for naive Bayes and splits. With no label named, it is an edit of this one."""
        clues = self.examples.clues
        return self.with_group(
            clues.edited(table) if label is None else clues.with_table(table, label)
        )

    def with_pin(self) -> "Experiment":
        origin = tr(
            "{title}, seed {seed}, {count} rows, {describe_training}",
            title=self.data.title,
            seed=self.data.seed,
            count=grouped(len(self.data.training)),
            describe_training=self.model.describe_training(),
        )
        new = Pinned(self.model.snapshot(), origin)
        return replace(self, kept=(*(one for one in self.kept if one != new), new)[-MOST_KEPT:])
