"""The kinds of model that stand on their own. A repair can wrap any of them."""

from chancelab_core.classifiers.curved_model import CurvedModel
from chancelab_core.classifiers.imported_model import ImportedModel
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.naive_bayes_model import NaiveBayesModel
from chancelab_core.classifiers.tree_model import TreeModel

UnrepairedModel = LogisticModel | CurvedModel | ImportedModel | TreeModel | NaiveBayesModel
