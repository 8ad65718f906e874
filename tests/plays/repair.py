from plays import Play, clicking, typing

PLAYS = {
    "race": Play(
        "early",
        "tree",
        "25 others",
        nearly=typing("validation_rows", "400"),
        do=typing("validation_rows", "800"),
    ),
    "spot-it": Play("logistic", "naive", "diagonal"),
    "by-hand": Play(nearly=typing("confidence", "0.5"), do=typing("confidence", "0.3")),
    "second-opinion": Play(
        "(0.1*0.1 + 0.9*0.9)/2",
        "0.82",
        "total",
        nearly=typing("confidence", "1.5"),
        do=typing("confidence", "2"),
    ),
    "same-queue": Play(
        "stays",
        "rises",
        "overtook",
        nearly=typing("confidence", "0.3"),
        do=typing("confidence", "0.1"),
    ),
    "platt": Play(do=clicking("repair")),
    "your-model": Play(),
}
