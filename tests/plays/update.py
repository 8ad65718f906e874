from plays import Play, clicking, in_turn, typing


def sabotage(lab):
    rows = lab.experiment.data.training
    lab.drag("surface", rows.values[rows.labels][0], (0, 0), (-2.4, 2.4))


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
    "blame": Play(
        "-0.5 * 3", "1.5", "negative", nearly=typing("step_x1", "0.5"), do=typing("step_x1", "-1")
    ),
    "step-back": Play(
        "0 - 0.3 * 0.5",
        "0.15",
        "Subtract",
        nearly=typing("step_rate", "0.4"),
        do=typing("step_rate", "0.6"),
    ),
    "best-teacher": Play(
        nearly=typing("step_x1", "3"), do=in_turn(typing("step_x1", "3"), typing("step_x2", "-2.2"))
    ),
    "sabotage": Play(do=sabotage),
    "tug-of-war": Play(
        "balance",
        "no-errors",
        "always pull",
        nearly=in_turn(*[clicking("update")] * 3),
        do=updating,
    ),
}
