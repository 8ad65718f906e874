import numpy as np

from plays import Play, clicking, opening, typing


def use_a_curve(lab):
    lab.part("table").selectRow(1)
    lab.settle().click("use")


def threshold_acting_on(count):
    def threshold(lab):
        data = lab.experiment.data
        p = np.sort(lab.experiment.model.estimates(data, data.validation).p)
        return f"{(p[-count] + p[-count - 1]) / 2:.9f}"

    return typing("threshold", threshold)


PLAYS = {
    "brief": Play(),
    "choose-model": Play(do=use_a_curve),
    "in-theory": Play("1/(1+5)", "0.2", "the sum of both"),
    "calm-year": Play("more", "fewer", "which requests"),
    "choose-rule": Play(nearly=typing("threshold", "0.99"), do=threshold_acting_on(150)),
    "one-honest-test": Play("final", "lower", "good luck", do=opening),
    "next-year": Play(do=clicking("toss")),
    "debrief": Play(),
}
