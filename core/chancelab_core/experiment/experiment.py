"""The one frozen value that all five tabs show. Every change makes a new one."""

from dataclasses import dataclass, field, replace
from typing import Any

from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data, Rows
from chancelab_core.data.table import Table
from chancelab_core.experiment.worked_examples import Practice
from chancelab_core.metrics.decision import Costs
from chancelab_core.models import training
from chancelab_core.models.logistic import Model
from chancelab_core.models.training import History
from chancelab_core.support import limits
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, unwatched

IDLE = "These probabilities come from another model, so there is nothing here to train."


@dataclass(frozen=True)
class Settings:
    rate: float = 0.1
    bins: int = 5
    threshold: float = 0.5
    cost_fp: float = 1.0
    cost_fn: float = 3.0
    capacity: int | None = None
    # What the training charts show
    across: int = 0
    up: int = 1
    show_truth: bool = False
    show_others: bool = False
    # Could it be chance?
    confidence: float = 1.0
    chance_seed: int = 0
    # A changing population
    base_rate: float | None = None
    shift: float = 0.0
    shifted: int = 0

    def __post_init__(self) -> None:
        limits.check_fields(self)

    @property
    def costs(self) -> Costs:
        return Costs(self.cost_fp, self.cost_fn)


@dataclass(frozen=True)
class Pinned:
    """A model set aside for comparison."""

    model: Model
    origin: str


@dataclass(frozen=True)
class Experiment:
    data: Data
    history: History
    settings: Settings = Settings()
    practice: Practice = field(default_factory=Practice)
    pinned: Pinned | None = None

    def __post_init__(self) -> None:
        inputs, settings = len(self.data.input_names), self.settings
        if self.history.inputs != inputs or (self.pinned and not self.pinned.model.fits(inputs)):
            raise InputError("The model does not have one weight for each input.")
        chosen = (settings.across, settings.shifted, settings.up if inputs > 1 else 0)
        if not all(0 <= place < inputs for place in chosen) or settings.across == settings.up:
            raise InputError("A chart must show different inputs, among those that the data has.")

    @classmethod
    def start(cls, data: Data | None = None) -> "Experiment":
        data = data or synthetic.synthetic()
        return cls(
            data, History.start(len(data.input_names)), practice=Practice(use_rows=data.is_table)
        )

    @property
    def model(self) -> Model:
        return self.history.model

    @property
    def axes(self) -> tuple[int, ...]:
        """The one or two inputs that the training chart shows."""
        return (self.settings.across, self.settings.up)[: len(self.data.input_names)]

    @property
    def arrays(self) -> dict[int, int]:
        """The bytes in each large array, by identity: experiments share what has not changed."""
        sets, tables = (self.data.training, self.data.validation, self.data.sealed), self.practice
        columns = (*tables.table.columns, *tables.messages.columns)
        held = [*(rows.values for rows in sets), *(column.values for column in columns)]
        return {id(array): array.nbytes for array in held}

    def get(self, name: str) -> Any:
        """A setting or a figure of the worked examples, by name."""
        return getattr(self.settings if name in vars(self.settings) else self.practice, name)

    def set(self, **changes: Any) -> "Experiment":
        """Other settings or worked figures. The rows and the model stay the very same."""
        settings = {name: changes.pop(name) for name in vars(self.settings) if name in changes}
        return replace(
            self,
            settings=replace(self.settings, **settings),
            practice=replace(self.practice, **changes) if changes else self.practice,
        )

    def with_data(self, data: Data) -> "Experiment":
        """New data resets the model. A pinned model stays if it can read the new rows."""
        if data is self.data:
            return self
        history = History.start(len(data.input_names))
        practice = replace(self.practice, five_cases=False)
        if data.features == self.data.features and data.label == self.data.label:
            return replace(self, data=data, history=history, practice=practice)
        return Experiment(
            data,
            history,
            replace(self.settings, across=0, up=1, shifted=0, shift=0.0, base_rate=None),
            replace(practice, use_rows=data.is_table, given={}, split_column=None, cut=None),
        )

    def reset(self) -> "Experiment":
        """Back to the zero model, with the data, threshold and costs as they are."""
        return (
            replace(self, history=History.start(self.history.inputs))
            if self.history.updates
            else self
        )

    def trained(self, updates: int, progress: Progress = unwatched) -> "Experiment":
        """After so many more updates, all of which must fit within the limit."""
        limits.LIMITS["updates"].check(updates)
        if not updates:
            return self
        if self.data.predictions:
            raise InputError(IDLE)
        if updates > self.history.room:
            raise InputError(
                f"The model has {self.history.updates:,} updates and the limit is "
                f"{limits.MAX_UPDATES:,}, so at most {self.history.room:,} more can be made."
            )
        cases, rate = self.data.training_cases, self.settings.rate
        return replace(self, history=training.train(self.history, cases, rate, updates, progress))

    def with_calculator_on(self, rows: Rows, place: int) -> "Experiment":
        """The calculator loaded with the accepted model and one row, in the table's own units."""
        model = self.data.in_own_units(self.model)
        pairs = zip(self.data.features, rows.values[place : place + 1].T, strict=True)
        inputs = [
            line
            for feature, value in pairs
            for line in (feature.inputs(value) if feature.levels else [value])
        ]
        return self.set(
            names=tuple(self.data.input_names),
            weights=model.weights,
            inputs=tuple(float(line[0]) for line in inputs),
            bias=model.bias,
        )

    def with_table(self, table: Table, label: str | None = None) -> "Experiment":
        """Another table for naive Bayes and splits. With no label named, it is an edit of this one."""
        old = self.practice
        if label is not None:
            return self.set(
                table=table,
                table_label=label,
                use_rows=False,
                given={},
                split_column=None,
                cut=None,
            )
        if old.table_label in table.names:
            return self.set(table=table)
        renamed = len(table.columns) == len(old.table.columns)
        return self.set(
            table=table,
            table_label=table.names[old.table.names.index(old.table_label) if renamed else -1],
        )

    def with_pin(self) -> "Experiment":
        origin = (
            f"{self.data.name}, seed {self.data.seed}, {len(self.data.training):,} rows, "
            f"{self.history.updates:,} updates"
        )
        return replace(self, pinned=Pinned(self.model, origin))
