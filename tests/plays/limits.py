from plays import Play, clicking, in_turn, typing


def drawing(times):
    return in_turn(*[clicking("seed")] * times)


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
    "beat-the-coin": Play("-ln(0.5)", "0.5", "probability", nearly=drawing(2), do=drawing(4)),
    "fool-the-check": Play(nearly=drawing(1), do=drawing(4)),
    "quiet-year": Play(
        "now-too",
        "stay-calibrated",
        "bias",
        nearly=typing("base_rate", "0.25"),
        do=typing("base_rate", "0.19"),
    ),
    "your-own-words": Play(),
}
