"""Random actions on the real window. After each, what is shown is what the model implies.

CHANCELAB_ACTIONS sets how many actions are made, and CHANCELAB_SEED which ones.
"""

import os
import random
from contextlib import suppress

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLineEdit, QSlider
from scipy.special import expit, log_expit

from chancelab.charts.chart import Chart
from chancelab.importer.dialog import ImportDialog
from chancelab.page import catalogue
from chancelab.widgets import dialogs
from chancelab.widgets.cells import Cell
from chancelab.widgets.grid import Grid
from chancelab.widgets.numbers import NumberField
from chancelab_core.course.classroom import assigning, enrolling
from chancelab_core.course.lessons import library
from chancelab_core.document.assignment import HIDEABLE
from chancelab_core.experiment.experiment import SETTINGS
from chancelab_core.support import translation
from chancelab_core.support.errors import InputError
from data_files import DATA
from driver import LEFT, type_into

ACTIONS = int(os.environ.get("CHANCELAB_ACTIONS", 500))
SEED = int(os.environ.get("CHANCELAB_SEED", 2027))
EXAM = DATA / "exam"
TYPED = ["0", "1", "0,3", "1/3", "2", "8", "12", "100", "999", "-1", "75%", "x", "", "1e-5", "yes"]


class User:
    def __init__(self, open_lab, folder, seed):
        self.random, self.open_lab, self.folder = random.Random(seed), open_lab, folder
        self.lab = open_lab()
        (folder / "predictions.csv").write_text("label,p\n1,1\n0,1\n0,0\n1,0.4\n0,0.4\n")
        self.tables = [
            folder / "predictions.csv",
            EXAM / "clean.csv",
            EXAM / "refuse-third-label.csv",
        ]

    def any_of(self, kind, within=None):
        found = [
            w
            for w in (within or self.lab.page).findChildren(kind)
            if w.isVisible() and w.isEnabled()
        ]
        return self.random.choice(found) if found else None

    def switch(self):
        self.lab.window.workspace.show_page(self.random.choice(list(catalogue.pages())))

    def train(self):
        self.lab.menu(self.random.choice(["One update", "100 updates", "100 updates", "Best fit"]))

    def cancel(self):
        self.lab.menu("Cancel")

    def undo(self):
        self.lab.menu(self.random.choice(["Undo", "Undo", "Redo"]))

    def press(self):
        button = self.any_of(QAbstractButton)
        if button and not (hasattr(button, "menu") and button.menu()):
            button.click()

    def type(self):
        if field := self.any_of(NumberField):
            type_into(field, self.random.choice(TYPED))

    def choose(self):
        if (box := self.any_of(QComboBox)) and box.count():
            self.lab.choose(box, box.itemText(self.random.randrange(box.count())))

    def slide(self):
        if slider := self.any_of(QSlider):
            slider.setValue(
                self.random.randint(0, 9 if slider.maximum() < 15 else slider.maximum())
            )

    def drag(self):
        if chart := self.any_of(Chart):
            spots = [
                chart.position(*(self.random.uniform(*span) for span in chart.spans)).toPoint()
                for _ in range(2)
            ]
            QTest.mousePress(chart, LEFT, pos=spots[0])
            QTest.mouseMove(chart, spots[1])
            QTest.mouseRelease(chart, LEFT, pos=spots[1])
            QTest.keyClick(chart, self.random.choice([Qt.Key.Key_Left, Qt.Key.Key_Up]))
            chart.name_at(*(self.random.uniform(*span) for span in chart.spans))

    def edit(self):
        if (grid := self.any_of(Grid)) and (model := grid.model()).rowCount():
            index = model.index(
                self.random.randrange(model.rowCount()), self.random.randrange(model.columnCount())
            )
            grid.setCurrentIndex(index)
            if index.isValid() and isinstance(cell := model.cell(index), Cell) and cell.editable:
                model.setData(index, self.random.choice(TYPED))

    def learn(self):
        panel = self.lab.window.workspace.panel
        if self.random.random() < 0.15:
            self.lab.menu("Lessons")
        elif (field := self.any_of(QLineEdit, panel)) and self.random.random() < 0.6:
            type_into(field, self.random.choice(TYPED))
        elif button := self.any_of(QAbstractButton, panel):
            button.click()

    def bring(self):
        if self.random.random() < 0.4:
            self.random.choice(self.lab.samples()).trigger()
        else:
            self.lab.window.files.open(self.random.choice(self.tables))

    def file(self):
        self.lab.menu(self.random.choice(["New", "Save", "Save as…", "Open…"]))

    def model(self):
        switch = self.lab.window.workspace.model_switch
        if switch.isVisible():
            self.lab.choose(switch, switch.itemText(self.random.randrange(switch.count())))

    def menu(self):
        every = self.lab.window.menuBar().findChildren(QAction)
        left_out = ("Quit", "Zoom", "Projector", "Instant", "Paste")
        action = self.random.choice(every)
        if action.isEnabled() and not any(
            word in action.text().replace("&", "") for word in left_out
        ):
            action.trigger()
        if translation.language().code != "en":  # the checks read English
            self.lab.settle().window.choose_language("en")

    def assign(self):
        data = self.lab.experiment.data
        sources = dict(self.random.sample(list(library.standard_sources().items()), 1))
        fixed, hidden = {"threshold": 0.4}, self.random.sample(list(HIDEABLE), 1)
        with suppress(InputError):
            made = assigning.make(data, sources, "Set", "", fixed, hidden)
            self.lab.bench.open(enrolling.enrol(made.assignment, "Ada"), None)

    def look(self):
        self.lab.window.prefer(
            guided=self.random.random() < 0.5,
            instant=True,
            colours=self.random.choice(["light"] * 3 + ["dark"]),
        )

    def close(self):
        if self.lab.window.close():
            self.lab.window.deleteLater()
            self.lab = self.open_lab()

    def act(self):
        weights = {
            "switch": 20,
            "train": 12,
            "cancel": 3,
            "undo": 8,
            "press": 16,
            "type": 12,
            "choose": 5,
            "slide": 5,
            "drag": 8,
            "edit": 5,
            "bring": 2,
            "learn": 5,
            "file": 3,
            "model": 3,
            "menu": 4,
            "assign": 0.5,
            "look": 0.7,
            "close": 0.3,
        }
        (name,) = self.random.choices(list(weights), list(weights.values()))
        getattr(self, name)()
        while dialog := QApplication.activeModalWidget():
            dialog.reject()
        if self.random.random() < 0.7:  # otherwise the next action meets the work still running
            self.lab.settle()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def expected(experiment):
    """The validation rows' labels, probabilities and loss, worked out afresh."""
    data = experiment.data
    y = data.validation.labels
    if experiment.model.why_no_updates:  # each other kind is checked against its own peer
        p = experiment.model.estimates(data, data.validation).p
        return y, p, experiment.model.estimates(data, data.validation).loss
    model, inputs = experiment.history.latest, []
    for feature, values in zip(data.features, data.validation.values.T, strict=True):
        scaled = [(values - feature.centre) / feature.scale]
        inputs += [values == level for level in feature.indicators] if feature.levels else scaled
    z = np.array(model.weights) @ np.array(inputs, dtype=float) + model.bias
    return y, np.minimum(expit(z), np.nextafter(1, 0)), -log_expit(np.where(y, z, -z)).mean()


