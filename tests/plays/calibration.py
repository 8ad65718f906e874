import numpy as np

from plays import Play, clicking, estimates, in_turn, typing


def expected_in_top_bin(lab):
    p, _ = estimates(lab)
    places = np.minimum(p * 5 // 1, 4)
    top = p[places == places.max()]
    return str(round(len(top) * round(top.mean(), 2)))


PLAYS = {
    "count-five": Play("3/5", "0.8", "what the model said"),
    "onto-the-line": Play(do=lambda lab: lab.drag("cases", (-1, 0))),
    "how-often": Play("four", "twenty", "dark piles", do=in_turn(*[clicking("deal_many")] * 3)),
    "your-bins": Play(expected_in_top_bin, "999", do=in_turn(clicking("drop"), clicking("gather"))),
    "spot-the-fault": Play("extreme", "high", "on the left"),
    "make-it-honest": Play(nearly=typing("confidence", "0.4"), do=typing("confidence", "0.3")),
    "how-many-bins": Play(),
}
