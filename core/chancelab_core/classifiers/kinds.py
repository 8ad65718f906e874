"""Every kind of model that a saved file can hold."""

from chancelab_core.classifiers.imported_model import ImportedModel
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.repaired_model import RepairedModel
from chancelab_core.classifiers.unrepaired_kinds import UnrepairedModel
from chancelab_core.data.dataset import Data
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

AnyModel = UnrepairedModel | RepairedModel


def first_model(data: Data) -> AnyModel:
    """The model with which an experiment on this data begins."""
    return ImportedModel() if data.predictions else LogisticModel.untrained(data)


def check_reads(model: AnyModel, data: Data) -> None:
    if not model.reads(data):
        raise InputError(tr("The model does not fit the features of these rows."))
