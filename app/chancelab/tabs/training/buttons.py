"""The buttons that train, for every page that has them."""

from PySide6.QtWidgets import QLineEdit, QWidget

from chancelab.page.base import Page
from chancelab.widgets.controls import Button
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.models.training import BATCH
from chancelab_core.support.translation import tr


def batch_button(page: Page) -> QWidget:
    return _training_button(
        page, "batch", tr("{batch} updates", batch=BATCH), BATCH, "F6", "primary"
    )


def update_button(page: Page) -> QWidget:
    return _training_button(page, "update", tr("One update"), 1, "F5", "")


def _training_button(page: Page, name: str, text: str, count: int, key: str, role: str) -> QWidget:
    button = page.button(name, text, lambda: page.bench.train(count), role)
    button.hint = tr("Also {key}, from any tab", key=key)
    had_focus = False

    def show(_: Experiment) -> None:
        """A batch disables the button. The keyboard gets it back afterwards, to press again."""
        nonlocal had_focus
        reason = page.bench.why_not_train
        if reason and button.hasFocus():
            had_focus = True
            button.clearFocus()  # or the next button would take it, and claim it afterwards
        button.disable_because(reason)
        if had_focus and not reason:
            had_focus = False
            if not isinstance(field := page.focusWidget(), QLineEdit) or not field.isModified():
                button.setFocus()

    page.bind(show)
    return button


def fit_button(page: Page, role: str = "") -> Button:
    button = page.button("fit", tr("Best fit"), page.bench.fit, role)
    button.hint = tr("Go straight to the weights with the lowest training loss. Also F7.")
    page.bind(lambda _: button.disable_because(page.bench.why_not_fit))
    return button


def cancel_button(page: Page) -> QWidget:
    button = page.button("cancel", tr("Cancel"), page.bench.cancel)
    button.hint = tr("Also Esc, from any tab")
    page.bind(
        lambda _: button.disable_because("" if page.bench.job else tr("No batch is running."))
    )
    return button


def reset_button(page: Page) -> QWidget:
    button = page.button("reset", tr("Reset"), lambda: page.bench.edit(Experiment.reset))
    button.hint = tr("Back to the zero model. The rows, threshold and costs stay.")
    page.bind(
        lambda e: button.disable_because(
            tr("The model is at zero already.") if e.model.is_untrained else ""
        )
    )
    return button
