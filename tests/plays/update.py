from plays import Play, clicking, in_turn, typing


def sabotage(lab):
    rows = lab.experiment.data.training
    lab.drag("surface", rows.values[rows.labels][0], (0, 0), (-2.4, 2.4))


def rolling(*balls):
    def roll(lab):
        for place, value in enumerate(balls):
            lab.drag("hills", (0, 1 - 2.5 * place), (value, 1 - 2.5 * place))

    return roll


def updating(lab):
    for _ in range(20):
        lab.click("update")
        lab.settle()


PLAYS = {
    "be-the-trainer": Play(nearly=typing("step_w2", "-1.5"), do=typing("step_w2", "-2.2")),
    "error": Play(
        "0.5 - 1",
        "0.5",
        "order matters",
        nearly=typing("step_w2", "1.5"),
        do=typing("step_w2", "2.2"),
    ),
    "hills": Play(nearly=rolling(0.6), do=rolling(0.6, -0.3, 0.3)),
    "blame": Play(
        "-0.5 * 3", "1.5", "negative", nearly=typing("step_x1", "0.5"), do=typing("step_x1", "-1")
    ),
    "step-back": Play(
        "0 - 0.3 * 0.5",
        "0.15",
        "Subtract",
        nearly=clicking("take_step"),
        do=in_turn(*[clicking("take_step")] * 5),
    ),
    "sabotage": Play(do=sabotage),
    "tug-of-war": Play(
        "balance",
        "no-errors",
        "always pull",
        nearly=in_turn(*[clicking("update")] * 2),
        do=updating,
    ),
}
