"""The `--recalibrate` option of `run`."""

from argparse import ArgumentParser, Namespace

from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.recalibration import METHODS
from chancelab_core.support.errors import InputError


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--recalibrate",
        choices=[*METHODS, "none"],
        help="repair the model’s probabilities, or take a saved repair off",
    )


def before_training(options: Namespace, experiment: Experiment, trains: bool) -> Experiment:
    """A repair belongs to the model that it was fitted for, and is never dropped unasked."""
    if trains and repair.in_use(experiment) and not options.recalibrate:
        raise InputError(
            "The saved model is repaired. To train it, add --recalibrate platt or isotonic to "
            "repair it afresh, or --recalibrate none to take the repair off."
        )
    return repair.taken_off(experiment) if trains or options.recalibrate == "none" else experiment


def after_training(options: Namespace, experiment: Experiment) -> Experiment:
    method = options.recalibrate
    return repair.put_on(experiment, method) if method in METHODS else experiment
