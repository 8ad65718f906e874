"""How the table's text is read. These choices are folded away until they are wanted."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chancelab.importer.offers import missing_codes
from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.controls import Choice, Labelled
from chancelab.widgets.layout import column
from chancelab.widgets.numbers import Field, NumberField
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.origin import Origin
from chancelab_core.support.limits import FIRST_LINE
from chancelab_core.support.translation import tr


class Reading(QWidget):
    chosen = Signal(str, object)
    """A field of `Origin`, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        marks = {None: tr("guess"), ".": tr("point"), ",": tr("comma")}
        self.decimal = Choice(tr("Decimal mark"), marks)
        self.encoding, self.missing = Field(tr("Encoding")), Field(tr("Missing codes"))
        self.encoding.setFixedWidth(theme.px(100))
        self.missing.setFixedWidth(theme.px(130))
        self.missing.setToolTip(tr("The cells that mean “not known”, with commas between them."))
        self.first_line = NumberField(FIRST_LINE, empty=tr("guess"))
        self._encoding = Labelled(tr("Encoding"), self.encoding)
        controls = (
            Labelled(tr("Missing codes"), self.missing),
            Labelled(tr("Data starts on line"), self.first_line),
            Labelled(tr("Decimal mark"), self.decimal),
        )
        self.setLayout(column(Bar(*controls, self._encoding)))
        self.decimal.chosen.connect(lambda mark: self.chosen.emit("decimal", mark))
        self.first_line.entered.connect(lambda line: self.chosen.emit("first_line", line))
        self.encoding.editingFinished.connect(
            lambda: self.chosen.emit("encoding", self.encoding.text().strip() or None)
        )
        self.missing.editingFinished.connect(self._finish_missing)

    def show_origin(self, origin: Origin, source: Source | None) -> None:
        self.decimal.show_value(origin.decimal)
        self.first_line.show_value(origin.first_line)
        self._encoding.setVisible(
            not isinstance(origin.content, str) and not (source and source.sheets)
        )
        if source:
            self.encoding.setPlaceholderText(origin.encoding or source.encoding or "")
        if not self.missing.isModified():
            found = missing_codes(source) if source else ()
            self.missing.setText(", ".join(found if origin.missing is None else origin.missing))
            self.missing.setPlaceholderText(tr("empty cells only"))

    def _finish_missing(self) -> None:
        if self.missing.isModified():
            self.missing.setModified(False)
            codes = filter(None, map(str.strip, self.missing.text().split(",")))
            self.chosen.emit("missing", tuple(codes))
