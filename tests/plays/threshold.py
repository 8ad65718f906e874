import numpy as np

from plays import Play, clicking, estimates, in_turn, ratio, typing

HUNDREDTHS = np.arange(101) / 100


def most_level(p, y):
    return min(HUNDREDTHS, key=lambda at: abs((p >= at).sum() - y.sum()))


def costs(p, y):
    return np.array([(~y & (p >= at)).sum() + 2 * (y & (p < at)).sum() for at in HUNDREDTHS])


def cheapest(p, y):
    return HUNDREDTHS[costs(p, y).argmin()]


def next_cheapest(p, y):
    each = costs(p, y)
    return HUNDREDTHS[np.where(each > each.min(), each, np.inf).argmin()]


def dragging_to(place):
    return lambda lab: lab.drag("chart", (0.9, 0.5), (place(*estimates(lab)), 0.5))


def counted(formula):
    def answer(lab):
        p, y = estimates(lab)
        return formula(p >= lab.experiment.settings.threshold, y)

    return answer


PLAYS = {
    "four-boxes": Play(do=dragging_to(most_level)),
    "alarm-worth": Play(
        counted(lambda acted, y: ratio(y[acted].sum(), acted.sum())),
        "0.01",
        do=typing("threshold", "1"),
    ),
    "share-found": Play(counted(lambda acted, y: ratio(y[acted].sum(), y.sum())), "0.99"),
    "useless-rule": Play(nearly=typing("threshold", "0.4"), do=typing("threshold", "0.9")),
    "cheapest": Play(
        nearly=dragging_to(next_cheapest),
        do=in_turn(dragging_to(cheapest), *[clicking("new_week")] * 3),
    ),
    "break-even-point": Play(
        "1/5",
        "0.25",
        "acting costs 0.75",
        typing("cost_fn", "8"),
        typing("cost_fn", "9"),
        on_show="0.2 is a tick of the axis.",
    ),
    "your-own-words": Play(),
}
