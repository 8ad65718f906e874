"""The strip that shows an alert about saving, until it is dismissed or its cause has gone."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QFrame

from chancelab.state.save_alert import SaveAlert
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import row
from chancelab.widgets.text import Text, announce, set_role
from chancelab_core.support.translation import tr


class SaveBanner(QFrame):
    def __init__(self, alert: SaveAlert) -> None:
        super().__init__()
        self._alert = alert
        self.message = Text()
        self.choose = Button(tr("Choose a place…"), alert.place_wanted.emit, "primary")
        self.dismiss = Button(tr("Dismiss"), alert.dismiss, "link")
        self.setLayout(row((self.message, 1), self.choose, self.dismiss))
        self.setContentsMargins(14, 4, 14, 4)
        set_role(self, "warning")
        self.hide()
        alert.changed.connect(self.refresh)

    @Slot()
    def refresh(self) -> None:
        alert = self._alert
        self.message.setText(alert.text)
        set_role(self, "notice" if alert.calm else "warning")
        self.choose.setVisible(alert.needs_place)
        self.setVisible(bool(alert.text))
        if alert.text:
            announce(self, alert.text)
