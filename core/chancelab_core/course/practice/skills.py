"""The skills that can be practised. Lessons and saved files name them by their keys."""

from dataclasses import dataclass

from chancelab_core.support.translation import Phrase


@dataclass(frozen=True)
class Skill:
    title: Phrase
    subject: Phrase


_CHANCES = Phrase("Chances and loss")
_DECISIONS = Phrase("Checking and deciding")
_LEARNING = Phrase("Training and weights")
_BAYES = Phrase("Bayes")
_TREES = Phrase("Trees")
_JUDGING = Phrase("Judging a model")

SKILLS: dict[str, Skill] = {
    "expected_count": Skill(Phrase("How many to expect"), _CHANCES),
    "logit": Skill(Phrase("From inputs to a logit"), _CHANCES),
    "sigmoid": Skill(Phrase("From a logit to a chance"), _CHANCES),
    "penalty": Skill(Phrase("The penalty of one case"), _CHANCES),
    "mean_loss": Skill(Phrase("The loss of several cases"), _CHANCES),
    "bin_fraction": Skill(Phrase("What happened in a bin"), _DECISIONS),
    "acted_count": Skill(Phrase("Using a threshold"), _DECISIONS),
    "cost": Skill(Phrase("The cost of mistakes"), _DECISIONS),
    "precision": Skill(Phrase("Precision"), _DECISIONS),
    "recall": Skill(Phrase("Recall"), _DECISIONS),
    "break_even": Skill(Phrase("The break-even chance"), _DECISIONS),
    "step_size": Skill(Phrase("Steps that jump too far"), _LEARNING),
    "contribution": Skill(Phrase("One row’s contribution"), _LEARNING),
    "update": Skill(Phrase("One update"), _LEARNING),
    "odds": Skill(Phrase("Odds and chances"), _LEARNING),
    "odds_ratio": Skill(Phrase("The odds ratio"), _LEARNING),
    "overfitting": Skill(Phrase("Avoiding overfitting"), _LEARNING),
    "conditional": Skill(Phrase("A chance with a clue"), _BAYES),
    "bayes": Skill(Phrase("Bayes’ rule"), _BAYES),
    "naive_bayes": Skill(Phrase("Naive Bayes"), _BAYES),
    "smoothing": Skill(Phrase("Smoothing"), _BAYES),
    "gini": Skill(Phrase("The Gini index"), _TREES),
    "split_score": Skill(Phrase("The score of a split"), _TREES),
    "leaf": Skill(Phrase("The chance in a leaf"), _TREES),
    "base_rate": Skill(Phrase("The base rate"), _JUDGING),
    "error_rates": Skill(Phrase("Error rates and accuracy"), _JUDGING),
}
