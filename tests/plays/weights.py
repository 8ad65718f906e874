from plays import Play, clicking, in_turn, typing

PLAYS = {
    "five-crowds": Play(do=clicking("fit")),
    "odds": Play("80/20", "0.25", "Turn it over"),
    "next-crowd": Play("16 * 4", "28", "added 12"),
    "turn-the-weight": Play(nearly=typing("step_w1", "0.5"), do=typing("step_w1", "0.7")),
    "from-the-weight": Play(
        "exp(-0.7)", "-0.7", "the weight", on_show="The middle crowd has p = 0.50."
    ),
    "enough-rows": Play(nearly=typing("training_rows", "64"), do=typing("training_rows", "100")),
    "price-of-doubt": Play(
        "four",
        "twice",
        "not enough",
        nearly=typing("training_rows", "300"),
        do=typing("training_rows", "400"),
    ),
    "false-discovery": Play(
        "five", "none", "not always", do=in_turn(*[clicking("study", "Ten more")] * 10)
    ),
    "not-a-cause": Play("unknown", "yes", "go together", do=clicking("sunshine")),
}
