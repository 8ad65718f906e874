from plays import Play, clicking, in_turn, typing

AGAIN = clicking("next_clue")


def until_sure(lab):
    while len(lab.experiment.examples.stories.medical_earlier) < 3:
        AGAIN(lab)
        lab.settle()


PLAYS = {
    "count-again": Play("9/20", "0.9", "how many of the dogs", do=clicking("wings", "yes")),
    "two-clerks": Play("3/5*1/3", "0.33", "her own days"),
    "red-sweater": Play("8/11", "1/3", "her likelihood"),
    "good-test": Play("small", "nearly-sure", "doctors too"),
    "count-people": Play("9/108", "0.9", "the reverse"),
    "even-chance": Play(
        nearly=typing("medical_prior", "1 in 30"), do=typing("medical_prior", "1 in 20")
    ),
    "test-again": Play(nearly=in_turn(AGAIN, AGAIN), do=until_sure),
}
