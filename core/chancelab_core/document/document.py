"""Everything that a saved file holds: the experiment, and the record that undo cannot reach."""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import Record
from chancelab_core.document.pinned_moment import PinnedMoment
from chancelab_core.experiment import results, sealed_set, seen_tables
from chancelab_core.experiment.experiment import Experiment

OWN = ""
"""Where on the shelf the learner's own experiment waits during a lesson."""


@dataclass(frozen=True)
class Document:
    experiment: Experiment
    record: Record = field(default_factory=Record)
    moments: tuple[PinnedMoment, ...] = ()
    shelf: dict[str, Experiment] = field(default_factory=dict)
    """Experiments set aside: each project's under its lesson's key, and the learner's own."""
    assignment: Assignment | None = None

    @property
    def directed(self) -> bool:
        """Whether a lesson or an assignment has a say in what may be done."""
        return bool(self.record.lesson or self.assignment)

    @property
    def own_work(self) -> "Document":
        """With the learner's own experiment in front, and no lesson under way."""
        if not self.record.lesson:
            return self
        shelf = dict(self.shelf)
        own = shelf.pop(OWN, self.experiment)
        return replace(self.with_record(lesson=""), experiment=own, shelf=shelf)

    @property
    def is_hand_in(self) -> bool:
        return self.assignment is not None and bool(self.record.student)

    @property
    def sample(self) -> str:
        """What the present rows are recorded under, however often they are imported or resized."""
        return seen_tables.sample_of(self.experiment.data, self.record.tables)

    @property
    def test(self) -> str:
        """What the final test is recorded under. A lesson's is never the learner's own."""
        return f"{self.sample} in {self.record.lesson}" if self.record.lesson else self.sample

    @property
    def sealed_rows_shown(self) -> bool:
        """Whether another split of this table has put some of its sealed rows on show."""
        if opening := self.opening:
            return opening.shown_before
        if self._lesson_shared_the_seal:
            return True
        return seen_tables.sealed_rows_shown(self.experiment.data, self.record.tables)

    @property
    def _lesson_shared_the_seal(self) -> bool:
        """An assignment of format 1 sets no sealed rows of a table aside for its lessons."""
        shares = self.assignment and self.assignment.basis.splits_afresh and not self.record.lesson
        tests = (f"{self.sample} in {one.lesson}" for one in self.record.openings.values())
        return bool(shares and self.experiment.data.is_table) and any(
            test in self.record.openings for test in tests
        )

    @property
    def looks(self) -> int:
        return self.record.looks.get(self.sample, 0)

    @property
    def opening(self) -> sealed_set.Opening | None:
        return self.record.openings.get(self.test)

    @property
    def spent(self) -> bool:
        """Whether an opened final test no longer vouches for the present model and threshold."""
        opening = self.opening
        return opening is not None and (opening.spent or not opening.tested(self.experiment))

    def with_record(self, **changes: Any) -> "Document":
        """With other entries in the record."""
        return replace(self, record=replace(self.record, **changes))

    def having_shown(self, *others: Data) -> "Document":
        """With the unsealed rows of the present data, and of any others, noted as seen."""
        every = (self.experiment.data, *others)
        return self.with_record(tables=reduce(seen_tables.with_table, every, self.record.tables))

    def having_shown_every_row(self, data: Data) -> "Document":
        if not len(data.sealed):
            return self.having_shown(data)
        return self.having_shown(
            data, replace(data, validation=data.sealed, sealed=data.validation)
        )

    def with_experiment(self, experiment: Experiment) -> "Document":
        """Leaving the tested model or threshold spends the final test, even if it is undone."""
        document = self if experiment.data is self.experiment.data else self.having_shown()
        document = replace(document, experiment=experiment)
        opening = document.opening
        if opening and not opening.tested(experiment):
            return document._with_opening(replace(opening, spent=True))
        return document

    def committed(self, experiment: Experiment) -> "Document":
        """After a finished action. Another model, a repair or a threshold is a look at validation."""
        before, document = self.experiment, self.with_experiment(experiment)
        model = experiment.model
        imported = experiment.data.predictions and experiment.data is not before.data
        trained = model is not before.model and not (model.is_untrained or imported)
        now, then = experiment.settings, before.settings
        apart = now.treats_groups_apart and now.group_thresholds != then.group_thresholds
        if trained or apart or now.threshold != then.threshold:
            looks = {**self.record.looks, document.sample: document.looks + 1}
            return document.with_record(looks=looks)
        return document

    def with_seal_opened(self) -> "Document":
        """The seal opens once. Asking again changes nothing."""
        if self.opening:
            return self
        experiment, threshold = self.experiment, self.experiment.settings.threshold
        return self._with_opening(
            sealed_set.Opening(
                model=experiment.model.snapshot(),
                threshold=threshold,
                costs=experiment.settings.costs,
                looks=self.looks,
                validation=sealed_set.Result.of(results.validation(experiment), threshold),
                result=sealed_set.Result.of(sealed_set.sealed_estimates(experiment), threshold),
                lesson=self.record.lesson,
                spent=self.sealed_rows_shown,
                shown_before=self.sealed_rows_shown,
            )
        )

    def _with_opening(self, opening: sealed_set.Opening) -> "Document":
        return self.with_record(openings={**self.record.openings, self.test: opening})
