"""The import dialog's first line: what to predict, and what for."""

from PySide6.QtWidgets import QWidget

from chancelab.importer.column_choices import with_counts
from chancelab.widgets.bar import Bar
from chancelab.widgets.controls import Choice, Labelled
from chancelab.widgets.layout import column
from chancelab.wording import phrases
from chancelab_core.importing.choices import labels
from chancelab_core.importing.choices.groups import why_not_groups
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.translation import tr, tr_in


class Question(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sheet, self.label = Choice(tr("Sheet")), Choice(tr("Label"))
        self.positive = Choice(tr("The value that counts as 1"))
        """One value; or several, where none at all is "anything but 0"; or None, to tick them."""
        self.purpose = Choice(tr("Purpose"), widest=340)
        self.group = Choice(tr("The column to compare groups by"), widest=150)
        self._group = Labelled(tr("Compare groups by"), self.group)
        self._sheet = Labelled(tr("Sheet"), self.sheet)
        self._guesses = [
            Labelled(tr_in("followed by the column to predict", "Predict"), self.label),
            Labelled(tr("where label 1 is"), self.positive),
            Labelled(tr("and"), self.purpose),
            self._group,
        ]
        self.setLayout(column(Bar(self._sheet, *self._guesses)))

    def show_source(self, source: Source | None) -> None:
        if source:
            self.sheet.offer({name: name for name in source.sheets})
            self.sheet.show_value(source.sheet)
            self.label.offer({name: name for name in source.names})
        self._sheet.setVisible(self.sheet.count() > 1)  # a sheet that fails must leave a way back
        for guess in self._guesses:
            guess.setVisible(source is not None)

    def show_plan(self, source: Source, plan: Plan) -> None:
        self.label.show_value(plan.label)
        self._show_positive(source, plan)
        numeric = [f.name for f in source.fields if f.name != plan.label and not f.column.levels]
        checks = {n: tr("check the probabilities in {n}", n=n) for n in numeric}
        self.purpose.offer({None: tr("train a model"), **checks})
        self.purpose.show_value(plan.probability)
        groups = {
            field.name: field.name
            for field in source.fields
            if field.name == plan.group or not why_not_groups(field, plan)
        }
        self.group.offer({"": tr("no column"), **groups})
        self.group.show_value(plan.group)
        self._group.setVisible(bool(groups))

    def _show_positive(self, source: Source, plan: Plan) -> None:
        label = source.field(plan.label)
        values = labels.label_values(source, plan.label, plan.probability is not None)
        options: dict[object, str] = dict(with_counts(values, plan).items())
        if plan.above_zero or labels.is_graded(label):
            options[()] = tr("anything but 0")
        if plan.also_positive:
            options[plan.positives] = phrases.short(labels.class_names(label, plan.positives)[1])
        if len(values) > 2:
            options[None] = tr("several values…")
        self.positive.offer(options)
        several = plan.above_zero or plan.also_positive
        self.positive.show_value(plan.positives if several else plan.positive or "")
