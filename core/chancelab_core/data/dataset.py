"""The rows of an experiment, and how their features become a model's inputs."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from chancelab_core.data.group_column import GroupColumn
from chancelab_core.data.scenarios import Scenario
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Flags, Floats, Ints, frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_FEATURES, MAX_INPUTS, MAX_ROWS, SEED
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import Negation, Word, tr

LARGEST_VALUE = 1e100
"""Beyond this, squares and products of a feature's values could overflow."""
_LAST_LINE = 300_000_000
_ESTIMATES = 12  # arrays kept for the validation rows: probabilities, their order, the sweep


@dataclass(frozen=True)
class Feature:
    """A column that the model uses.

    A number becomes the input (value − centre) / scale. A category is stored as its place in
    `levels` and becomes one 0-or-1 input for each place in `indicators`. The other levels (the
    reference, and any that training never saw) have all those inputs 0.
    """

    name: str
    centre: float = 0.0
    scale: float = 1.0
    levels: tuple[str, ...] = ()
    indicators: tuple[int, ...] = ()
    reference: str | None = None
    """The category that the user set the others against. Otherwise it is the commonest."""

    def __post_init__(self) -> None:
        if not (1 / LARGEST_VALUE <= self.scale < np.inf and abs(self.centre) <= LARGEST_VALUE):
            raise InputError(tr("The scaling of “{name}” is not usable.", name=self.name))
        if not all(0 <= place < len(self.levels) for place in self.indicators):
            raise InputError(
                tr("“{name}” has an input for a category that it does not have.", name=self.name)
            )

    @property
    def input_names(self) -> list[str]:
        if self.levels:
            return [f"{self.name}={self.levels[place]}" for place in self.indicators]
        return [self.name]

    def inputs(self, values: Floats) -> list[Floats]:
        if self.levels:
            return [1.0 * (values == place) for place in self.indicators]
        return [(values - self.centre) / self.scale]


@dataclass(frozen=True, eq=False)
class Rows:
    values: Floats
    """One row for each case and one column for each feature, in the feature's own units."""
    labels: Flags
    lines: Ints
    """What each case is called: its line in the user's table, or its place in the draw."""
    groups: Ints | None = None
    """Each case's place among the levels of the data's group column, if it has one."""

    def __post_init__(self) -> None:
        beside = [one for one in (self.labels, self.lines, self.groups) if one is not None]
        if self.values.ndim != 2 or {one.shape for one in beside} != {(len(self.values),)}:
            raise InputError(tr("The rows and their labels do not match in number."))
        if self.values.size and not max(self.values.max(), -self.values.min()) <= LARGEST_VALUE:
            raise InputError(tr("The rows hold a value that is not a usable number."))
        if len(self) and not 0 <= self.lines.min() <= self.lines.max() <= _LAST_LINE:
            raise InputError(tr("The rows are numbered beyond the lines of any table."))
        for array in (self.values, *beside):
            frozen(array)

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, places: Ints) -> "Rows":
        groups = None if self.groups is None else self.groups[places]
        return Rows(self.values[places], self.labels[places], self.lines[places], groups)

    @classmethod
    def joined(cls, sets: "tuple[Rows, ...]") -> "Rows":
        """The rows of all these sets, in the order of their lines."""
        parts = ((rows.values, rows.labels, rows.lines) for rows in sets)
        values, labels, lines = map(np.concatenate, zip(*parts, strict=True))
        every = cls(values, labels, lines, joined_groups(sets))
        return every.take(np.argsort(every.lines, kind="stable"))


def joined_groups(sets: tuple[Rows, ...]) -> Ints | None:
    """Set after set. None unless every row has a group."""
    known = [rows.groups for rows in sets if rows.groups is not None]
    return np.concatenate(known) if known and sum(map(len, known)) == sum(map(len, sets)) else None


