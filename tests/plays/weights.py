from plays import Play, clicking, in_turn, typing

PLAYS = {
    "five-crowds": Play(do=clicking("fit")),
    "odds": Play("80/20", "0.25", "Turn it over"),
    "next-crowd": Play("16 * 4", "28", "added 12"),
    "from-the-weight": Play(
        "exp(0.7)", "0.7", "the weight", do=lambda lab: lab.drag("chart", (0, 0.5), (0.7, 0.67))
    ),
    "enough-rows": Play(nearly=typing("training_rows", "64"), do=typing("training_rows", "100")),
    "price-of-doubt": Play(
        "four",
        "twice",
        "not enough",
        nearly=typing("training_rows", "300"),
        do=typing("training_rows", "400"),
    ),
    "false-discovery": Play(do=in_turn(*[clicking("seed")] * 6)),
    "not-a-cause": Play(do=typing("training_rows", "800")),
}
