"""Figures of the calculator, the penalty of an estimate, and the animals."""

from chancelab_core.course.lessons.quantities.quantity import worked
from chancelab_core.metrics.pairs import brier_of_two

QUANTITIES = {
    "first_input": worked("the calculator’s first input", lambda x: x.calculator.inputs[0]),
    "z": worked("the calculator’s logit", lambda x: x.calculator.prediction.z),
    "p": worked("the calculator’s probability", lambda x: x.calculator.prediction.p, chance=True),
    "in_100": worked(
        "that probability in 100 cases", lambda x: round(100 * x.calculator.prediction.p)
    ),
    "loss_given": worked(
        "the probability given to what happened",
        lambda x: x.loss.loss_p if x.loss.loss_label else 1 - x.loss.loss_p,
        chance=True,
    ),
    "penalty": worked(
        "the penalty of the one estimate",
        lambda x: x.loss.one_case.loss,
    ),
    "loss_a": worked("the loss of classifier A", lambda x: x.loss.classifiers[0].loss),
    "loss_b": worked("the loss of classifier B", lambda x: x.loss.classifiers[1].loss),
    "brier_of_two": worked(
        "the Brier score of one case of each label, both given `loss_p`",
        lambda x: brier_of_two(x.loss.loss_p),
    ),
    "animal_prior": worked(
        "the animal’s chance before any fact",
        lambda x: x.animals.population.chance(x.animals.animal, {}),
        chance=True,
    ),
    "animal_chance": worked(
        "the animal’s chance, given the facts",
        lambda x: x.animals.chance,
        chance=True,
    ),
    "animals_left": worked(
        "the animals that fit the facts", lambda x: x.animals.population.count(x.animals.facts)
    ),
}
