import numpy as np

from plays import Play, opening, typing


def use_a_curve(lab):
    lab.go("curves")
    lab.type("degree", "2")
    lab.settle().go("compare")


def threshold_acting_on(count):
    def threshold(lab):
        data = lab.experiment.data
        p = np.sort(lab.experiment.model.estimates(data, data.validation).p)
        return f"{(p[-count] + p[-count - 1]) / 2:.9f}"

    return typing("threshold", threshold)


PLAYS = {
    "brief": Play(),
    "try-a-curve": Play(),
    "choose-model": Play(do=use_a_curve),
    "in-theory": Play("1/(1+5)", "0.2", "the sum of both"),
    "choose-rule": Play(nearly=threshold_acting_on(165), do=threshold_acting_on(150)),
    "next-year": Play(),
    "one-honest-test": Play(do=opening),
    "debrief": Play(),
    "who-pays": Play(),
}
