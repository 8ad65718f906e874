from plays import Play, measured, ratio, typing

PLAYS = {
    "precision": Play(measured(lambda p, y: ratio(y[p >= 0.5].sum(), (p >= 0.5).sum())), "0.01"),
    "cheapest": Play(nearly=typing("threshold", "0.4"), do=typing("threshold", "0.25")),
}