@dataclass(frozen=True, eq=False)
class Data:
    """Three sets of rows, disjoint unless the data `flatters`, and what is known about them."""

    name: str
    features: tuple[Feature, ...]
    training: Rows
    validation: Rows
    sealed: Rows
    """The final test. Only `final_test` evaluates these rows."""
    seed: int = 0
    """Of the draw for synthetic rows, of the split for a table."""
    truth: Scenario | None = None
    """Known for synthetic rows alone. It is for display and never reaches the trainer."""
    label: str = "label"
    classes: tuple[str, str] = ("0", "1")
    """What the table calls label 0 and label 1."""
    predictions: bool = False
    """The one feature is another model's probability, and every row is a validation row."""
    notes: tuple[str, ...] = ()
    """Sentences about the import that the user should read."""
    split_notes: tuple[str, ...] = ()
    """The same about this split alone. Another split has others."""
    credit: tuple[str, ...] = ()
    """What the table is for and who made it. These stay with the rows wherever they go."""
    left_out: tuple[int, ...] = ()
    """The lines of the table that were left out for a missing value."""
    fingerprint: str = ""
    """Of the whole table and the choice of label, whatever else was chosen at import."""
    filled: tuple[Ints, ...] = ()
    """If gaps were filled: for each feature, the lines that hold the training rows' median."""
    counts: str = ""
    """The column of counts that the rows were made from. They are then numbered as cases."""
    group: GroupColumn | None = None
    unedited: "Data | None" = None
    """The data as it was drawn or imported, if training rows have been edited by hand since."""

    def __post_init__(self) -> None:
        SEED.check(self.seed)
        self._mark_words()
        sets = self.sets
        if not 1 <= len(self.features) <= MAX_FEATURES or len(self.input_names) > MAX_INPUTS:
            raise InputError(
                tr(
                    "A model takes 1 to {max_features} features, with at most {max_inputs} weights.",
                    max_features=MAX_FEATURES,
                    max_inputs=MAX_INPUTS,
                )
            )
        if not self.input_names:
            raise InputError(tr("No chosen feature varies in the training rows."))
        if self.row_count > MAX_ROWS:
            raise InputError(
                tr("An experiment holds at most {max_rows} rows.", max_rows=grouped(MAX_ROWS))
            )
        widths = {rows.values.shape[1] for rows in sets} | {len(self.filled or self.features)}
        if widths != {len(self.features)} or any(lines.ndim != 1 for lines in self.filled):
            raise InputError(tr("The rows do not have one value for each feature."))
        if not len(self.validation) or bool(len(self.training)) == self.predictions:
            raise InputError(tr("An experiment needs both training and validation rows."))
        if self.truth and (self.predictions or [f.levels for f in self.features] != [(), ()]):
            raise InputError(tr("Synthetic rows have two features, both numbers."))
        if (given := self.unedited) and (
            given.unedited
            or given.features != self.features
            or not 0 < len(given.training) <= len(self.training)
        ):
            raise InputError(tr("The edited rows do not match those that they came from."))
        if self.predictions and not (np.abs(self.validation.values - 0.5) <= 0.5).all():
            raise InputError(tr("A probability must lie between 0 and 1."))
        if self.group:
            for rows in sets:
                self.group.check(rows.groups)
        for place, feature in enumerate(self.features):
            known = np.arange(len(feature.levels))
            if feature.levels and not all(np.isin(r.values[:, place], known).all() for r in sets):
                raise InputError(
                    tr("“{name}” holds a category that it does not name.", name=feature.name)
                )

    def _mark_words(self) -> None:
        """Names that the lab gave are read in the user's language, even when they come from a file."""
        negations = {f"not {name}" for name in self.classes}
        classes = (Negation(name) if name in negations else name for name in self.classes)
        object.__setattr__(
            self, "classes", tuple(map(Word, classes) if self.has_story else classes)
        )
        if self.truth:
            object.__setattr__(self, "label", Word(self.label))
        for column in (*self.features, self.group) if self.truth else ():
            if column and column.name not in ("x1", "x2"):
                object.__setattr__(column, "name", Word(column.name))

    @property
    def title(self) -> str:
        """The name, in the user's language where it is one of the lab's own."""
        return self.truth.title() if self.truth else self.name

    @property
    def all_notes(self) -> tuple[str, ...]:
        edited = [tr("Some training rows were added, moved or relabelled by hand.")]
        return (*self.credit, *self.notes, *self.split_notes, *edited * bool(self.unedited))

    @property
    def as_given(self) -> "Data":
        return self.unedited or self

    @property
    def flatters(self) -> bool:
        """Every row trains, so the validation rows are the training rows."""
        return self.validation is self.training

    @property
    def sets(self) -> tuple[Rows, Rows, Rows]:
        """Training, validation and sealed rows, with no row in two of them."""
        apart = self.validation.take(np.arange(0)) if self.flatters else self.validation
        return self.training, apart, self.sealed

    @property
    def row_count(self) -> int:
        return sum(map(len, self.sets))

    def reference(self, place: int) -> str:
        """The category that this feature's indicators are set against. A number has none."""
        return self._references[place]

    @cached_property
    def _references(self) -> list[str]:
        found = []
        for feature, values in zip(self.features, self.training.values.T, strict=True):
            if feature.levels:
                counts = np.bincount(values.astype(np.intp), minlength=len(feature.levels))
                counts[list(feature.indicators)] = -1
            found.append(feature.levels[counts.argmax()] if feature.levels else "")
        return found

    @property
    def has_story(self) -> bool:
        """Whether these are synthetic rows whose labels a lesson has named."""
        return self.truth is not None and self.classes != ("0", "1")

    @property
    def is_table(self) -> bool:
        """Whether these are a user's rows to train on."""
        return not self.truth and not self.predictions

    @property
    def is_open(self) -> bool:
        """Whether it is a user's table with no sealed rows, so that all of it may be shown."""
        return self.is_table and not len(self.sealed)

    @cached_property
    def input_names(self) -> list[str]:
        return [name for feature in self.features for name in feature.input_names]

    @cached_property
    def sources(self) -> list[tuple[int, int | None]]:
        """For each input, the place of its feature, and that of its category if it has one."""
        return [
            (place, level)
            for place, feature in enumerate(self.features)
            for level in (feature.indicators if feature.levels else [None])
        ]

    @cached_property
    def owners(self) -> list[int]:
        """For each input, the place of its feature."""
        return [place for place, _ in self.sources]

    def cases(self, rows: Rows, progress: Progress = unwatched) -> Cases:
        """Rows as logistic regression sees them."""
        for name, ours in (
            ("training_cases", self.training),
            ("validation_cases", self.validation),
        ):
            if rows is ours and (ready := vars(self).get(name)):
                return cast(Cases, ready)
        x = np.empty((len(self.input_names) + 1, len(rows)))
        x[-1] = 1
        for start in range(0, len(rows), 8192):  # in blocks, since columns are read across rows
            progress(start / len(rows))
            block = rows.values[start : start + 8192].T
            inputs = (
                line for f, v in zip(self.features, block, strict=True) for line in f.inputs(v)
            )
            for place, line in enumerate(inputs):
                x[place, start : start + 8192] = line
        return Cases(frozen(x), rows.labels)

    def prepare(self, progress: Progress) -> None:
        """Work out the two properties below now, where that can be watched and cancelled."""
        vars(self)["training_cases"] = self.cases(self.training, part(progress, 0, 0.75))
        vars(self)["validation_cases"] = self.cases(self.validation, part(progress, 0.75, 1))

    def release(self) -> None:
        """Free them again. They are worked out afresh if they are ever wanted."""
        for name in ("training_cases", "validation_cases"):
            vars(self).pop(name, None)

    @property
    def derived_bytes(self) -> int:
        """About how much memory the inputs and the estimates take, beside the rows themselves."""
        inputs = len(self.input_names) + 1
        unsealed = self.row_count - len(self.sealed)
        return 8 * (inputs * unsealed + _ESTIMATES * len(self.validation))

    @cached_property
    def training_cases(self) -> Cases:
        return self.cases(self.training)

    @cached_property
    def validation_cases(self) -> Cases:
        return self.training_cases if self.flatters else self.cases(self.validation)

    @cached_property
    def scaling(self) -> tuple[Floats, Floats]:
        """The centre and the scale of each input."""
        pairs = [(self.features[at].centre, self.features[at].scale) for at in self.owners]
        centres, scales = np.array(pairs, dtype=float).reshape(-1, 2).T
        return centres, scales

    @cached_property
    def digits(self) -> int:
        """How many digits a weight or mean must show, for p to be reproduced by hand."""
        centres, scales = self.scaling
        return min(15, 6 + int(np.log10(max(1.0, np.abs(centres / scales).max()))))

    def in_own_units(self, model: Parameters) -> Parameters:
        """The same model with the scaling multiplied out, to apply to the table's own values."""
        centres, scales = self.scaling
        weights = np.array(model.weights) / scales
        return Parameters(tuple(weights.tolist()), model.bias - float(weights @ centres))

    @property
    def sample(self) -> str:
        """Names the draw or table. Resizing it, or splitting it afresh, does not reseal it."""
        if truth := self.truth:  # by its numbers, since its words may be improved
            numbers = (truth.bias, *truth.weights, *truth.squares, int(truth.certain))
            return f"truth {' '.join(f'{number:g}' for number in numbers)}, seed {self.seed}"
        return f"table {self.fingerprint}"
