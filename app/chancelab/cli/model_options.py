"""The options of `run` that choose a model, train it and repair it."""

from argparse import ArgumentParser, Namespace

from chancelab.cli import curve_options, naive_bayes_options, repair_options, tree_options
from chancelab.cli import options as shared
from chancelab_core.classifiers.kinds import first_model
from chancelab_core.classifiers.model import FAMILIES
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError

_OWN = {
    "logistic": ("updates", "fit", "degree", "penalty"),
    "tree": ("depth", "min_leaf"),
    "naive-bayes": ("ranges", "twice"),
}


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--model", choices=list(FAMILIES), help="the kind of model (logistic)")
    shared.add_number(parser, "updates", "more updates to make (0)")
    parser.add_argument(
        "--fit", action="store_const", const=True, help="find the best fit, in place of --updates"
    )
    for module in (curve_options, tree_options, naive_bayes_options, repair_options):
        module.declare(parser)


def updates(options: Namespace) -> int:
    return int(shared.numbers(options, "updates").get("updates", 0))


def applied(options: Namespace, experiment: Experiment) -> Experiment:
    """A saved experiment keeps its model, and whatever of it the options leave unsaid."""
    if options.fit:
        shared.refuse(options, ("updates",), "does not go with --fit")
    if experiment.data.predictions and options.model:
        raise InputError(experiment.model.why_no_updates)
    family = options.model or (
        "logistic" if experiment.data.predictions else experiment.model.family
    )
    for other, names in _OWN.items():
        if other != family:
            shared.refuse(options, names, f"goes with --model {other}")
    if options.model and (own := experiment.model_of(family)):
        experiment = experiment.with_model(own)
    trains = any(getattr(options, name) not in (None, "0") for name in _OWN.get(family, ()))
    experiment = repair_options.before_training(options, experiment, trains)
    if family == "tree":
        experiment = tree_options.use_model(options, experiment)
    elif family == "naive-bayes":
        experiment = naive_bayes_options.use_model(options, experiment)
    else:
        if options.model and not experiment.model_of(family):
            experiment = experiment.with_model(first_model(experiment.data))
        experiment = curve_options.trained(options, updates(options), experiment)
    return repair_options.after_training(options, experiment)
