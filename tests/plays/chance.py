import numpy as np

from plays import Play, clicking, estimates, in_turn, measured, typing

TEN_DAYS = in_turn(*[clicking("another_day")] * 9)


def dragging_to(place):
    return lambda lab: lab.drag("chart", (0.5, 0.5), (place(*estimates(lab)), 0.5))


def guessing(off):
    def guess(lab):
        days = lab.experiment.examples.draws.days(lab.experiment.data.seed)
        return f"{np.average(range(101), weights=days.tally) / 100 + off:.2f}"

    return typing("draws_guess", guess)


def acting_on(count):
    return typing("threshold", measured(lambda p, y: f"{np.sort(p)[-count - 1 :][:2].mean():.9f}"))


PLAYS = {
    "not-a-promise": Play("tenth", "nearly-all", "your own days", do=clicking("hundred_days")),
    "expected-count": Play(
        "500*0.3", "30", "for one day", do=in_turn(*[clicking("another_day")] * 4)
    ),
    "hidden-chance": Play(
        nearly=in_turn(TEN_DAYS, guessing(0.04)),
        do=in_turn(TEN_DAYS, guessing(0)),
    ),
    "from-chance-action": Play(
        "stay-where", "slide-left", "never hears", do=dragging_to(lambda p, y: p[y].min() - 0.01)
    ),
    "two-ways-wrong": Play(
        measured(lambda p, y: f"{((p >= 0.5) & ~y).sum()} + 5*{((p < 0.5) & y).sum()}"), "999"
    ),
    "small-team": Play(nearly=acting_on(18), do=acting_on(15)),
    "your-own-words": Play(),
}
