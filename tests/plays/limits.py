from plays import Play, clicking, in_turn, typing


def drawing(times):
    return in_turn(*[clicking("seed")] * times)


def until_stopped(lab):
    """The button stops at the lucky draw."""
    for _ in range(4):
        if lab.part("seed").isEnabled():
            drawing(1)(lab)
    assert not lab.part("seed").isEnabled()


def lowering(lab):
    for percent in range(30, 9, -1):
        lab.type("base_rate", str(percent / 100))
        lab.settle()


PLAYS = {
    "fan": Play(do=in_turn(drawing(2), clicking("show_others"))),
    "close-the-fan": Play(
        nearly=typing("training_rows", "500"), do=typing("training_rows", "2500")
    ),
    "bent-truth": Play(
        "closes-wrong",
        "bends",
        "straight line",
        do=in_turn(clicking("show_truth"), typing("training_rows", "2500")),
    ),
    "beat-the-coin": Play("-ln(0.5)", "0.5", "probability", nearly=drawing(2), do=until_stopped),
    "fool-the-check": Play(nearly=drawing(1), do=until_stopped),
    "quiet-year": Play(
        "now-too",
        "stay-calibrated",
        "bias",
        do=lowering,
    ),
    "your-own-words": Play(),
}
