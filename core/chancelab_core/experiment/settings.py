"""What the learner sets for training, calibration and the threshold."""

from dataclasses import dataclass

from chancelab_core.metrics.decision import Costs
from chancelab_core.support.limits import MAX_INPUTS, MAX_ROWS, RATE, SEED, Limit
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase

_INPUT = Limit(Phrase("The place of an input"), 0, MAX_INPUTS, whole=True)


@dataclass(frozen=True)
class Settings:
    rate: Setting[float] = Setting(0.1, RATE, Phrase("Learning rate"))
    bins: Setting[int] = Setting(
        5, Limit(Phrase("The number of bins"), 1, 100, whole=True), Phrase("Number of bins")
    )
    threshold: Setting[float] = Setting(
        0.5, Limit(Phrase("The threshold"), 0, 1), Phrase("Threshold")
    )
    cost_fp: Setting[float] = Setting(
        1.0, Limit(Phrase("The cost of a false alarm"), 0, 1e9), Phrase("A false alarm costs")
    )
    cost_fn: Setting[float] = Setting(
        3.0, Limit(Phrase("The cost of a miss"), 0, 1e9), Phrase("A miss costs")
    )
    capacity: Setting[int | None] = Setting(
        None, Limit(Phrase("The capacity"), 0, MAX_ROWS, whole=True), Phrase("Capacity")
    )

    # What the training charts show
    across: Setting[int] = Setting(0, _INPUT, Phrase("Across"))
    up: Setting[int] = Setting(1, _INPUT, Phrase("Up"))
    show_truth: Setting[bool] = Setting(False, label=Phrase("Reveal the truth"))
    show_others: Setting[bool] = Setting(False, label=Phrase("Show 50 other samples"))

    # Could it be chance?
    confidence: Setting[float] = Setting(
        1.0, Limit(Phrase("The confidence factor"), 0.1, 5), Phrase("Confidence of a copy, ×")
    )
    chance_seed: Setting[int] = Setting(0, SEED)

    # Decide, and Who bears it?
    show_accuracy: Setting[bool] = Setting(False, label=Phrase("Accuracy, specificity and F1"))
    group_by: Setting[int | None] = Setting(None, _INPUT, Phrase("Groups by"))
    group_thresholds: Setting[tuple[float, ...]] = Setting((), label=Phrase("Thresholds"))

    # A changing population
    base_rate: Setting[float | None] = Setting(
        None, Limit(Phrase("The base rate"), 0.01, 0.99), Phrase("Base rate")
    )
    shift: Setting[float] = Setting(0.0, Limit(Phrase("The shift"), -2, 2), Phrase("by"))
    shifted: Setting[int] = Setting(0, _INPUT, Phrase("Shift"))
    corrected: Setting[bool] = Setting(False, label=Phrase("Correct by Bayes’ rule"))

    def __post_init__(self) -> None:
        for threshold in self.group_thresholds:
            Settings.threshold.range.check(threshold)

    @property
    def treats_groups_apart(self) -> bool:
        return any(own != self.threshold for own in self.group_thresholds)

    @property
    def costs(self) -> Costs:
        return Costs(self.cost_fp, self.cost_fn)
