"""Which quantities each part of each page shows, so that any of them can be a question's key."""

from dataclasses import dataclass

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons import placeholders
from chancelab_core.course.lessons.quantities import numbered, of_comparison
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_WEIGHTS = " ".join((*numbered.WEIGHTS.places, "own_bias"))
_BINS, _GROUPS = " ".join(numbered.BINS.places), " ".join(numbered.GROUPS.places)
_LOSSES = {"training_loss": "training_loss", "validation_loss": "validation_loss"}
_WEIGHED = "bayes_likelihood bayes_other_likelihood bayes_joint bayes_other_joint"
_COUNTS = "bayes_true_positives bayes_false_negatives bayes_false_positives bayes_true_negatives"

SHOWN: dict[str, dict[str, str]] = {
    "draws": {
        "count": "draws_count",
        "hits": "draws_hits",
        "exactly": "draws_exactly",
        "overall": "draws_share",
        "hidden": "draws_chance",
        "plot": "draws_lowest draws_highest draws_expected",
    },
    "calculator": {
        "z": "z",
        "p": "p",
        "reading": "in_100 p",
        "terms": "z",
        "working": "z p",
        "chart": "z p",
        "pushes": "z",
        "crowd": "in_100 p",
    },
    "loss": {
        "given": "loss_given",
        "penalty": "penalty",
        "loss_a": "loss_a",
        "loss_b": "loss_b",
        "chart": "penalty",
        "verdict": "loss_a loss_b",
        "paid": "bets_paid",
        "coin_paid": "coin_paid",
    },
    "information": {
        "before": "animal_prior",
        "left": "animals_left",
        "after": "animal_chance",
        "steps": "animal_prior animal_chance",
    },
    "train": {
        **_LOSSES,
        "model": _WEIGHTS,
        "curves": "training_loss validation_loss",
        "weights": f"{_WEIGHTS} w1 w2 b",
    },
    "by_hand": {
        "wrong": "hand_wrong",
        "loss": "hand_loss",
        "coin": "hand_coin_loss",
        "steps": "hand_steps",
        "model": "hand_w1 hand_w2 hand_b",
    },
    "update": {
        "working": "step_p step_error step_push_w1 step_new_w1 step_new_w2",
        "example": "step_push_w1 step_new_w1 step_new_w2",
        "averages": "gradient_w1 gradient_b next_w1 w1 w2 b",
    },
    "weights": {"table": _WEIGHTS, "sentence": _WEIGHTS, "standard_error": "standard_error"},
    "samples": {"weights": "w1 w2 b", **_LOSSES, "fresh_loss": "fresh_loss"},
    "compare": dict.fromkeys(("table", "chart", "verdict"), " ".join(of_comparison.COMPARED)),
    "curves": {
        **_LOSSES,
        "model": "terms",
        "penalty_cost": "penalty_cost",
        "losses": "training_loss validation_loss",
    },
    "bins": dict.fromkeys(("table", "chart", "detail", "cases"), _BINS),
    "repair": {name: f"repaired_{name} unrepaired_{name}" for name in ("loss", "brier", "auc")},
    "chance": {"outside": "dots_outside", "loss": "copy_loss", "auc": "auc"},
    "isotonic": {
        **{name: name for name in ("brier", "miscalibration", "discrimination", "uncertainty")},
        "working": "brier miscalibration discrimination uncertainty",
    },
    "final": {"rule": "threshold"},
    "decide": {
        "precision": "precision tp fp",
        "recall": "recall tp fn",
        "cost": "cost fp fn",
        "loss": "validation_loss",
        "share_right": "accuracy tp tn",
        "accuracy": "accuracy specificity f1 tp fp fn tn",
        "matrix": "tp fp fn tn",
        "chart": "acted",
    },
    "sweep": {
        "cost": "cost",
        "lowest": "lowest_cost",
        "theory": "break_even",
        "auc": "auc",
        "chart": "cost lowest_cost break_even",
        "doubt": "lowest_cost",
        "roc": "auc recall false_alarm_rate",
    },
    "groups": {
        "miss_rate": "miss_rate_gap",
        "false_alarm_rate": "false_alarm_rate_gap",
        "precision": "precision_gap",
        "cost": "groups_cost",
        "table": _GROUPS,
    },
    "capacity": {
        "acted": "acted tp fp",
        "overflow": "overflow acted",
        "cost": "cost fp fn",
        "fitting": "lowest_fitting_cost",
        "workload": "acted overflow",
        "chart": "cost lowest_fitting_cost",
    },
    "population": {
        "gap": "expected_after positives_after",
        "workload": "acted_after",
        "cost": "cost_after",
        "table": "expected_after positives_after acted_after cost_after",
    },
    "bayes": {
        "prior": "bayes_prior",
        "evidence": "bayes_evidence",
        "posterior": "bayes_posterior",
        "answer": "bayes_posterior",
        "chain": "bayes_posterior",
        "working": f"{_WEIGHED} bayes_evidence bayes_posterior",
        "counts": f"{_COUNTS} bayes_posterior",
        "count_tree": _COUNTS,
    },
    "naive": {
        "prior": "naive_prior",
        "products": "naive_product naive_other_product",
        "posterior": "naive_posterior naive_product",
        "bars": "naive_posterior",
        "factors": "naive_prior naive_product naive_other_product",
    },
    "spam": {
        "prior": "spam_prior",
        "products": "spam_product spam_other_product",
        "posterior": "spam_chance spam_product",
        "bars": "spam_chance",
        "factors": "spam_prior spam_product spam_other_product",
    },
    "gini": {"index": "gini", "drawn": "pairs_differing", "chart": "gini pairs_differing"},
    "splits": {
        "before": "split_before",
        "first": "split_first",
        "second": "split_second",
        "score": "cut_gini split_first split_second",
        "ranking": "cut_gini lowest_cut_gini",
    },
    "tree": {
        "training_loss": "tree_training_loss",
        "validation_loss": "tree_validation_loss",
        "node": "leaf_p leaf_rows leaf_positives",
        "tree": "leaves",
        "depths": "tree_training_loss tree_validation_loss",
    },
}
"""By page and part, the names of its quantities. The first is the part's large number, if any.

The final test has none: a key must not rest on rows that the student has not opened.
"""


@dataclass(frozen=True)
class Offer:
    name: str
    meaning: str
    value: Value


def offers(page: str, experiment: Experiment) -> list[Offer]:
    """The page's figures that have a value for this model and these rows."""
    found = []
    for name in dict.fromkeys(" ".join(SHOWN.get(page, {}).values()).split()):
        quantity = placeholders.quantity(name)
        try:
            value = quantity.of(experiment)
        except InputError:
            continue
        if value is not None:
            about = numbered.subject(name, experiment)
            found.append(Offer(name, f"{about}: " * bool(about) + tr(quantity.meaning), value))
    return found


def parts_showing(page: str, name: str) -> list[str]:
    return [part for part, names in SHOWN.get(page, {}).items() if name in names.split()]
