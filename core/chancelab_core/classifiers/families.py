"""The model that each family of classifier gives at its defaults."""

from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.model import FAMILIES
from chancelab_core.classifiers.naive_bayes_model import NaiveBayesModel
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.data.dataset import Data
from chancelab_core.support.cache import remembered
from chancelab_core.support.progress import Progress, unwatched


@remembered(len(FAMILIES))
def default_model(data: Data, family: str, progress: Progress = unwatched) -> AnyModel:
    if family == "tree":
        return TreeModel.grown(data, progress=progress)
    if family == "naive-bayes":
        return NaiveBayesModel.counted(data, progress=progress)
    return LogisticModel.best(data, progress)
