"""What the Naive Bayes page counts: the learner's model on the training rows, or else a table."""

from dataclasses import dataclass, replace

from chancelab_core.classifiers.naive_bayes_model import FAMILY, NaiveBayesModel
from chancelab_core.counting import naive_bayes
from chancelab_core.counting.naive_bayes import Tallies, Verdict
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.progress import Progress, unwatched


@dataclass(frozen=True)
class Recipe:
    """How the clues are counted."""

    ranges: int
    twice: str | None = None
    smooth: bool = True

    def model(self, data: Data, progress: Progress = unwatched) -> NaiveBayesModel:
        """A model is always smoothed, and passes over a clue that the rows do not have."""
        places = {feature.name: place for place, feature in enumerate(data.features)}
        return NaiveBayesModel.counted(data, progress, self.ranges, places.get(self.twice or ""))


def counts_training_rows(experiment: Experiment) -> bool:
    """Those alone, so that the counts can be a model's."""
    data = experiment.data
    uses_rows = experiment.examples.clues.use_rows and not data.predictions
    return uses_rows and (data.flatters or not results.counts_every_row(experiment))


def on_training_rows(experiment: Experiment) -> Experiment:
    if counts_training_rows(experiment):
        return experiment
    example = experiment.examples.clues
    example = example if example.use_rows else example.using_rows(True)
    return experiment.with_group(example).set(
        TableExample.training_only.to(experiment.data.is_open)
    )


def own_model(experiment: Experiment) -> NaiveBayesModel | None:
    """The learner's, in use or parked, as it was before any repair."""
    model = experiment.model_of(FAMILY)
    return model.unrepaired if model and isinstance(model.unrepaired, NaiveBayesModel) else None


def shown_model(experiment: Experiment) -> NaiveBayesModel | None:
    return own_model(experiment) if counts_training_rows(experiment) else None


def recipe_of(model: NaiveBayesModel, data: Data) -> Recipe:
    return Recipe(model.ranges, None if model.twice is None else data.features[model.twice].name)


def recipe(experiment: Experiment) -> Recipe:
    if model := shown_model(experiment):
        return recipe_of(model, experiment.data)
    example = experiment.examples.clues
    return Recipe(example.ranges, example.twice, example.smooth)


def with_table_recipe(experiment: Experiment, new: Recipe) -> Experiment:
    return experiment.with_group(
        replace(experiment.examples.clues, ranges=new.ranges, twice=new.twice)
    )


def tallies(experiment: Experiment, progress: Progress = unwatched) -> Tallies:
    if model := shown_model(experiment):
        return model.tallies(experiment.data)
    table, label = results.labelled_table(experiment)
    return naive_bayes.tally(table, label, progress, experiment.examples.clues.ranges)


def verdict(experiment: Experiment, counted: Tallies | None = None) -> Verdict:
    """On the new case. Give the tallies if they are at hand."""
    how, given = recipe(experiment), experiment.examples.clues.given
    return (counted or tallies(experiment)).verdict(given, how.smooth, how.twice)


def of_validation_row(model: NaiveBayesModel, data: Data, row: int) -> dict[str, str]:
    """The row as a new case. A value that training never saw is left unknown."""
    given = {}
    cells = data.validation.values[row : row + 1].T
    for clue, tally, cell in zip(model.clues, model.tallies(data).columns, cells, strict=True):
        if (place := int(clue.grouping.places(cell)[0])) < len(tally.values):
            given[tally.name] = tally.values[place]
    return given
