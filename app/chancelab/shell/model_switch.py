"""The list in the header that names the model in use, and switches to another family's."""

from PySide6.QtCore import Slot

from chancelab.state.workbench import Workbench
from chancelab.widgets.controls import Choice
from chancelab_core.classifiers.families import default_model
from chancelab_core.classifiers.model import FAMILIES
from chancelab_core.support.translation import tr


class ModelSwitch(Choice):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(tr("The model in use"), {key: name() for key, name in FAMILIES.items()})
        self._bench = bench
        self.setToolTip(tr("The model that Calibration, Threshold and the report judge"))
        self.chosen.connect(self._switch)
        bench.changed.connect(self.refresh)

    @Slot()
    def refresh(self) -> None:
        """Most lessons keep to logistic regression, and imported probabilities have no other model."""
        document, rules = self._bench.document, self._bench.rules
        self.show_value(document.experiment.model.family)
        self.setVisible(
            not (document.experiment.data.predictions or (rules and "fit" in rules.locks))
        )

    @Slot(object)
    def _switch(self, family: str) -> None:
        bench = self._bench
        if model := bench.experiment.model_of(family):
            bench.edit(lambda experiment: experiment.with_model(model))
        else:
            data = bench.experiment.data
            bench.make_model(lambda progress: default_model(data, family, progress=progress))
        if not bench.job:
            self.refresh()
