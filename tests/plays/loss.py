import math

from plays import Play, clicking, typing
from plays.sigmoid import dragging, drawing_line

PLAYS = {
    "penalty-surprise": Play(nearly=dragging("chart", (0.09, 2)), do=dragging("chart", (0.05, 3))),
    "other-label": Play(
        "-ln(0.1)", "0.105", "uses p itself", do=clicking("loss_label", "● routine")
    ),
    "sure-wrong": Play("twice-much", "ten-times", "adding 2.3", do=dragging("chart", (1.02, 4))),
    "loss-mean-penalty": Play(
        str(-math.log(0.9 * 0.95 * 0.95 * 0.02) / 4),
        "4.12",
        "the total",
        dragging("estimates", (0.98, -3), (0.88, -3)),
        dragging("estimates", (0.88, -3), (0.7, -3)),
    ),
    "knowing-nothing": Play("ln(2)", "0.5", "the probability", do=dragging("chart", (0.5, 1))),
    "beat-the-coin": Play(do=drawing_line((-1, -1.41), (1, 1.01))),
    "how-sure": Play(nearly=typing("hand_sure", "3"), do=typing("hand_sure", "2")),
}
