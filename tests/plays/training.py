from plays import Play, clicking, in_turn, typing
from plays.sigmoid import dragging

STEP, BATCH = clicking("hand_step"), clicking("batch")


def three_steps(rate):
    return in_turn(clicking("hand_restart"), typing("hand_rate", rate), STEP, STEP, STEP)


PLAYS = {
    "map": Play(nearly=dragging("map", (1, -0.7)), do=dragging("map", (1.55, -1.28))),
    "downhill": Play("flatter", "timer", "no clock", in_turn(*[STEP] * 5), in_turn(*[STEP] * 8)),
    "too-large-step": Play("higher", "bottom", "where to stop", do=STEP),
    "good-rate": Play(nearly=three_steps("10"), do=three_steps("4")),
    "let-it-run": Play(do=BATCH),
    "too-good": Play("worse", "middle", "sure mistake", do=clicking("new_rows")),
    "your-own-words": Play(),
}
