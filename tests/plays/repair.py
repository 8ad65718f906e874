from plays import Play, clicking, in_turn, typing

PLAYS = {
    "first-test": Play(
        "changes",
        "tree",
        "won once",
        nearly=in_turn(*[clicking("retest")] * 5),
        do=in_turn(*[clicking("retest")] * 10),
    ),
    "race": Play(nearly=typing("validation_rows", "400"), do=typing("validation_rows", "800")),
    "spot-it": Play("tree", "naive", "diagonal"),
    "by-hand": Play(
        nearly=typing("confidence", "0.7"),
        do=lambda lab: lab.drag("mapping", (0.8, 0.8), (0.8, 0.66)),
    ),
    "second-opinion": Play(
        "(0.1*0.1 + 0.9*0.9)/2",
        "0.82",
        "total",
        nearly=typing("loss_p", "0.6"),
        do=lambda lab: lab.drag("squares", (0.6, 0), (0.5, 0)),
    ),
    "pairs": Play(
        "4/5",
        "1/5",
        "wrong order",
        nearly=clicking("draw", "Draw 100"),
        do=in_turn(*[clicking("draw", "Draw 100")] * 3),
        on_show="It is a number on the axis.",
    ),
    "platt": Play("loss", "both", "always rises", do=clicking("repair")),
    "rematch": Play("order", "sure", "three judges"),
}
