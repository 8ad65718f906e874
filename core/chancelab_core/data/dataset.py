"""The data of an experiment: its three sets of rows, and what is known about them."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from chancelab_core.data.feature import Feature
from chancelab_core.data.group_column import GroupColumn
from chancelab_core.data.rows import Rows
from chancelab_core.data.scenarios import Scenario
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Floats, Ints, frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_FEATURES, MAX_INPUTS, MAX_ROWS, SEED
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import Negation, Word, tr

_ESTIMATES = 12  # arrays kept for the validation rows: probabilities, their order, the sweep


@dataclass(frozen=True, eq=False)
class Data:
    """The three sets are disjoint, unless the data `flatters`."""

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
