import math

from plays import Play, clicking, in_turn, typing
from plays.sigmoid import dragging, drawing_line


def betting(*bets):
    turn = clicking("turn_over")
    return in_turn(*(act for bet in bets for act in (dragging("bets", (bet, 0)), turn)))


def winning(lab):
    if lab.experiment.examples.games.bets:
        lab.click("turn_over")
    betting(0.9, 0.1, 0.9, 0.8, 0.5)(lab)


PLAYS = {
    "place-your-bets": Play(nearly=betting(0.9, 0.1, 0.9, 0.99, 0.3), do=winning),
    "penalty-surprise": Play(nearly=dragging("chart", (0.09, 2)), do=dragging("chart", (0.05, 3))),
    "other-label": Play(
        "-ln(0.1)", "0.105", "uses p itself", do=clicking("loss_label", "● routine")
    ),
    "loss-mean-penalty": Play(
        str(-math.log(0.9 * 0.95 * 0.95 * 0.02) / 4),
        "4.12",
        "the total",
        dragging("estimates", (0.98, -3), (0.88, -3)),
        dragging("estimates", (0.88, -3), (0.7, -3)),
    ),
    "beat-the-coin": Play(do=drawing_line((-1, -1.41), (1, 1.01))),
    "how-sure": Play(nearly=typing("hand_sure", "3"), do=typing("hand_sure", "2")),
}
