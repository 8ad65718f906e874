"""`chancelab --self-test`: drive the real window, and compare what it shows with known values."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QAbstractButton, QApplication

import chancelab_resources
from chancelab.importer.dialog import ImportDialog
from chancelab.page import catalogue
from chancelab.report.output import report_file
from chancelab.shell import application, language
from chancelab.state import garbage
from chancelab.style import theme
from chancelab.widgets.cards import Figure
from chancelab.widgets.numbers import NumberField
from chancelab_core.support import atomic_write, translation
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

# The losses after 100 updates on the first experiment, as scikit-learn's gradient gives them.
_TRAINED = {"training_loss": "0.388", "validation_loss": "0.416"}
_WORKED = (
    ("calculator", "p", "0.731"),
    ("loss", "penalty", "0.223"),
    ("train", "training_loss", "0.693"),
    ("decide", "recall", "1.000"),
    ("bayes", "prior", "3/5"),
    ("naive", "posterior", "1/2 = 0.500"),
    ("gini", "index", "8/25 = 0.320"),
    ("splits", "score", "3/8 = 0.375"),
)


class Trial:
    """The window, with ways to use it and a count of what was right and wrong."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.window = application.new_window()
        self.window.resize(1366, 740)
        self.window.show()
        self.bench = self.window.bench
        self.passed, self.failed = 0, 0

    def expect(self, what: str, shown: object, wanted: object) -> None:
        if shown == wanted:
            self.passed += 1
        else:
            self.fail(f"{what}: shows {shown!r}, not {wanted!r}")

    def fail(self, message: str) -> None:
        self.failed += 1
        print(f"FAILED {message}", file=sys.stderr)

    def wait(self, until: Callable[[], object] = lambda: True) -> None:
        deadline = time.monotonic() + 30
        while True:
            loop = QEventLoop()
            QTimer.singleShot(5, loop, loop.quit)
            loop.exec()
            if until():
                return
            if time.monotonic() > deadline:
                raise TimeoutError("the window did not finish its work")

    def part(self, page: str, name: str) -> Any:
        self.window.workspace.show_page(page)
        return self.window.workspace.page.parts[name]

    def figure(self, page: str, name: str) -> str:
        figure: Figure = self.part(page, name)
        return figure.value.text().replace(translation.language().decimal, ".")

    def press(self, page: str, name: str) -> None:
        button: QAbstractButton = self.part(page, name)
        button.click()

    def type(self, page: str, name: str, text: str) -> None:
        field: NumberField = self.part(page, name).findChild(NumberField)
        field.selectAll()
        field.insert(text)
        field.editingFinished.emit()

    def visit_every_page(self, screenshots: Path | None) -> None:
        workspace = self.window.workspace
        for number, key in enumerate(catalogue.pages(), 1):
            workspace.show_page(key)
            self.wait(lambda: not workspace.page.busy)
            self.wait()  # bars that wrap need one more turn to find their height
            picture = self.window.grab()
            self.expect(f"page {key}", workspace.page.isVisible(), True)
            if screenshots:
                saved = picture.save(str(screenshots / f"{number:02}-{key}.png"))
                self.expect(f"screenshot of {key}", saved, True)


def _untrained(trial: Trial) -> None:
    trial.expect("the font", QFontInfo(theme.font()).family().startswith("Inter"), True)
    if translation.language() is not translation.ENGLISH:
        trial.expect("the lab’s translation", tr("&File") != "&File", True)
        trial.expect(
            "Qt’s translation", QApplication.translate("QPlatformTheme", "Cancel") != "Cancel", True
        )
    for page, name, wanted in _WORKED:
        trial.expect(f"{page}, {name}", trial.figure(page, name), wanted)
    trial.visit_every_page(None)


def _batch_and_cancel(trial: Trial) -> None:
    bench = trial.bench
    bench.pace = 0.2
    trial.press("train", "batch")
    trial.wait(lambda: not bench.job)
    bench.pace = 60
    trial.press("train", "batch")
    trial.wait(lambda: bench.provisional)
    trial.press("train", "cancel")
    trial.wait()
    trial.expect(
        "updates after a cancel",
        trial.part("train", "count").text(),
        tr("{done} of {all}", done=100, all=grouped(1_000)),
    )
    for name, wanted in _TRAINED.items():
        trial.expect(name, trial.figure("train", name), wanted)
    trial.type("decide", "threshold", "1/4")
    trial.expect("cost at 0.25", trial.figure("decide", "cost"), "19")
    trial.expect("loss at 0.25", trial.figure("decide", "loss"), _TRAINED["validation_loss"])


def _save_and_reopen(trial: Trial) -> None:
    path, files = trial.folder / "self-test año.chancelab", trial.window.files
    trial.expect("saving", files.save_to(path), True)
    files.new()
    trial.expect("a new experiment", trial.figure("train", "training_loss"), "0.693")
    files.open(path)
    trial.expect(
        "the reopened loss", trial.figure("train", "training_loss"), _TRAINED["training_loss"]
    )
    trial.expect("the reopened cost", trial.figure("decide", "cost"), "19")


def _report(trial: Trial) -> None:
    for name, sign in (("report.html", b"image/svg+xml"), ("report.pdf", b"%PDF")):
        report_file.write(trial.bench.document, trial.folder / name)
        trial.expect(name, sign in (trial.folder / name).read_bytes(), True)


def _import(trial: Trial) -> None:
    """The same twenty rows as a workbook, and as a spreadsheet in Spain would save them."""
    text, before = trial.folder / "table.csv", trial.bench.experiment
    lines = (f"{i * 7 % 11},5;{'yes' if i % 2 else 'no'}" for i in range(20))
    text.write_text("\n".join(["año;passed", *lines]), encoding="cp1252")

    def press_import() -> None:
        if isinstance(dialog := QApplication.activeModalWidget(), ImportDialog):
            dialog.done(dialog.accept_button.isEnabled())

    user, models = QTimer(interval=20), []
    user.timeout.connect(press_import)
    user.start()
    for path in (chancelab_resources.path("self-test.xlsx"), text):
        trial.window.files.open(path)
        trial.press("train", "update")
        trial.wait(lambda: not trial.bench.job)
        models.append(trial.figure("train", "model"))
        trial.expect(f"the feature of {path.name}", "año" in models[-1], True)
        trial.bench.edit(lambda _: before)
    user.stop()
    trial.expect("the model from text", models[1], models[0])


def self_test(screenshots: Path | None, code: str = "en") -> int:
    if screenshots:
        try:
            screenshots.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise atomic_write.explain("create", screenshots, error) from None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["CHANCELAB_HOME"] = folder  # the user's own settings play no part
        garbage.collect_on_this_thread(application.headless())
        language.use(code)
        trial = Trial(Path(folder))
        sys.excepthook = lambda kind, error, _: trial.fail(f"{kind.__name__}: {error}")
        try:
            _untrained(trial)
            _batch_and_cancel(trial)
            _save_and_reopen(trial)
            _report(trial)
            _import(trial)
            trial.window.workspace.message_bar.hide()
            trial.visit_every_page(screenshots)
        except Exception as error:
            trial.fail(f"{type(error).__name__}: {error}")
        finally:
            trial.window.shut_down()
            sys.excepthook = sys.__excepthook__
    print(f"Self-test: {trial.passed} checks passed, {trial.failed} failed.")
    return 1 if trial.failed else 0
