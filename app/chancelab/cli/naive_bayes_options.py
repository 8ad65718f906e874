"""The options of `run --model naive-bayes`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from chancelab.cli import options as shared
from chancelab_core.classifiers.naive_bayes_model import DEFAULT_RANGES, FAMILY
from chancelab_core.counting.ranges import RANGES
from chancelab_core.data.table import fold, place_of
from chancelab_core.experiment import clues
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError


def declare(parser: ArgumentParser) -> None:
    shared.add_number(
        parser, "ranges", f"how many ranges naive Bayes cuts a number into ({DEFAULT_RANGES})"
    )
    parser.add_argument("--twice", metavar="COL", help="naive Bayes counts this clue twice (none)")


def use_model(options: Namespace, experiment: Experiment) -> Experiment:
    """With naive Bayes in use. What the options leave unsaid stays as a saved model has it."""
    data, saved = experiment.data, clues.own_model(experiment)
    if options.ranges is None and options.twice is None and (own := experiment.model_of(FAMILY)):
        return experiment.with_model(own)
    recipe = clues.recipe_of(saved, data) if saved else clues.Recipe(DEFAULT_RANGES)
    if options.ranges is not None:
        recipe = replace(recipe, ranges=int(RANGES.number(options.ranges)))
    if options.twice is not None:
        recipe = replace(recipe, twice=_clue(options.twice, [one.name for one in data.features]))
    return experiment.with_model(recipe.model(data))


def _clue(name: str, names: list[str]) -> str | None:
    if (place := place_of(name, names)) is not None:
        return names[place]
    if fold(name) == "none":
        return None
    raise InputError(f"--twice: “{name}” is not a feature. The features are: {', '.join(names)}.")
