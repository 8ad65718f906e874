"""Figures of the two clerks, whichever story the Bayes page is telling."""

from fractions import Fraction

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import worked
from chancelab_core.experiment.worked_examples import WorkedExamples


def _clerk(examples: WorkedExamples, figure: str) -> Value:
    figures: tuple[Fraction, ...] | None = getattr(examples.clerks.weighing, figure, None)
    return figures[0] if figures else None


QUANTITIES = {
    "clerk_prior": worked("P(Aisha) before looking", lambda x: _clerk(x, "priors"), chance=True),
    "clerk_likelihood": worked(
        "P(what is seen | Aisha)", lambda x: _clerk(x, "likelihoods"), chance=True
    ),
    "clerk_joint": worked("those two multiplied", lambda x: _clerk(x, "joints"), chance=True),
    "clerk_posterior": worked(
        "P(Aisha | what is seen)", lambda x: _clerk(x, "posteriors"), chance=True
    ),
}