def number(text):
    return float(text.replace(",", "").replace("−", "-").replace("infinite", "inf"))


def check(lab):
    experiment, key = lab.experiment, lab.window.workspace.key
    settings, examples = experiment.settings, experiment.examples
    assert lab.window.isWindowModified() == lab.bench.unsaved
    assert (
        experiment.model.why_no_updates
        or experiment.is_fitted
        or f"{experiment.history.updates:,} of 1,000" in lab.window.workspace.model_summary.text()
    )
    if lab.page.idle.text():
        return
    y, p, loss = expected(experiment)
    acted = p >= settings.threshold
    cost = (acted & ~y).sum() * settings.cost_fp + (~acted & y).sum() * settings.cost_fn
    if key == "decide" or (key == "train" and not experiment.data.flatters):
        assert number(lab.figure("validation_loss" if key == "train" else "loss")) == pytest.approx(
            loss, abs=6e-4
        )
    if key in ("decide", "sweep", "capacity"):
        assert number(lab.figure("cost")) == pytest.approx(cost, rel=1e-5, abs=1e-9)
    if key == "bins" and not examples.few_cases.five_cases:
        places = np.minimum(
            (p[:, None] >= np.arange(1, settings.bins + 1) / settings.bins).sum(axis=1),
            settings.bins - 1,
        )
        assert [number(row[1]) for row in lab.rows("table")] == np.bincount(
            places, minlength=settings.bins
        ).tolist()
    if key == "isotonic":
        assert number(lab.figure("brier")) == pytest.approx(((p - y) ** 2).mean(), abs=6e-5)
    if key == "calculator":
        assert number(lab.figure("z")) == pytest.approx(
            np.dot(examples.calculator.weights, examples.calculator.inputs)
            + examples.calculator.bias,
            rel=1e-4,
            abs=1e-9,
        )
    if key == "gini" and any(examples.bag.balls):
        shares = np.array(examples.bag.balls) / sum(examples.bag.balls)
        assert number(lab.figure("index").split()[-1]) == pytest.approx(
            1 - shares @ shares, abs=1e-3
        )
    for name, part in lab.page.parts.items():
        field = part.focusProxy()
        if name in vars(settings) and isinstance(field, NumberField):
            assert number(field.text() or "nan") == pytest.approx(
                np.nan
                if experiment.get(SETTINGS[name]) is None
                else experiment.get(SETTINGS[name]),
                nan_ok=True,
            )


def test_what_is_shown_always_follows_from_the_experiment(open_lab, tmp_path, monkeypatch):
    user, files = (
        User(open_lab, tmp_path, seed=SEED),
        [tmp_path / f"{name}.chancelab" for name in "ab"],
    )
    monkeypatch.setattr(
        dialogs, "ask", lambda parent, heading, text, *answers, **_: user.random.choice(answers)
    )
    for name in ("file_to_open", "file_to_write"):
        monkeypatch.setattr(dialogs, name, lambda *_: user.random.choice([None, *files]))
    monkeypatch.setattr(
        dialogs, "ask_for_text", lambda *_, **__: user.random.choice([None, "", "Ada"])
    )
    monkeypatch.setattr(ImportDialog, "exec", lambda dialog: dialog.accept_button.isEnabled())
    monkeypatch.setattr(QDialog, "exec", lambda dialog: 0)
    for _ in range(ACTIONS):
        user.act()
        check(user.lab)
