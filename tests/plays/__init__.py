"""How each of the lab's own lessons is played: a module for each, with a `Play` for each step."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression


@dataclass
class Play:
    right: str | Callable = ""
    """A number as typed, a choice's id, or a function of the lab. Never from the lab's own key."""
    wrong: str = ""
    says: str = ""
    """Words from the feedback on the wrong answer."""
    nearly: Callable | None = None
    """An action that just misses the goal, and so earns a nudge."""
    do: Callable | None = None
    on_show: str = ""
    """Why the answer may be read on the screen before it is given, if it may."""


def estimates(lab, updates=100, rate=0.1):
    """p and y of the validation rows after so many updates, by plain numpy."""
    data = lab.experiment.data
    x, y = data.training_cases.x, data.training.labels
    w = np.zeros(len(x))
    if lab.experiment.is_fitted:  # as a teacher's table is, in some lessons
        fit = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10, fit_intercept=False)
        w, updates = fit.fit(x.T, y).coef_[0], 0
    for _ in range(updates):
        w = w - rate * x @ (1 / (1 + np.exp(-w @ x)) - y) / len(y)
    return 1 / (1 + np.exp(-w @ data.validation_cases.x)), data.validation.labels


def measured(formula, **training):
    return lambda lab: str(formula(*estimates(lab, **training)))


def ratio(top, bottom):
    return f"{top}/{bottom}" if bottom else "undefined"


def typing(name, text):
    return lambda lab: lab.type(name, text(lab) if callable(text) else text)


def clicking(name, text=None):
    return lambda lab: lab.click(name, text)


def in_cell(*where):
    return lambda lab: lab.type_in_cell(*where)


def in_turn(*actions):
    return lambda lab: [(action(lab), lab.settle()) for action in actions]


def cancelling(lab):
    lab.paces.wait = True
    lab.click("batch")
    lab.paces.wait = False
    lab.click("cancel")


def opening(lab):
    lab.script.answers.append("Open the seal")
    lab.click("seal")
