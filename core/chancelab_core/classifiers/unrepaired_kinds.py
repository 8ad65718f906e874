"""The kinds of model that stand on their own. A repair can wrap any of them."""

from chancelab_core.classifiers.imported_model import ImportedModel
from chancelab_core.classifiers.logistic_model import LogisticModel

UnrepairedModel = LogisticModel | ImportedModel
