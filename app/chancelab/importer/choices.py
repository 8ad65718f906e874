"""What the user has settled about a table. The rest of the plan is guessed."""

from dataclasses import replace
from typing import Any, Literal

from chancelab_core.importing.choices import labels
from chancelab_core.importing.choices import plan as planning
from chancelab_core.importing.choices.partition import Split
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.source import Source

Kind = Literal["number", "categories", "counts"]
_POSITIVE = ("positive", "also_positive", "above_zero")


class Choices:
    def __init__(self, **settled: Any) -> None:
        self.settled = settled
        """Arguments for `plan.guess`."""
        self._own_probability: str | None = None
        self._training = False
        """The user has asked to train, so no column of probabilities is guessed."""

    def plan(self, source: Source, split: Split | None) -> Plan:
        self._drop_stale_values(source)
        settled: dict[str, Any] = {**self.settled, "split": split}
        plan = planning.guess(source, **settled)
        if plan.group and plan.group in (plan.label, plan.probability, plan.counts):
            self._forget("group")  # the column has been given another job
            return self.plan(source, split)
        undecided = plan.positive is None and not plan.above_zero
        if undecided and labels.is_graded(source.field(plan.label)):
            return replace(plan, above_zero=True)
        return plan

    def choose_label(self, source: Source, label: str) -> None:
        self._forget(*_POSITIVE)
        if "features" in self.settled:
            self.settled["features"] = _without(self.settled["features"], label)
        if self.settled.get("counts") == label:
            self.settled["counts"] = ""
        if not self._training:
            own = self._own_probability if self._own_probability != label else None
            self.settled["probability"] = planning.guess_probability(source, label) or own
        self.settled["label"] = label

    def choose_positives(self, plan: Plan, values: tuple[str, ...]) -> None:
        """With no values, anything but 0."""
        first = values[0] if values else None
        self.settled.update(
            label=plan.label, positive=first, also_positive=values[1:], above_zero=not values
        )

    def choose_purpose(self, plan: Plan, probability: str | None) -> None:
        self._own_probability, self._training = probability, probability is None
        self.settled.update(label=plan.label, probability=probability)
        if not self.settled.get("features"):
            self._forget("features")

    def choose_features(self, plan: Plan, features: tuple[str, ...]) -> None:
        self.settled.update(label=plan.label, features=features, counts=plan.counts)

    def choose_group(self, plan: Plan, group: str) -> None:
        self.settled.update(label=plan.label, group=group)

    def choose_kind(self, plan: Plan, name: str, kind: Kind) -> None:
        features = plan.features if name in plan.features else (*plan.features, name)
        self.choose_features(plan, _without(features, name) if kind == "counts" else features)
        self.choose_reference(name, None)
        coded = _without(self.settled.get("categories", ()), name)
        self.settled["categories"] = (*coded, name) if kind == "categories" else coded
        if kind == "counts" or name == plan.counts:
            self.settled["counts"] = name if kind == "counts" else ""

    def choose_reference(self, name: str, value: str | None) -> None:
        references = dict(self.settled.get("references", ())) | {name: value}
        self.settled["references"] = tuple(one for one in references.items() if one[1] is not None)

    def _forget(self, *names: str) -> None:
        for name in names:
            self.settled.pop(name, None)

    def _drop_stale_values(self, source: Source) -> None:
        """Another sheet, purpose or list of missing codes may not have the values that were chosen."""
        if self.settled.get("positive") is not None:
            predictions = self.settled["probability"] is not None
            values = dict(planning.label_values(source, self.settled["label"], predictions))
            chosen = (self.settled["positive"], *self.settled["also_positive"])
            if not values.keys() >= set(chosen):
                self._forget(*_POSITIVE)
        for name, value in self.settled.get("references", ()):
            if value not in dict(source.field(name).counts):
                self.choose_reference(name, None)


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(one for one in names if one != name)
