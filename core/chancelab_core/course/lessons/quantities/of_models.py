"""Figures of what a model has learnt, how far to trust it, and how it compares with others."""

from chancelab_core.classifiers.coefficients import Z_95
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment import comparison, other_samples, repair, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import WorkedExamples
from chancelab_core.metrics.pairs import Pairs, brier_of_two


def _p_after(examples: WorkedExamples) -> float:
    row = examples.update
    return row.step.prediction(row.prediction.inputs).p


def _clearances(experiment: Experiment) -> list[float]:
    """1 where an interval just touches no effect, and more where it is clear."""
    return [abs(one.z or 0) / Z_95 for one in results.coefficients(experiment)[:-1]]


def _lead(experiment: Experiment) -> Value:
    gaps = comparison.behind_the_best(comparison.contenders(experiment))
    return min((gap.mean / gap.margin for gap in gaps if gap and gap.margin), default=None)


def _by_hand(experiment: Experiment) -> repair.Judged:
    return repair.before_and_after(experiment.data, repair.by_hand(experiment))[1]


QUANTITIES = {
    "step_p": worked("p of the one row", lambda p: p.update.prediction.p, True),
    "step_new_p": worked("its p after the update", _p_after, True),
    "odds_ratio": Quantity(
        "the first input’s odds ratio, for a step of 1",
        lambda e: results.coefficients(e)[0].odds_ratio(),
    ),
    "standard_error": Quantity(
        "the first weight’s standard error", lambda e: results.coefficients(e)[0].standard_error
    ),
    "least_clearance": Quantity(
        "above 1 if every input’s interval excludes no effect", lambda e: min(_clearances(e))
    ),
    "most_clearance": Quantity("above 1 if any does", lambda e: max(_clearances(e))),
    "off_truth": Quantity(
        "the percentage of cases that the model and the truth put on different sides",
        other_samples.percent_off_truth,
    ),
    "fresh_loss": Quantity(
        "the loss on fresh cases from the truth", lambda e: results.unchanged_population(e).loss
    ),
    "lead_over_luck": Quantity("above 1 if the best model leads every other beyond luck", _lead),
    "hand_repair_loss": Quantity(
        "the validation loss with every z multiplied by `confidence`", lambda e: _by_hand(e).loss
    ),
    "pairs_in_order": Quantity(
        "of the `pairs` drawn, one case of each label, the share in the right order",
        lambda e: Pairs.drawn(results.validation(e), e.examples.bag.pairs, e.data.seed).share,
        chance=True,
    ),
    "brier_of_two": worked(
        "the Brier score of one case of each label, both given `loss_p`",
        lambda p: brier_of_two(p.loss.loss_p),
    ),
    "hand_repair_brier": Quantity("the Brier score of the same", lambda e: _by_hand(e).brier),
}
