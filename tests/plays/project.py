import numpy as np

from plays import Play, clicking, opening, typing


def use_a_curve(lab):
    lab.part("table").selectRow(1)
    lab.settle().click("use")


def cheapest(lab):
    data = lab.experiment.data
    p, y = lab.experiment.model.estimates(data, data.validation).p, data.validation.labels
    costs = [(~y & (p >= n / 100)).sum() + 5 * (y & (p < n / 100)).sum() for n in range(101)]
    return f"{np.argmin(costs) / 100}"


def threshold_acting_on(count):
    def threshold(lab):
        data = lab.experiment.data
        p = np.sort(lab.experiment.model.estimates(data, data.validation).p)
        return f"{(p[-count] + p[-count - 1]) / 2:.9f}"

    return typing("threshold", threshold)


PLAYS = {
    "brief": Play(do=typing("threshold", cheapest)),
    "choose-model": Play(do=use_a_curve),
    "in-theory": Play("1/(1+5)", "0.2", "the sum of both", do=typing("threshold", "0.17")),
    "brief-years": Play("more", "fewer", "which requests"),
    "brief-team": Play(nearly=typing("threshold", "0.99"), do=threshold_acting_on(150)),
    "choose-rule": Play(),
    "one-honest-test": Play("final", "lower", "good luck", do=opening),
    "next-year": Play(do=clicking("toss")),
    "debrief": Play(),
}
