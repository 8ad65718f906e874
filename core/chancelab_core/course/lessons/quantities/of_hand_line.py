"""The figures of the line made by hand."""

from collections.abc import Callable

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment.by_hand import Attempt, attempt, why_no_line


def _hand(meaning: str, of: Callable[[Attempt], Value], scaled: bool = False) -> Quantity:
    return Quantity(meaning, lambda e: None if why_no_line(e) else of(attempt(e)), scaled=scaled)


QUANTITIES = {
    "hand_loss": _hand("the training loss of the line made by hand", lambda a: a.loss),
    "hand_wrong": _hand("the rows on the wrong side of that line", lambda a: a.wrong_count),
    "hand_coin_loss": _hand("the loss of a coin", lambda a: a.coin_loss),
    "hand_steps": _hand("the steps downhill that led to the line", lambda a: a.steps),
    "hand_first_loss": _hand("the loss before the first of those steps", lambda a: a.trail[0][-1]),
    "hand_sure": _hand("how sure the line is: the length of its weights", lambda a: a.sureness),
    "hand_rate": _hand("the learning rate of its steps", lambda a: a.example.hand_rate),
    "hand_w1": _hand("its first weight", lambda a: a.line.weights[0], scaled=True),
    "hand_w2": _hand("its second weight", lambda a: (*a.line.weights, None)[1], scaled=True),
    "hand_b": _hand("its bias", lambda a: a.line.bias, scaled=True),
}
