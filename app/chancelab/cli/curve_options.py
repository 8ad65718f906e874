"""The options of `run` that give a logistic model extra terms and a penalty."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from chancelab_core.classifiers.curved_model import DEGREE, MAX_DEGREE, PENALTY
from chancelab_core.experiment import curves
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--degree", metavar="N", help=f"fit products of up to N numbers, 1 to {MAX_DEGREE} (1)")
    add("--penalty", metavar="L", help="fit with L/2 × the sum of squared weights added (0)")


def trained(options: Namespace, updates: int, experiment: Experiment) -> Experiment:
    """By the fit or by updates. A saved model keeps whichever of the two options is not given."""
    shape = before = curves.shape_of(experiment)
    if options.degree is not None:
        shape = replace(shape, degree=int(DEGREE.number(options.degree)))
    if options.penalty is not None:
        shape = replace(shape, penalty=PENALTY.number(options.penalty))
    if updates and not shape.is_plain:
        raise InputError(
            "--updates trains only a model of degree 1 with no penalty. "
            "Use --fit in its place, or --degree 1 --penalty 0."
        )
    if options.fit or (shape != before and not updates):
        return curves.with_shape(experiment, shape)
    return (experiment if shape == before else experiment.reset()).trained(updates)
